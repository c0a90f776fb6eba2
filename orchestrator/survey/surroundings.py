"""What a build takes besides its own folder: CMake and its options, the network, files above."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from orchestrator.survey import cpp_source
from orchestrator.survey.build_files import CMAKE, MAKE, Line, build_lines
from orchestrator.survey.model import DraftTarget
from orchestrator.survey.repo import ROOT, Place, Repo, line_at
from orchestrator.survey.switches import Switch

_RUNS_CMAKE = re.compile(r"""["']cmake["' ]|skbuild|scikit.build""")
_CUDA_IS_OFF = (
    (re.compile(r"\s*option\s*\(\s*((?:\w+_)?(?:CUDA|GPU))\s.*\bOFF\s*\)", re.IGNORECASE), "ON"),
    (re.compile(r'\s*set\s*\(\s*(\w+)\s+"?cpu"?\s+CACHE\b.*\bcuda\b'), "cuda"),
)
_BUILT_BEFORE = re.compile(r"""^[^#\n]*["']\.\./build/?["']""", re.MULTILINE)
_VERSION_FROM_GIT = re.compile(r"use_scm_version|setuptools.scm\]")
_LIBRARY = re.compile(r"(?:add_library|_add_module)\s*\(\s*(\w+)", re.IGNORECASE)
_OLD_CMAKE = re.compile(r"cmake_minimum_required\s*\(\s*VERSION\s+(?:2|3\.[0-4])\b", re.I)
_DOWNLOADS = re.compile(
    r"\b(?:FetchContent_Declare|ExternalProject_Add|CPMAddPackage)\s*\(|\bfile\s*\(\s*DOWNLOAD|"
    r"\b(?:git clone|wget|curl)\s",
    re.IGNORECASE,
)
_CLONES = re.compile(r"""^[^#\n]*["']git(?: |["'],\s*["'])clone\b""", re.MULTILINE)
_ABOVE = re.compile(r"""["'/ (](\.\.(?:["', ]*/?["', ]*\.\.)*)[/"']""")
_PARENT = re.compile(r"\.parent\.parent|\.parents\[|dirname\([\w.]*dirname\(|\bpardir\b")


def with_surroundings(repo: Repo, target: DraftTarget, warnings: list[str]) -> DraftTarget:
    folder = target.folder or ROOT
    setup = repo.read(folder / "setup.py")
    packaging = setup + repo.read(folder / "pyproject.toml")
    by_cmake = "cmake" in target.requirements or bool(_RUNS_CMAKE.search(packaging))
    lines = list(build_lines(repo, f"{MAKE}|{CMAKE}" if by_cmake else MAKE, folder))
    used = lines if target.compiles and (by_cmake or not packaging) else []
    downloads = [line.place for line in used if _DOWNLOADS.search(line.text)]
    downloads += _places(repo, _CLONES, folder / "setup.py")
    # CMake 4 refuses projects that ask for less than 3.5, as downloaded ones may.
    is_old = downloads or any(_OLD_CMAKE.search(line.text) for line in lines)
    cmake = ["cmake<4" if is_old else "cmake"] if by_cmake else []
    options = list(_cuda_option(lines))[:1] if target.has_cuda else []
    libraries = (name for line in lines for name in _LIBRARY.findall(line.text))
    warnings += (
        f"{place} uses a library from ../build, which must be built first: give {target.name} "
        "a `build` command that does both."
        for place in _places(repo, _BUILT_BEFORE, folder / "setup.py")
    )
    return replace(
        target,
        env=(*target.env, *options, *_version(repo, folder)),
        needs_nvcc=target.needs_nvcc or bool(options),
        requirements=(*cmake, *target.requirements),
        extensions=tuple(dict.fromkeys((*target.extensions, *libraries))),
        downloads=next(iter(downloads), None),
        from_root=folder != ROOT and _reaches_above(repo, folder),
    )


def _places(repo: Repo, pattern: re.Pattern[str], file: PurePosixPath) -> list[Place]:
    """Where it first matches, if it does."""
    text = repo.read(file)
    found = pattern.search(text)
    return [Place(file, line_at(text, found.end()))] if found else []


def _cuda_option(lines: Sequence[Line]) -> Iterator[Switch]:
    for line in lines:
        for pattern, value in _CUDA_IS_OFF:
            if (found := pattern.match(line.text)) and not re.search("NO_|DISABLE", found[1]):
                yield Switch("CMAKE_ARGS", f"-D{found[1]}={value}", line.place)


def _version(repo: Repo, folder: PurePosixPath) -> list[Switch]:
    """A build gets the files without the history from which setuptools_scm would read it."""
    files = () if folder / "PKG-INFO" in repo.files else ("setup.py", "pyproject.toml")
    places = [each for name in files for each in _places(repo, _VERSION_FROM_GIT, folder / name)]
    return [Switch("SETUPTOOLS_SCM_PRETEND_VERSION", "0.0.0", place) for place in places[:1]]


def _reaches_above(repo: Repo, folder: PurePosixPath) -> bool:
    top = (repo.root / folder).resolve()
    if _PARENT.search(repo.read(folder / "setup.py")):
        return True
    for file in repo.named(rf"setup\.py|build\.py|{CMAKE}|{MAKE}|{cpp_source.FILES}", folder):
        steps = max((found.count("..") for found in _ABOVE.findall(repo.read(file))), default=0)
        is_linked = top not in Path(os.path.realpath(repo.root / file)).parents
        if is_linked or steps >= len(file.relative_to(folder).parts):
            return True
    return False
