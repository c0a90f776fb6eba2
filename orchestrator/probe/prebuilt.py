"""Makes torch's `load` and `load_inline` return a library that was compiled from the same sources.

A wheel of such libraries holds this file, which Python imports when it starts. It stands alone,
imports no torch, and leaves every other call to torch.
"""

import fcntl
import hashlib
import importlib
import json
import os
import re
import shutil
import signal
import sys
import traceback

MYPY = False
if MYPY:
    from collections.abc import Callable
    from typing import Any

PREFIX = "_torchmatrix_ops_"
KEEP = "TORCHMATRIX_KEEP_OPS"  # set inside a job: where new libraries go, and for which arch
JOURNAL = "journal"
CUT_SHORT = "its compile was cut short in an earlier check"
_MODULE = "torch.utils.cpp_extension"
_INCLUDE = re.compile(b'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
# These differ from machine to machine, and leave the op what it is.
_LOCAL_FLAG = re.compile(r"(^|^-\w|[=,\"' ])/|^--?(gencode|arch|std|threads)|\b(sm|compute)_\d")


def journal(folder):
    # type: (str) -> list[dict[str, Any]]
    """The latest word on each compile into `folder`: started, compiled, or failed."""
    path = os.path.join(folder, JOURNAL)
    if not os.path.exists(path):
        return []
    with open(path) as file:
        latest = {entry["key"]: entry for entry in map(json.loads, file)}
    return [latest[key] for key in sorted(latest)]


def _patch(module):
    # type: (Any) -> None
    original = getattr(module, "_jit_compile", None)
    if original is None or hasattr(original, "prebuilt"):
        return
    names = original.__code__.co_varnames[: original.__code__.co_argcount]

    def jit_compile(*args, **keywords):
        # type: (Any, Any) -> Any
        call = dict(zip(names, args), **keywords)
        if call.get("is_standalone"):
            return original(**call)
        keep = json.loads(os.environ.get(KEEP, "null"))
        if keep:
            call["sources"] = [_located(path, keep["folders"]) for path in call["sources"]]
        key = _key(call)
        library = _find(key, [keep["into"]] if keep else [])
        link = os.path.join(call["build_directory"], call["name"] + ".so")
        _link(link, library)
        if not library:
            return _compile(module, original, call, key, keep) if keep else original(**call)
        kind = [call["is_python_module"]] if "is_python_module" in call else []
        folder, name = os.path.split(library)
        return module._import_module_from_library(name[: -len(".so")], folder, *kind)

    vars(jit_compile)["prebuilt"] = True
    module._jit_compile = jit_compile


def _key(call):
    # type: (dict[str, Any]) -> str
    """The name and flags, then the code. A wheel may lack the sources, and then any code does."""
    flags = [
        [flag for flag in map(str, call[kind] or ()) if not _LOCAL_FLAG.search(flag)]
        for kind in ("extra_cflags", "extra_cuda_cflags", "extra_ldflags")
    ]
    key = "op_{}_".format(_digest([json.dumps([call["name"], flags]).encode("utf-8")]))
    waiting = [str(path) for path in call["sources"]]
    if not waiting or not all(map(os.path.isfile, waiting)):
        return key
    texts = {}
    while waiting:
        path = os.path.realpath(waiting.pop())
        if path not in texts and os.path.isfile(path):
            with open(path, "rb") as file:
                texts[path] = file.read()
            folders = [os.path.dirname(path)] + list(map(str, call["extra_include_paths"] or ()))
            # Not torch's or the toolkit's headers, which belong to the environment.
            own = [each for each in folders if not _is_environment(each)]
            for header in _INCLUDE.findall(texts[path]):
                waiting += [os.path.join(each, header.decode("utf-8", "replace")) for each in own]
    return key + _digest(sorted(texts.values()))


def _is_environment(folder):
    # type: (str) -> bool
    marks = ("cuda_runtime.h", "Python.h", "stdio.h", "ATen", "torch/extension.h")
    return any(os.path.exists(os.path.join(folder, mark)) for mark in marks)


def _digest(parts):
    # type: (list[bytes]) -> str
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def _find(key, folders):
    # type: (str, list[str]) -> str | None
    for folder in [each for entry in sys.path for each in _under(entry, PREFIX)] + folders:
        found = [path for each in _under(folder, key) for path in _under(each, "")]
        found = [path for path in found if path.endswith(".so")]
        if len(found) == 1:
            return os.path.abspath(found[0])
    return None


def _under(folder, prefix):
    # type: (str, str) -> list[str]
    try:
        names = sorted(os.listdir(folder or "."))
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if name.startswith(prefix)]


