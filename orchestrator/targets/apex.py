"""The apex preset: which ref to build for a torch, how, and what the result must hold."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from orchestrator.config.model import GitSource, SmokeFile, Source, Target
from orchestrator.core.cell import Cell
from orchestrator.datafiles import read_data
from orchestrator.versions import Bound, parts

MODULES = ("amp_C", "fused_layer_norm_cuda")  # what every ref's CUDA build has
_SMOKE = Path(__file__).with_name("apex_smoke.py")
_REQUIREMENTS = ("numpy", "packaging")  # apex imports them, and its wheel does not say so
_ENV = {"APEX_CPP_EXT": "1", "APEX_CUDA_EXT": "1"}
# setup.py is run directly because pip loses the flags, silently, in several of its versions.
_BUILD = (
    "if grep -q APEX_CUDA_EXT setup.py; then python setup.py bdist_wheel; "
    "else python setup.py --cpp_ext --cuda_ext bdist_wheel; fi"
)
# apex's own setup.py runs nvcc even when it is asked to compile nothing.
_PYTHON_ONLY_BUILD = (
    "python -c \"import setuptools as s; s.setup(name='apex', version='0.1', "
    "packages=s.find_packages(include=['apex', 'apex.*']))\" bdist_wheel"
)


@dataclass(frozen=True)
class KnownRef:
    """A commit of apex, and the releases of torch that it suits."""

    first: str
    last: str
    ref: str
    source: str

    def covers(self, torch: str) -> bool:
        return Bound(">=", self.first).holds(torch) and Bound("<=", self.last).holds(torch)


@cache
def known_refs() -> tuple[str, tuple[KnownRef, ...]]:
    """NVIDIA's repository, and its refs by torch."""
    table = read_data("targets", "apex_refs")
    return table["repository"], tuple(KnownRef(**row) for row in table["refs"])


def apply_apex(target: Target, cell: Cell) -> tuple[Target, tuple[str, ...]]:
    source, notes = _source(target, cell.torch)
    named = {re.split(r"[^\w.-]", line.lower())[0] for line in target.requirements}
    target = replace(
        target,
        source=source,
        requirements=(*(name for name in _REQUIREMENTS if name not in named), *target.requirements),
    )
    if cell.device == "cpu":
        smoke = target.smoke if "cpu" in target.devices else None
        python_only = replace(target, build=_PYTHON_ONLY_BUILD, modules=(), smoke=smoke)
        return python_only, (*notes, "apex is Python-only in a cpu cell")
    compiled = replace(
        target,
        build=target.build or _BUILD,
        env=tuple((_ENV | dict(target.env)).items()),
        modules=MODULES if target.modules is None else target.modules,
        smoke=target.smoke or SmokeFile(_SMOKE),
    )
    return compiled, notes


def _source(target: Target, torch: str) -> tuple[Source, tuple[str, ...]]:
    """A fork with no ref gets its default branch: NVIDIA's refs would leave out its changes."""
    if isinstance(target.source, GitSource):
        return replace(target.source, ref=target.source.ref or target.ref), ()
    if target.source:
        return target.source, ()
    repository, refs = known_refs()
    if ref := target.ref or next((known.ref for known in refs if known.covers(torch)), None):
        return GitSource(repository, ref), ()
    ends = [(end, known.ref) for known in refs for end in (known.first, known.last)]
    nearest, ref = min(ends, key=lambda end: abs(_position(end[0]) - _position(torch)))
    note = f"no apex ref is known for torch {torch}; tried the one for torch {nearest}"
    return GitSource(repository, ref), (note,)


def _position(torch: str) -> int:
    major, minor, *_ = (*parts(torch), 0, 0)
    return 100 * major + minor


def apply_preset(target: Target, cell: Cell) -> tuple[Target, tuple[str, ...]]:
    """The target as it is in this cell, and notes for its result."""
    return apply_apex(target, cell) if target.preset == "apex" else (target, ())
