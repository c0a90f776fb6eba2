"""From an import or a declared requirement to what a cell should install."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from orchestrator.config.requirements import requirement
from orchestrator.datafiles import read_data
from orchestrator.survey.imports import Import
from orchestrator.survey.model import Limit
from orchestrator.survey.repo import Place
from orchestrator.versions import Bound, Range

_TIED_TO_TORCH = re.compile(r"torch(?:vision|audio|text|data)|triton|xformers")


@dataclass(frozen=True)
class Wanted:
    """A requirement, and the line that calls for it."""

    requirement: Requirement
    place: Place

    @property
    def name(self) -> str:
        return canonicalize_name(self.requirement.name)


@dataclass(frozen=True)
class _Known:
    by_import: Mapping[str, str]
    pure: frozenset[str]
    built_on_torch: frozenset[str]
    wheels: Mapping[str, Mapping[str, str]]


@cache
def _known() -> _Known:
    data = read_data("survey", "packages")
    named = {
        name: name.replace("_", "-") for key in ("compiled", "pure") for name in data[key].split()
    }
    return _Known(
        by_import=named | data["renamed"],
        pure=frozenset(map(canonicalize_name, data["pure"].split())),
        built_on_torch=frozenset(map(canonicalize_name, data["built_on_torch"].split())),
        wheels=data["wheels"],
    )


def wanted_in(lines: Iterable[tuple[str, Place]]) -> Iterator[Wanted]:
    for text, place in lines:
        try:
            parsed = Requirement(requirement(text))
        except ValueError:  # torch itself, a pip option, or a URL that may hold credentials
            continue
        yield Wanted(Requirement("scikit-learn") if parsed.name == "sklearn" else parsed, place)


def is_built_on_torch(name: str) -> bool:
    return canonicalize_name(name) in _known().built_on_torch


def providing(use: Import, declared: Iterable[Wanted]) -> Wanted | None:
    """The package for an import, as the repo pins it. None if neither the repo nor we know it."""
    if use.package is None or is_built_on_torch(use.package):
        return None
    known = _known().by_import.get(use.package)
    usual = Wanted(Requirement(known), use.place) if known else None
    own = canonicalize_name(use.package)
    names = {usual.name} if usual else {own, f"py{own}", f"python-{own}"}
    if usual and usual.requirement.specifier:
        return usual
    pinned = (each for each in declared if each.name in names and not each.requirement.marker)
    return next(pinned, usual)


def installable(wanted: Wanted) -> list[str]:
    """An exact pin has wheels for few Pythons, and a companion of torch's for one torch."""
    asked = wanted.requirement
    exact = any(specifier.operator == "==" for specifier in asked.specifier)
    if wanted.name in _known().pure or not (exact or _TIED_TO_TORCH.fullmatch(wanted.name)):
        return [str(asked)]
    pythons = _pythons(wanted)
    if not pythons or asked.marker or wanted.name == "numpy":  # torch has its own say on numpy
        return [asked.name + (f"; {asked.marker}" if asked.marker else "")]
    first, last = pythons[0], pythons[-1]
    return [
        f'{asked}; python_version >= "{first}" and python_version <= "{last}"',
        f'{asked.name}; python_version < "{first}" or python_version > "{last}"',
    ]


def python_limit(wanted: Wanted) -> Limit | None:
    """The Pythons for which a range of releases has a wheel."""
    pythons, known = _pythons(wanted), list(_known().wheels["numpy"])
    if not pythons or wanted.requirement.marker or installable(wanted) != [str(wanted.requirement)]:
        return None
    bounds = [Bound(">=", pythons[0])] if pythons[0] != known[0] else []
    bounds += [Bound("<=", pythons[-1])] if pythons[-1] != known[-1] else []
    reason = f"needs a wheel of {wanted.requirement}"
    return Limit("python", Range(tuple(bounds)), wanted.place, reason) if bounds else None


def _pythons(wanted: Wanted) -> list[str]:
    allowed = wanted.requirement.specifier
    named = [Version(each.version.removesuffix(".*")) for each in allowed]
    found = []
    for python, releases in _known().wheels.get(wanted.name, {}).items():
        first, last = map(Version, releases.split())
        between = (version for version in named if first <= version <= last)
        if any(map(allowed.contains, (first, last, *between))):
            found.append(python)
    return found
