"""What each target needs: apex, the repo's other targets, and Python packages."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from orchestrator.config.requirements import requirement
from orchestrator.core.needs import needs_first
from orchestrator.datafiles import read_data
from orchestrator.survey.apis import NUMPY_ALIAS, python_limits
from orchestrator.survey.declared import REQUIREMENTS
from orchestrator.survey.imports import Import
from orchestrator.survey.metadata import is_installable, read_metadata, requirement_lines
from orchestrator.survey.model import DraftTarget, Limit
from orchestrator.survey.python_syntax import imported, parse, unguarded
from orchestrator.survey.repo import ROOT, Place, Repo, nearest
from orchestrator.survey.targets import apex_preset
from orchestrator.survey.usage import Usage, read_usage
from orchestrator.versions import Bound, Range

_IN_EVERY_CELL = frozenset({"setuptools", "wheel", "ninja", "pip", "torch", "pytest"})
_APEX = frozenset({"apex", "nvidia-apex"})  # PyPI's `apex` is another project
_OLD_NUMPY = Requirement('numpy<1.24; python_version < "3.12"')  # later ones have no such wheel
_TIED_TO_TORCH = re.compile(r"torch(?:vision|audio|text|data)|triton|xformers")


@dataclass(frozen=True)
class ApexUse:
    """An import of apex."""

    place: Place
    name: str
    required: bool


@dataclass(frozen=True)
class Wanted:
    """A requirement, and the line that calls for it."""

    requirement: Requirement
    place: Place

    @property
    def name(self) -> str:
        return canonicalize_name(self.requirement.name)


def with_dependencies(
    repo: Repo, core: Repo, found: Sequence[DraftTarget], warnings: list[str]
) -> list[DraftTarget]:
    uses = list(_apex_uses(repo, core, found))
    targets = list(found)
    if uses and not any(target.preset for target in targets):
        first = next((use for use in uses if use.required), uses[0])
        how = "imports apex" if first.required else "uses apex, but can do without it"
        targets.insert(0, apex_preset(f"{first.place} {how}"))
        if amp := next((use for use in uses if use.name.startswith("apex.amp")), None):
            warnings.append(
                f"{amp.place} uses apex.amp, which apex dropped in 2025: set its `ref`."
            )
    targets = _distinctly_named(targets)
    done: list[DraftTarget] = []
    for target in targets:
        if target.folder and not target.preset:
            others = [other for other in targets if other is not target]
            target = _with_requirements(repo, core, target, others, warnings)
            if not (target.compiles or target.on_first_use) and any(use.required for use in uses):
                target = replace(target, needs=("apex",))  # all of its code is what is tested
        done.append(target)
    return _without_cycles(done)


def _apex_uses(repo: Repo, core: Repo, targets: Sequence[DraftTarget]) -> Iterator[ApexUse]:
    copies = {target.folder or ROOT for target in targets if target.preset}
    if not copies and {PurePosixPath("apex.py"), PurePosixPath("apex/__init__.py")} & {*repo.files}:
        return
    for file in repo.named(r".*\.py"):
        if nearest(file, copies) or "apex" not in (text := repo.read(file)):
            continue
        tree = parse(text)
        always = set(unguarded(tree)) if file in core.files else set()
        for node in ast.walk(tree):
            for _, name in imported(node):
                if isinstance(node, ast.stmt) and name.partition(".")[0] == "apex":
                    yield ApexUse(Place(file, node.lineno), name, node in always)


def _distinctly_named(targets: Sequence[DraftTarget]) -> list[DraftTarget]:
    named: dict[str, DraftTarget] = {}
    for target in sorted(targets, key=lambda target: not target.preset):
        numbered = (f"{target.name}-{number}" for number in range(2, len(targets) + 2))
        name = next(name for name in (target.name, *numbered) if name not in named)
        named[name] = replace(target, name=name)
    return list(named.values())


def _with_requirements(
    repo: Repo, core: Repo, target: DraftTarget, others: Sequence[DraftTarget], warnings: list[str]
) -> DraftTarget:
    folder = target.folder or ROOT
    providers: dict[str, str] = {
        canonicalize_name(name): other.name
        for other in (*others, target)
        for name in (*other.extensions, other.name)
    }
    stated, listed = _declared(repo, folder)

    def is_unmet(use: Import) -> bool:
        name = use.package or "torch"
        is_met = name in _IN_EVERY_CELL or canonicalize_name(name) in providers
        return not (is_met or use.deferred or use.conditional or _providing(use, listed))

    usage = read_usage(repo, core, target, others, is_unmet)
    unmet = {use.package: use for use in reversed(usage.imports) if is_unmet(use)}
    warnings += (_unknown(use, target) for use in unmet.values())
    warnings += (
        f"The tests of {target.name} are not its smoke step, because {use.place} imports "
        f"{use.package}, and it is not known how to install that."
        for use in usage.blocked[:1]
    )
    wanted: dict[str, Wanted] = {}
    limits = list(python_limits(repo, usage.files))
    aliased = [Wanted(_OLD_NUMPY, each.place) for each in limits if NUMPY_ALIAS.search(each.reason)]
    for each in (*aliased, *stated, *_undeclared(repo, usage, listed)):
        wanted.setdefault(each.name, each)
    names = [*wanted, *(canonicalize_name(use.package or "") for use in usage.imports)]
    homes = {
        other.folder: other.name
        for other in (*others, target)
        if other.folder and (other.compiles or is_installable(repo, other.folder))
    }
    needs = [providers[name] for name in names if name in providers]
    needs += [homes[home] for file in usage.files if (home := nearest(file, homes))]
    kept = [
        each
        for name, each in wanted.items()
        if name not in {*providers, *_APEX} and not _is_listed(name, "built_on_torch")
    ]
    return replace(
        usage.target,
        needs=tuple(name for name in dict.fromkeys(needs) if name != target.name),
        requirements=tuple(text for each in kept for text in _installable(each)),
        limits=(*filter(None, map(_python_limit, kept)), *limits),
    )


def _declared(repo: Repo, folder: PurePosixPath) -> tuple[list[Wanted], list[Wanted]]:
    """What the project's metadata asks for; and that with all that the repo lists anywhere.

    A requirements file serves every script of the repo, and an old one seldom installs as a whole.
    """
    stated = [
        (each.text, each.place)
        for each in read_metadata(repo, folder)
        if each.kind in ("build", "run") and each.place.file.suffix != ".txt"
    ]
    files = sorted(repo.named(REQUIREMENTS), key=lambda file: file.parent != folder)
    lines = [
        line for file in files if "docs" not in file.parts for line in requirement_lines(repo, file)
    ]
    return (
        [each for each in _wanted_in(stated) if each.name not in _IN_EVERY_CELL],
        list(_wanted_in([*stated, *lines])),
    )


def _undeclared(repo: Repo, usage: Usage, listed: Sequence[Wanted]) -> Iterator[Wanted]:
    """The tools of its build, and what its code imports."""
    place = Place(usage.target.folder or ROOT, 1)
    yield from _wanted_in((text, place) for text in usage.target.requirements)
    for use in usage.imports:
        if use.name.startswith("torch.testing._internal"):
            yield from _wanted_in((name, use.place) for name in ("expecttest", "numpy"))
        if use.package not in _IN_EVERY_CELL and not _can_do_without(repo, use):
            yield from filter(None, [_providing(use, listed)])


def _can_do_without(repo: Repo, use: Import) -> bool:
    """Whether the file first looks for the package, or tries to import it."""
    asks = rf"""(?:available|spec)\(["']{use.package}["']|try:\s+(?:import|from) {use.package}\b"""
    return (use.deferred or use.conditional) and bool(re.search(asks, repo.read(use.place.file)))


def _unknown(use: Import, target: DraftTarget) -> str:
    if _is_listed(use.package or "", "built_on_torch"):
        return (
            f"{use.place} imports {use.package}, which must be compiled for each cell: add it as "
            f"a target with `pypi` or `git`, and name it in the `needs` of {target.name}."
        )
    return (
        f"{use.place} imports {use.package}, and the repo does not say which package that is: "
        f"add it to the `requirements` of {target.name}."
    )


def _without_cycles(targets: Sequence[DraftTarget]) -> list[DraftTarget]:
    """Each target after those that it needs. A need that would close a cycle is dropped."""
    by_name = {target.name: target for target in targets}
    ordered: dict[str, DraftTarget] = {}
    for name in needs_first(by_name, lambda name: by_name[name].needs):
        needs = tuple(need for need in by_name[name].needs if need in ordered)
        ordered[name] = replace(by_name[name], needs=needs)
    return list(ordered.values())


@cache
def _known(key: str) -> Any:
    return read_data("survey", "packages")[key]


def _is_listed(name: str, key: str) -> bool:
    return canonicalize_name(name) in map(canonicalize_name, _known(key).split())


def _wanted_in(lines: Iterable[tuple[str, Place]]) -> Iterator[Wanted]:
    for text, place in lines:
        try:
            parsed = Requirement(requirement(text))
        except ValueError:  # torch itself, a pip option, or a URL that may hold credentials
            continue
        yield Wanted(Requirement("scikit-learn") if parsed.name == "sklearn" else parsed, place)


def _providing(use: Import, declared: Iterable[Wanted]) -> Wanted | None:
    """The package for an import, as the repo pins it. None if neither the repo nor we know it."""
    if use.package is None or _is_listed(use.package, "built_on_torch"):
        return None
    same_name = use.package in _known("compiled").split() + _known("pure").split()
    known = _known("renamed").get(use.package, same_name and use.package.replace("_", "-"))
    usual = Wanted(Requirement(known), use.place) if known else None
    own = canonicalize_name(use.package)
    names = {usual.name} if usual else {own, f"py{own}", f"python-{own}"}
    if usual and usual.requirement.specifier:
        return usual
    pinned = (each for each in declared if each.name in names and not each.requirement.marker)
    return next(pinned, usual)


def _installable(wanted: Wanted) -> list[str]:
    """An exact pin has wheels for few Pythons, and a companion of torch's for one torch."""
    asked = wanted.requirement
    exact = any(specifier.operator == "==" for specifier in asked.specifier)
    if _is_listed(wanted.name, "pure") or not (exact or _TIED_TO_TORCH.fullmatch(wanted.name)):
        return [str(asked)]
    pythons = _pythons(wanted)
    if not pythons or asked.marker or wanted.name == "numpy":  # torch has its own say on numpy
        return [asked.name + (f"; {asked.marker}" if asked.marker else "")]
    first, last = pythons[0], pythons[-1]
    return [
        f'{asked}; python_version >= "{first}" and python_version <= "{last}"',
        f'{asked.name}; python_version < "{first}" or python_version > "{last}"',
    ]


def _python_limit(wanted: Wanted) -> Limit | None:
    """The Pythons for which a range of releases has a wheel."""
    pythons, known = _pythons(wanted), list(_known("wheels")["numpy"])
    asked = wanted.requirement
    if not pythons or asked.marker or _installable(wanted) != [str(asked)]:
        return None
    bounds = [Bound(">=", pythons[0])] if pythons[0] != known[0] else []
    bounds += [Bound("<=", pythons[-1])] if pythons[-1] != known[-1] else []
    reason = f"needs a wheel of {asked}"
    return Limit("python", Range(tuple(bounds)), wanted.place, reason) if bounds else None


def _pythons(wanted: Wanted) -> list[str]:
    allowed = wanted.requirement.specifier
    named = [Version(each.version.removesuffix(".*")) for each in allowed]
    found = []
    for python, releases in _known("wheels").get(wanted.name, {}).items():
        first, last = map(Version, releases.split())
        between = (version for version in named if first <= version <= last)
        if any(map(allowed.contains, (first, last, *between))):
            found.append(python)
    return found
