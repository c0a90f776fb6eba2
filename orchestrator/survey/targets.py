"""The targets of a repo: its extensions, built ahead of time or on first use."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from orchestrator.survey import cpp_source
from orchestrator.survey.branches import Branches
from orchestrator.survey.build_files import CMAKE, CUDA_SOURCES, MAKE, Line, build_lines
from orchestrator.survey.metadata import is_installable, read_metadata
from orchestrator.survey.model import DraftTarget
from orchestrator.survey.python_syntax import parse
from orchestrator.survey.repo import ROOT, Place, Repo, line_at, nearest
from orchestrator.survey.scripts import Script, extension_names, read_scripts
from orchestrator.survey.switches import Switch, switches

_FIND_TORCH = re.compile(r"\s*find_package\s*\(\s*Torch\b", re.IGNORECASE)
_USES_CUDA = re.compile(r"nvcc|\bCUDA(?:Toolkit)?\b|cuda_add_library", re.IGNORECASE)
_DEMANDS_CUDA = re.compile(
    r"\s*(?:project|enable_language)\s*\(.*\bCUDA\b|"
    r"\s*find_package\s*\(\s*CUDA.*REQUIRED|[^(]*\(?nvcc\b[ )]",
    re.IGNORECASE,
)
_CPU_SOURCE = re.compile(r"cpu.*\.(?:cpp|cc|c|cu)$", re.IGNORECASE)
_LOOP = re.compile(r"\b(?:for|while)\s*\(|parallel_for")
_GENERIC = frozenset({"src", "csrc", "lib", "python", "pytorch", "cuda", "cpp", "ext"})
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


def find_targets(repo: Repo, warnings: list[str]) -> list[DraftTarget]:
    """Every folder that compiles something for torch."""
    projects = {file.parent for file in repo.named(r"setup\.py|pyproject\.toml")}
    packaged = {folder for folder in projects if is_installable(repo, folder)}
    by_folder: dict[PurePosixPath, list[Script]] = {}
    for script in read_scripts(repo):
        if folder := _folder_to_build(repo, script, packaged):
            by_folder.setdefault(folder, []).append(script)
    targets = [
        _target(repo, folder, scripts, folder in packaged) for folder, scripts in by_folder.items()
    ]
    targets += _built_by_other_tools(repo, packaged, set(by_folder))
    if (sources := repo.named(CUDA_SOURCES)) and not any(each.has_cuda for each in targets):
        warnings.append(
            f"{sources[0]} is CUDA code, but nothing was found that compiles it, so there is no "
            "CUDA cell. If something does, add such a cell and give the target a `build` command."
        )
    return [each if each.preset else _with_surroundings(repo, each, warnings) for each in targets]


def _folder_to_build(
    repo: Repo, script: Script, packaged: set[PurePosixPath]
) -> PurePosixPath | None:
    folder = script.file.parent
    if script.calls_setup:
        return folder
    if "ffi" in script.kinds:
        makers = {file.parent for file in repo.named(MAKE) if script.file.name in repo.read(file)}
        highest = (each for each in reversed(script.file.parents) if each in makers)
        return next(highest, None) or nearest(script.file, packaged) or folder
    if project := nearest(script.file, packaged):
        return project
    if script.is_jit:
        return _imported_from(repo, script.file)
    return folder if script.file.name == "build.py" else None


def _imported_from(repo: Repo, file: PurePosixPath) -> PurePosixPath:
    """The root, unless the repo imports the file's package from a folder below that."""
    top = file.with_suffix("")
    while len(top.parts) > 1 and top.parent / "__init__.py" in repo.files:
        top = top.parent
    statement = re.compile(rf"^\s*(?:from|import) {re.escape(top.name)}\b", re.MULTILINE)
    is_bare = any(statement.search(repo.read(each)) for each in repo.named(r".*\.py"))
    return top.parent if is_bare or not all(map(str.isidentifier, top.parts)) else ROOT


def pure_python(repo: Repo) -> DraftTarget:
    return DraftTarget(
        name=_name(repo, ROOT),
        origin="no compiled extension was found, so this tests the Python code alone",
        folder=ROOT if is_installable(repo, ROOT) or repo.named(r".*\.py") else None,
    )


def _target(
    repo: Repo, folder: PurePosixPath, scripts: list[Script], packaged: bool
) -> DraftTarget:
    main = [script for script in scripts if script.file == folder / "setup.py"]
    ahead = main or [script for script in scripts if not script.is_jit]
    if not ahead:
        return _just_in_time(repo, folder, scripts)
    if ahead[0].is_apex:
        return replace(apex_preset(f"{ahead[0].place} builds a copy of apex"), folder=folder)
    return _ahead_of_time(repo, folder, ahead, packaged)


def apex_preset(origin: str) -> DraftTarget:
    return DraftTarget(
        "apex", origin, preset="apex", has_cuda=True, needs_nvcc=True, has_cpu_path=False
    )


