"""Puts an observer on each way from Python into compiled code, and on autograd Functions."""

import ctypes
import gc
import importlib
import os
import sys
import types
from functools import partial

import torch

MYPY = False
if MYPY:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Json

    # Given the kind and name of an entry, the entry, and its arguments; it makes the call.
    Observer = Callable[[str, str, Any, tuple[Any, ...], dict[str, Any]], Any]

COMPILED = "compiled"  # a function of the target's libraries
DISPATCHED = "dispatched"  # torch.ops or TorchScript, which may or may not lead to them
FUNCTION = "function"  # a torch.autograd.Function
SCRIPT = "TorchScript "  # starts the name of a call whose inside cannot be seen

_TORCHS_OWN = ("aten.", "prim.", "prims.", "profiler.", "aten::", "prim::", "profiler::")
# pybind11's, nanobind's and Cython's callables, besides those of the C API.
_FUNCTIONS = (
    "builtin_function_or_method",
    "cython_function_or_method",
    "fused_cython_function",
    "nb_func",
)
_METHODS = ("instancemethod", "nb_method", "cython_function_or_method", "method_descriptor")

libraries = []  # type: list[str]
observers = []  # type: list[Observer]
_installed = []  # type: list[bool]


def install(paths):
    # type: (list[str]) -> None
    """Call it before the target is imported: `from _C import f` keeps the `f` that it finds."""
    libraries[:] = paths
    if not _installed:
        _installed.append(True)
        _hook_imports()
        _hook_ctypes()
        _hook_cffi()
        _hook_dispatcher()
        _hook_autograd()


def _enter(kind, name, function, args, kwargs):
    # type: (str, str, Any, tuple[Any, ...], Json) -> Any
    if not observers or (kind == DISPATCHED and name.startswith(_TORCHS_OWN)):
        return function(*args, **kwargs)
    return observers[-1](kind, name, function, args, kwargs)


def _observed(kind, name, function):
    # type: (str, str, Any) -> Any
    def entry(*args, **kwargs):
        # type: (*Any, **Any) -> Any
        return _enter(kind, name, function, args, kwargs)

    return entry


class _Builtin(object):
    """Stands for a compiled function: unlike a Python one, it never binds as a method."""

    def __init__(self, name, function):
        # type: (str, Any) -> None
        self._name, self._function = name, function
        self.__doc__ = function.__doc__

    def __call__(*args, **kwargs):  # an op may have an argument named `self`
        # type: (*Any, **Any) -> Any
        return _enter(COMPILED, args[0]._name, args[0]._function, args[1:], kwargs)

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self._function, name)

    def __deepcopy__(self, _):
        # type: (object) -> _Builtin
        return self

    def __reduce__(self):
        # type: () -> tuple[Any, ...]
        return _compiled_function, tuple(self._name.rsplit(".", 1))


class _Library(object):
    """Stands for a library of cffi's, which cannot be changed."""

    def __init__(self, name, library):
        # type: (str, Any) -> None
        vars(self).update(_name=name, _library=library)

    def __getattr__(self, name):
        # type: (str) -> Any
        value = getattr(self._library, name)
        is_function = type(value).__name__ in _FUNCTIONS or "(*)(" in repr(value)
        if is_function and not name.startswith("__"):
            return _Builtin(self._name + "." + name, value)
        return value

    def __setattr__(self, name, value):
        # type: (str, Any) -> None
        setattr(self._library, name, value)

    def __dir__(self):
        # type: () -> list[str]
        return dir(self._library)


def _compiled_function(module, name):
    # type: (str, str) -> Any
    __import__(module)
    return getattr(sys.modules[module], name)


def _is_targets(path):
    # type: (str | None) -> bool
    return bool(path) and os.path.realpath(path or "") in map(os.path.realpath, libraries)


def _hook_module(module):
    # type: (Any) -> None
    for attribute, value in list(vars(module).items()):
        name, kind = module.__name__ + "." + attribute, type(value).__name__
        if attribute.startswith("__") or _is_imported(value, module):
            continue
        if kind in _FUNCTIONS:
            setattr(module, attribute, _Builtin(name, value))
        elif kind in ("Lib", "CompiledLib"):  # cffi's, which passes for a module
            library = _Library(name, value)  # type: Any
            setattr(module, attribute, library)
            sys.modules[name] = library
        elif isinstance(value, type):
            _hook_class(name, value)
        elif isinstance(value, types.ModuleType):  # pybind11's def_submodule
            _hook_module(value)


def _is_imported(value, module):
    # type: (Any, Any) -> bool
    """A Cython module also holds whatever it imported."""
    if isinstance(value, types.ModuleType):
        return not value.__name__.startswith(module.__name__ + ".")
    home = sys.modules.get(getattr(value, "__module__", None) or "")
    return home is not None and home is not module


