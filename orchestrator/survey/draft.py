"""The survey from start to end: targets, evidence, cells."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from orchestrator.config.model import Host
from orchestrator.diagnose.collect_env import ReportedEnv
from orchestrator.facts.model import Facts
from orchestrator.survey import cpp_source
from orchestrator.survey.apis import api_uses
from orchestrator.survey.build_files import CMAKE, MAKE
from orchestrator.survey.cells import Chooser, Wish
from orchestrator.survey.declared import read_declared
from orchestrator.survey.dependencies import with_dependencies
from orchestrator.survey.flags import arch_to_set, architectures, toolkit_limits
from orchestrator.survey.model import Draft, DraftCell, DraftTarget
from orchestrator.survey.repo import Repo
from orchestrator.survey.reported import cell_of, host_of
from orchestrator.survey.targets import find_targets, pure_python
from orchestrator.survey.window import limits_of, narrow, newest_patches
from orchestrator.survey.workflows import Row
from orchestrator.versions import minor


def draft_matrix(root: Path, facts: Facts, env: ReportedEnv | None = None) -> Draft:
    warnings: list[str] = []
    repo = Repo.scan(root)
    found = find_targets(repo.core(), warnings) or find_targets(repo, warnings)
    core = repo.core(keeping={target.folder for target in found if target.folder})
    targets = with_dependencies(repo, core, found or [pure_python(repo)], warnings)
    declared = read_declared(core)
    warnings += (f"{file} does not parse, so it was not used." for file in sorted(repo.malformed))
    warnings += _empty_submodules(repo)
    archs = architectures(core) if _devices(targets) != {"cpu"} else {}
    limits = [
        *limits_of(api_uses(core), declared.ranges),
        *toolkit_limits(archs, facts),
        *dict.fromkeys(limit for target in targets for limit in target.limits),
    ]
    allowed = {
        "torch": newest_patches(narrow("torch", facts.torch, limits, warnings)),
        "cuda": narrow("cuda", facts.toolkits, limits, warnings),
        "gcc": narrow("gcc", facts.gccs, limits, warnings),
        "python": narrow("python", facts.pythons, limits, warnings),
    }
    host = host_of(env, warnings) if env else Host()
    wishes = [*([cell_of(env, warnings)] if env else []), *map(_wish, declared.environments)]
    cells = Chooser(facts, host, limits, allowed, _devices(targets)).choose(wishes, warnings)
    warnings += _without_cuda_cell(targets, cells)
    return Draft(
        targets=tuple(targets),
        cells=tuple(cells),
        limits=tuple(limits),
        window=f">={minor(allowed['torch'][-1])},<={minor(allowed['torch'][0])}",
        host=host,
        warnings=tuple(dict.fromkeys(warnings)),
        arch=None if host.gpu else arch_to_set(list(archs), [each.cell for each in cells]),
    )


def _empty_submodules(repo: Repo) -> Iterator[str]:
    """Those that the code or its build names."""
    listed = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", repo.read(PurePosixPath(".gitmodules")))
    builds = repo.named(rf".*\.py|pyproject\.toml|{CMAKE}|{MAKE}|{cpp_source.FILES}")
    for path in listed:
        is_empty = all(file.name.startswith(".") for file in (repo.root / path).glob("*"))
        name = PurePosixPath(path).name.lower()
        if is_empty and any(name in repo.read(file).lower() for file in builds):
            yield (
                f"The submodule {path} is empty: run `git submodule update --init --recursive` "
                "before a build."
            )


def _without_cuda_cell(targets: Sequence[DraftTarget], cells: Sequence[DraftCell]) -> Iterator[str]:
    runnable = {each.cell.device for each in cells if each.cell.status == "planned"}
    for target in targets:
        if target.has_cuda and not target.preset and "cuda" not in runnable:
            what = "nothing of it" if target.needs_nvcc else "only its CPU code"
            yield (
                f"{target.name} has CUDA code, but no CUDA cell that fits the evidence can run as "
                f"the matrix stands, so {what} will be built."
            )


def _wish(row: Row) -> Wish:
    places = dict.fromkeys(str(mention.place) for mention in row)
    return Wish({mention.axis: mention.value for mention in row}, ", ".join(places))


def _devices(targets: Sequence[DraftTarget]) -> frozenset[str]:
    if not any(target.has_cuda for target in targets):
        return frozenset({"cpu"})
    # Keeping such a target out of a cpu cell takes `devices: [cuda]`, and with it its CPU checks.
    awkward = any(target.needs_nvcc and target.has_cpu_path for target in targets)
    if awkward or all(target.needs_nvcc or not target.has_cpu_path for target in targets):
        return frozenset({"cuda"})
    return frozenset({"cpu", "cuda"})