def _ahead_of_time(
    repo: Repo, folder: PurePosixPath, scripts: Sequence[Script], packaged: bool
) -> DraftTarget:
    kinds = frozenset().union(*(script.kinds for script in scripts))
    first = scripts[0]
    env = _environment(switch for script in scripts for switch in script.switches)
    by_torch = not kinds.isdisjoint({"cuda", "cpp"})
    by_hand = first.runs_nvcc or not by_torch
    has_cuda = (
        "cuda" in kinds
        or (by_hand and bool(repo.named(CUDA_SOURCES, folder)))
        or (not by_torch and first.names_cuda_source)
    )
    forced = any(switch.forces_cuda for switch in env) or "cuda" in "".join(first.options)
    if by_torch:
        without_gpu = any(script.builds_without_gpu for script in scripts)
        needs_nvcc = forced or not without_gpu or "cuda" not in kinds
    else:
        needs_nvcc = forced or _demands_cuda(repo, folder)
    is_own_folder = first.file.parent == folder and not repo.named(MAKE, folder)
    return DraftTarget(
        name=_name(repo, folder),
        origin=f"{first.place} builds a {'CUDA' if has_cuda else 'C++'} extension",
        folder=folder,
        compiles=True,
        has_cuda=has_cuda,
        needs_nvcc=has_cuda and needs_nvcc,
        has_cpu_path=_has_cpu_code(repo, folder, otherwise=first.cpp_disabled or not needs_nvcc),
        env=env,
        build=_command(first) if first.calls_setup or (is_own_folder and not packaged) else None,
        requirements=("cffi",) if "ffi" in kinds else (),
        extensions=tuple(name for script in scripts for name in script.extensions),
    )


def _environment(found: Iterable[Switch]) -> tuple[Switch, ...]:
    env: dict[str, Switch] = {}
    for switch in found:
        if switch.name != "FORCE_CUDA":
            env.setdefault(switch.name, switch)
    return tuple(env.values())


def _demands_cuda(repo: Repo, folder: PurePosixPath) -> bool:
    lines = build_lines(repo, rf"CMakeLists\.txt|{MAKE}", folder)
    return any(_DEMANDS_CUDA.match(line.text) and not line.conditional for line in lines)


def _has_cpu_code(repo: Repo, folder: PurePosixPath, *, otherwise: bool) -> bool:
    """Many CUDA-only ops have files for the CPU, whose functions only say "not implemented"."""
    files = repo.named(cpp_source.FILES, folder)
    texts = [repo.read(file) for file in files if _CPU_SOURCE.search(str(file.relative_to(folder)))]
    if not texts:
        on_host = (file for file in files if file.suffix == ".cpp" and "cuda" not in str(file))
        return otherwise or any("AT_DISPATCH" in repo.read(file) for file in on_host)
    return any(_LOOP.search(text) or "not implement" not in text.lower() for text in texts)


def _command(script: Script) -> str | None:
    name = script.file.name
    if name == "setup.py" and not script.options:
        return None
    safe = f"./{name}" if name.startswith("-") else name
    command = shlex.join(["python", safe, *script.options])
    return f"{command} bdist_wheel" if script.calls_setup else command


def _just_in_time(repo: Repo, folder: PurePosixPath, scripts: Sequence[Script]) -> DraftTarget:
    on_cpu = any(script.builds_without_gpu for script in scripts)
    has_cuda = any(script.names_cuda_source for script in scripts) or (
        # A helper that calls `load` is given its sources by other files.
        not all(script.builds_without_gpu for script in scripts)
        and bool(repo.named(CUDA_SOURCES, folder))
    )
    return DraftTarget(
        name=_name(repo, folder),
        origin=f"{scripts[0].place} compiles a {'CUDA' if has_cuda else 'C++'} op on first use",
        folder=folder,
        has_cuda=has_cuda,
        needs_nvcc=has_cuda and not on_cpu,
        has_cpu_path=on_cpu or not has_cuda,
        on_first_use=True,
    )


def _built_by_other_tools(
    repo: Repo, packaged: set[PurePosixPath], taken: set[PurePosixPath]
) -> Iterator[DraftTarget]:
    """CMake against torch, in a package. Failing all else, whatever compiles the CUDA code."""
    cmake = list(build_lines(repo, CMAKE, ROOT))
    against_torch = [line.place for line in cmake if _FIND_TORCH.match(line.text)]
    places: dict[PurePosixPath, Place] = {}
    for place in against_torch:
        if (folder := nearest(place.file, packaged)) and folder not in taken:
            places.setdefault(folder, place)
    if not taken and not places:
        lines = (*cmake, *build_lines(repo, rf"{MAKE}|setup\.py", ROOT))
        cuda = [line.place for line in lines if _USES_CUDA.search(line.text)]
        for place in against_torch + (cuda if repo.named(CUDA_SOURCES) else []):
            tops = {file.parent for file in repo.named(rf"CMakeLists\.txt|{MAKE}")}
            above = [each for each in reversed(place.file.parents) if each in tops]
            folder = nearest(place.file, packaged) or next(iter(above), place.file.parent)
            places.setdefault(folder, place)
    for folder, place in places.items():
        has_cuda = bool(repo.named(CUDA_SOURCES, folder))
        needs_nvcc = has_cuda and (_demands_cuda(repo, folder) or place.file.suffix == ".py")
        tree = parse(repo.read(folder / "setup.py"))
        yield DraftTarget(
            name=_name(repo, folder),
            origin=f"{place} builds a {'CUDA' if has_cuda else 'C++'} library",
            folder=folder,
            compiles=True,
            has_cuda=has_cuda,
            needs_nvcc=needs_nvcc,
            has_cpu_path=_has_cpu_code(repo, folder, otherwise=not needs_nvcc),
            env=_environment(switches(tree, folder / "setup.py")),
            requirements=("cmake",) if repo.named(CMAKE, folder) else (),
            extensions=tuple(extension_names(Branches(tree))),
        )


def _name(repo: Repo, folder: PurePosixPath) -> str:
    declared = [each.text for each in read_metadata(repo, folder) if each.kind == "name"]
    folders = [part for part in reversed(folder.parts) if part not in _GENERIC]
    for candidate in (*declared, *folders, repo.root.resolve().name):
        if name := re.sub(r"[^A-Za-z0-9_]+", "-", candidate)[:50].strip("-"):
            return name.lower()
    return "extension"


def _with_surroundings(repo: Repo, target: DraftTarget, warnings: list[str]) -> DraftTarget:
    """What a build takes besides its folder: CMake and its options, the network, files above."""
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
