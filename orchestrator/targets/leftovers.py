"""Telling a project's source from what builds, editors and experiments left in its folder."""

import os
import re
from collections import deque
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import translate
from pathlib import Path

from orchestrator.core.errors import RunFault
from orchestrator.targets.gitcommand import git


def _globs(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


_NEVER_SOURCE = _globs(".git .hg .svn __pycache__ *.pyc *.o *.pyd .ninja_deps .ninja_log")
_SETUPTOOLS_OUTPUT = _globs("lib.*-* temp.*-* bdist.*-* scripts-[23].*")
_BINARY = _globs("*.so *.o *.pyd")
_LIBRARY = _globs("lib*.so lib*.so.[0-9]*")
_LITTER = _globs(
    "*.so *.egg-info .eggs .tox .nox .*_cache .hypothesis .ipynb_checkpoints .idea .vscode"
    " .DS_Store .coverage .*.sw? *~ .#* *.log nohup.out slurm-*.out CMakeCache.txt CMakeFiles"
)
_NATIVE_SOURCE = _globs("*.c *.cc *.cpp *.cxx *.cu *.cuh *.h *.hh *.hpp *.hxx *.inc *.inl")
_PYTHON_SOURCE = _globs("*.py *.pyi *.pyx *.pxd")
_BUILD_SCRIPT = _globs("*.py *.sh *.mk *.cmake *.in")
_PROJECT_FILES = ("setup.py", "pyproject.toml", "CMakeLists.txt")
# These mark a virtualenv, a conda environment, a CMake build folder and a cache.
_GENERATED_MARKS = ("pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG")
_OUR_JSON = re.compile(rb'\{\s*"schema": \d+,\s*"tool_version"')
_LOOK_LIMIT = 2000  # entries read in an ignored folder before it is taken for data


@dataclass(frozen=True)
class Tracking:
    """What git says about the files under one folder."""

    tracked: Container[Path] = frozenset()  # files, and the folders that hold them
    ignored: Container[Path] = frozenset()


def ask_git(folder: Path) -> Tracking:
    """Only .gitignore files count: a user's global excludes would differ from host to host."""
    ignoring = ("--others", "--ignored", "--directory", "--exclude-per-directory=.gitignore")
    try:
        files = [Path(name) for name in git(folder, "ls-files", "-z").split("\0")[:-1]]
        ignored = git(folder, "ls-files", "-z", *ignoring).split("\0")[:-1]
    except RunFault:  # no git, no repository, or the folder is itself ignored
        return Tracking()
    folders = {parent for holder in {file.parent for file in files} for parent in holder.parents}
    tracked = {*files, *(file.parent for file in files), *folders}
    return Tracking({folder / name for name in tracked}, {folder / name for name in ignored})


def is_never_source(path: Path) -> bool:
    """True even of what was committed or published: with it, a build may compile nothing."""
    name = path.name
    return bool(
        _NEVER_SOURCE.match(name)
        or (name.endswith(".so") and not _LIBRARY.match(name))
        or (path.parent.name == "build" and _SETUPTOOLS_OUTPUT.match(name))
    )


def is_leftover(path: Path, root: Path, tracking: Tracking) -> bool:
    """Plans and saved wheels of release 0.1.0 name digests made by these very rules."""
    if is_never_source(path) or _is_frozen_plan(path, root) or _is_pin_or_reports(path):
        return True
    if path in tracking.tracked:
        return False
    if _LITTER.match(path.name):
        return True
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on what cannot be read
        return path in tracking.ignored and not _is_code(path.name)
    if is_generated_folder(path) or _is_build_output(path, root):
        return True
    return path in tracking.ignored and not (is_package(path) or _holds_native_source(path))


def is_binary(name: str) -> bool:
    return bool(_BINARY.match(name))


def is_generated_folder(folder: Path) -> bool:
    return _has(folder, *_GENERATED_MARKS)


def is_package(folder: Path) -> bool:
    return _has(folder, "__init__.py")


def _has(folder: Path, *names: str) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


def _is_code(name: str) -> bool:
    return bool(_NATIVE_SOURCE.match(name) or _PYTHON_SOURCE.match(name))


def _is_build_output(folder: Path, root: Path) -> bool:
    if (folder.parent.name, folder.name) == ("build", "lib"):
        return not is_package(folder.parent)
    if folder.name not in ("build", "dist"):
        return False
    beside_project = folder.parent == root or _has(folder.parent, *_PROJECT_FILES)
    return beside_project and not any(_BUILD_SCRIPT.match(path.name) for path in folder.iterdir())


def _is_frozen_plan(path: Path, root: Path) -> bool:
    """What `plan -o` wrote. It holds this folder's digest, so it cannot be a part of it."""
    likely = path.suffix == ".json" or path.parent == root
    return likely and b'"matrix_digest":' in start_of(path)


def _is_pin_or_reports(folder: Path) -> bool:
    """What `pin -o`, `merge -o` or `--reports` wrote. As source, it would make itself stale."""
    for name in ("pin.json", "results.json"):
        if _OUR_JSON.match(start_of(folder / name)):
            return not (is_package(folder) or _holds_native_source(folder))
    return False


def start_of(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on what cannot be read
        return b""
    with suppress(PermissionError), path.open("rb") as file:
        return file.read(64)
    return b""


def _holds_native_source(folder: Path) -> bool:
    """An ignored folder is a dataset or a run's output, unless it is a downloaded dependency."""
    waiting, seen = deque([folder]), 0
    while waiting and seen < _LOOK_LIMIT:
        _, folders, files = next(os.walk(current := waiting.popleft()), ("", [], []))
        if any(map(_NATIVE_SOURCE.match, files)):
            return True
        seen += len(folders) + len(files)
        waiting.extend(current / name for name in sorted(folders))
    return False