def _link(link, library):
    # type: (str, str | None) -> None
    """Some callers go on to open the library where torch would have left it."""
    try:
        if os.path.islink(link):
            os.remove(link)
        if library:
            os.symlink(library, link)
    except OSError:
        pass  # the folder is read-only, or holds the user's own build


def _located(path, folders):
    # type: (Any, list[str]) -> Any
    """A source that a wheel left out, or that is named from the root of its repo."""
    if os.path.exists(str(path)) or not folders:
        return path
    name = os.path.relpath(str(path), folders[0]) if os.path.isabs(str(path)) else str(path)
    return next(filter(os.path.exists, [os.path.join(each, name) for each in folders]), path)


def _compile(module, original, call, key, keep):
    # type: (Any, Callable[..., Any], dict[str, Any], str, dict[str, Any]) -> Any
    """Let torch compile, keep the library, and load it from where it is kept."""
    folder, load = os.path.join(keep["into"], key), module._import_module_from_library
    sources = list(map(str, call["sources"]))
    entry = {
        "key": key,
        "name": call["name"],
        "cuda": bool(call.get("with_cuda")) or any(s.endswith((".cu", ".cuh")) for s in sources),
        "sources": bool(sources) and all(map(os.path.isfile, sources)),
        "callers": [[frame[0], frame[2]] for frame in traceback.extract_stack()],
        "pid": os.getpid(),
    }

    def write(state, error=""):
        # type: (str, str) -> None
        with open(os.path.join(keep["into"], JOURNAL), "a") as file:
            file.write(json.dumps(dict(entry, state=state, error=error)) + "\n")

    def keep_and_load(name, built_in, *kind):
        # type: (str, str, bool) -> Any
        if not os.path.isdir(folder):
            os.mkdir(folder)
            shutil.copy(os.path.join(built_in, name + ".so"), folder)
        write("compiled")
        return load(name, folder, *kind)

    # This lock ends with its process, so torch's, which does not, is stale if it is there now.
    lock = open(os.path.join(call["build_directory"], ".torchmatrix-lock"), "a")
    seconds_left = signal.alarm(0)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if os.path.exists(os.path.join(call["build_directory"], "lock")):
            os.remove(os.path.join(call["build_directory"], "lock"))
        started = [e for e in journal(keep["into"]) if (e["key"], e["state"]) == (key, "started")]
        if started and not os.path.exists("/proc/%d" % started[0]["pid"]):
            raise RuntimeError("{} cannot be loaded: {}".format(call["name"], CUT_SHORT))
        if keep["arch"]:  # some wrappers clear it, so that torch asks the GPU
            os.environ["TORCH_CUDA_ARCH_LIST"] = keep["arch"]
        write("started")
        module._import_module_from_library = keep_and_load
        try:
            return original(**dict(call, verbose=call["verbose"] or keep["verbose"]))
        except Exception as error:
            if not os.path.isdir(folder):
                write("failed", repr(error) if sys.version_info < (3,) else str(error))
            raise
    finally:
        module._import_module_from_library = load
        signal.alarm(seconds_left)
        lock.close()


class _Finder(object):
    """An import hook: `find_spec` for Python 3, and the next two for Python 2."""

    def __init__(self, name, patch):
        # type: (str, Callable[[Any], None]) -> None
        self.name, self.patch, self.busy = name, patch, False

    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        if not self.find_module(name):
            return None
        spec = self._delegate(importlib.import_module("importlib.util").find_spec)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module):
                # type: (Any) -> None
                execute(module)
                self.patch(module)

            spec.loader.exec_module = exec_module
        return spec

    def find_module(self, name, path=None):
        # type: (str, Any) -> _Finder | None
        return self if name == self.name and not self.busy else None

    def load_module(self, name):
        # type: (str) -> Any
        module = self._delegate(importlib.import_module)
        self.patch(module)
        return module

    def _delegate(self, function):
        # type: (Callable[[str], Any]) -> Any
        self.busy = True
        try:
            return function(self.name)
        finally:
            self.busy = False


def after_import(name, patch):
    # type: (str, Callable[[Any], None]) -> None
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        finder = _Finder(name, patch)  # type: Any
        sys.meta_path.insert(0, finder)


def install():
    # type: () -> None
    after_import(_MODULE, _patch)