def _hook_class(name, kind):
    # type: (str, type) -> None
    for attribute, value in list(vars(kind).items()):
        if attribute.startswith("__") and attribute != "__call__":
            continue
        label = name + "." + attribute
        if type(value).__name__ in _METHODS:
            _replace(kind, attribute, _observed(COMPILED, label, getattr(kind, attribute)))
        elif type(getattr(value, "__func__", value)).__name__ in _FUNCTIONS:  # a static one
            _replace(kind, attribute, _Builtin(label, getattr(kind, attribute)))


def _replace(kind, attribute, value):
    # type: (type, str, Any) -> None
    try:
        setattr(kind, attribute, value)
    except TypeError:  # an immutable type, as Cython's and the C API's are
        gc.get_referents(vars(kind))[0][attribute] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


def _hook_imports():
    # type: () -> None
    if sys.version_info >= (3, 5):
        from importlib.machinery import ExtensionFileLoader

        execute = ExtensionFileLoader.exec_module

        def exec_module(loader, module):
            # type: (Any, Any) -> None
            execute(loader, module)
            if _is_targets(loader.path):
                _hook_module(module)

        ExtensionFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
    else:
        builtins = sys.modules["__builtin__"]
        plain, seen = builtins.__import__, set(sys.modules)

        def hooked(*args, **kwargs):
            # type: (*Any, **Any) -> Any
            imported = plain(*args, **kwargs)
            for name in set(sys.modules) - seen if len(sys.modules) != len(seen) else ():
                seen.add(name)
                module = sys.modules[name]
                # Looking into a module of any other type may make it import.
                if type(module) is types.ModuleType and _is_targets(vars(module).get("__file__")):
                    _hook_module(module)
            return imported

        builtins.__import__ = hooked


def _hook_ctypes():
    # type: () -> None
    load = ctypes.CDLL.__init__

    def init(library, *args, **kwargs):
        # type: (Any, *Any, **Any) -> None
        load(library, *args, **kwargs)
        name = os.path.basename(library._name or "")
        # By name, since the loader may have found it on its own search path.
        if name in map(os.path.basename, libraries):
            call = library._FuncPtr.__call__
            library._FuncPtr.__call__ = lambda function, *values: _enter(
                COMPILED, name + "." + function.__name__, partial(call, function), values, {}
            )

    ctypes.CDLL.__init__ = init  # type: ignore[method-assign, assignment]


def _hook_cffi():
    # type: () -> None
    try:
        interface = importlib.import_module("cffi").FFI
    except ImportError:
        return
    load = interface.dlopen

    def dlopen(ffi, name, flags=0):
        # type: (Any, Any, int) -> Any
        library, file_name = load(ffi, name, flags), os.path.basename(str(name))
        is_targets = file_name in map(os.path.basename, libraries)
        return _Library(file_name, library) if is_targets else library

    interface.dlopen = dlopen


def _hook_dispatcher():
    # type: () -> None
    if hasattr(getattr(torch, "_ops", None), "OpOverloadPacket"):
        _hook_call(torch._ops.OpOverloadPacket, DISPATCHED, str)
        _hook_call(torch._ops.OpOverload, DISPATCHED, str)
    elif hasattr(torch._C, "_jit_get_operation"):
        find = torch._C._jit_get_operation
        torch._C._jit_get_operation = lambda name: _observed(DISPATCHED, name, find(name))
    for name in ("ScriptFunction", "ScriptMethod"):  # the second serves torch.classes too
        if hasattr(torch._C, name):
            _hook_call(getattr(torch._C, name), DISPATCHED, _script_name)


def _script_name(function):
    # type: (Any) -> str
    return SCRIPT + str(getattr(function, "name", "function"))


def _hook_autograd():
    # type: () -> None
    function = torch.autograd.Function
    plain = next(vars(base)["apply"] for base in function.__mro__ if "apply" in vars(base))

    def apply(*args, **kwargs):
        # type: (*Any, **Any) -> Any
        kind, run = args[0], plain.__get__(None, args[0])
        if kind.__module__ == "torch.utils.checkpoint":  # it wraps ops, and is none itself
            return run(*args[1:], **kwargs)
        return _enter(FUNCTION, kind.__name__, run, args[1:], kwargs)

    function.apply = classmethod(apply)
    if "__call__" in vars(function):  # the legacy form, `Op()(x)`
        _hook_call(function, FUNCTION, lambda instance: type(instance).__name__)


def _hook_call(owner, kind, name_of):
    # type: (Any, str, Callable[[Any], str]) -> None
    plain = owner.__call__

    def call(*args, **kwargs):
        # type: (*Any, **Any) -> Any
        return _enter(kind, name_of(args[0]), partial(plain, args[0]), args[1:], kwargs)

    owner.__call__ = call
