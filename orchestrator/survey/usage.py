"""What it takes to run a target's op: a wrapper or tests, and all that they import."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from orchestrator.config import forms
from orchestrator.survey import cpp_source
from orchestrator.survey.imports import Import, ImportGraph
from orchestrator.survey.model import DraftTarget
from orchestrator.survey.repo import ROOT, Repo, nearest
from orchestrator.survey.wrappers import Callers, find_callers, is_test, main_wrapper

_BUILDS = re.compile(r"setup.*\.py|build\.py|conftest\.py")
_GOES_BACKWARD = re.compile(r"backward|_bwd|bwd_|autograd|gradcheck|opcheck|\.grad\b", re.I)
_SHOWCASE = re.compile(r"docs?|examples?|benchmarks?|demos?|tutorials?", re.IGNORECASE)


@dataclass(frozen=True)
class Usage:
    """A target with its smoke step chosen, and the code that its job runs."""

    target: DraftTarget
    files: tuple[PurePosixPath, ...]
    imports: tuple[Import, ...]
    blocked: tuple[Import, ...]  # what keeps out the tests, when it keeps out all of them


def read_usage(
    repo: Repo,
    core: Repo,
    target: DraftTarget,
    others: Sequence[DraftTarget],
    is_unmet: Callable[[Import], bool],
) -> Usage:
    folder = target.folder or ROOT
    homes = [other.folder for other in others if other.folder and other.folder != folder]
    graph = ImportGraph(repo, folder, homes)

    def is_ours(file: PurePosixPath) -> bool:
        return nearest(file, [folder, *homes]) in (folder, None)

    in_core, in_repo = (filter(is_ours, each.named(r".*\.py")) for each in (core, repo))
    code = [file for file in in_core if not is_test(file) and not _BUILDS.fullmatch(file.name)]
    tests = [file for file in in_repo if is_test(file) and not _is_showcase(file, folder)]
    # Beside a folder of tests, a loose test_*.py is a script.
    in_folders = [file for file in tests if {"test", "tests"} & {*file.parts}]
    callers = find_callers(graph, target.extensions, code, in_folders)
    if not callers.tests and in_folders != tests:
        callers = find_callers(graph, target.extensions, code, tests)
    blocked = {
        test: unmet
        for test in callers.tests
        if (unmet := next(filter(is_unmet, graph.reached(_with_conftests(test, repo))), None))
    }
    callers = replace(callers, tests=tuple(test for test in callers.tests if test not in blocked))
    wrapper = None if callers.tests else main_wrapper(graph, callers)
    loaders = _loaders(callers) if target.on_first_use else []
    # The import stage tries each top-level package of the wheel.
    packages = [path / "__init__.py" for path in graph.packages.values()]
    entries = [
        *_run_by_importing(graph, [*loaders, *([wrapper.file] if wrapper else [])]),
        *(file for test in callers.tests for file in _with_conftests(test, repo)),
        *_run_by_importing(graph, packages),
        *({folder / "setup.py"} & {*repo.files}),
    ]
    imports = graph.reached(entries)
    files = tuple(dict.fromkeys([*entries, *(file for each in imports for file in each.files)]))
    near = [each for file in callers.steps[0] for each in graph.of(file)]
    above = (
        any(is_ours(file) and folder not in file.parents for file in (*files, *callers.steps[0]))
        or any(
            each.base in folder.parents and all(map(is_ours, each.files))
            for each in (*imports, *near)
        )
        or folder / "__init__.py" in repo.files
    )
    chosen = replace(
        target,
        from_root=folder != ROOT and (target.from_root or above) and _can_be_subdir(folder),
        tests=callers.tests,
        wrapper=wrapper,
        forward_only=bool(callers.tests) and not _goes_backward(repo, folder, callers),
    )
    return Usage(chosen, files, tuple(imports), () if callers.tests else tuple(blocked.values()))


def _can_be_subdir(folder: PurePosixPath) -> bool:
    try:
        return bool(forms.subdir(str(folder)))
    except ValueError:
        return False


def _loaders(callers: Callers) -> list[PurePosixPath]:
    """The files that call `load`, and those of their packages that do so through a helper."""
    tops = {file.parts[0] for file in callers.steps[0]}
    return [*callers.steps[0], *(file for file in callers.steps[1] if file.parts[0] in tops)]


def _is_showcase(file: PurePosixPath, folder: PurePosixPath) -> bool:
    inside = file.relative_to(folder) if folder in file.parents else file
    return any(map(_SHOWCASE.fullmatch, inside.parts))


def _with_conftests(test: PurePosixPath, repo: Repo) -> list[PurePosixPath]:
    conftests = (parent / "conftest.py" for parent in test.parents)
    return [test, *(file for file in conftests if file in repo.files)]


def _run_by_importing(graph: ImportGraph, files: Sequence[PurePosixPath]) -> list[PurePosixPath]:
    return [file for module in map(graph.module_of, files) if module for file in module[1]]


def _goes_backward(repo: Repo, folder: PurePosixPath, callers: Callers) -> bool:
    sources = repo.named(cpp_source.FILES, folder)
    files = (*callers.tests, *(file for step in callers.steps for file in step), *sources)
    return any(_GOES_BACKWARD.search(repo.read(file)) for file in files)
