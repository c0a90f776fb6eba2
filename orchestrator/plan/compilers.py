"""Which gcc goes with a torch and a toolkit, and where it comes from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from orchestrator.facts.model import Facts, KnownBad, Toolkit, TorchRelease
from orchestrator.plan.issues import PlanIssues, found
from orchestrator.versions import minor, parts


def as_installed(version: str) -> str:
    """A series installs as its newest release, so gcc `11` is past 11.3 and `10` is not 10.3."""
    return f"{version}.999"


@dataclass(frozen=True)
class Compilers:
    release: TorchRelease
    toolkit: Toolkit | None
    on_cuda_image: bool
    facts: Facts

    def judge(self, gcc: str) -> PlanIssues:
        limit = self._limit(gcc)
        if limit is None:
            return self._supply(gcc)
        return found("unsupported", f"{limit}: {self._advice(gcc)}") + self._supply(gcc)

    def source(self, gcc: str) -> Literal["conda", "image"]:
        return "image" if self.on_cuda_image and not self._on_conda(gcc) else "conda"

    @cached_property
    def working(self) -> tuple[str, ...]:
        """The series that nothing rules out, oldest first; those with a source, if any has one."""
        allowed = tuple(gcc for gcc in self.facts.gccs if self._limit(gcc) is None)
        return tuple(filter(self._on_conda, allowed)) or allowed

    @property
    def accepted_by_nvcc(self) -> tuple[str, ...]:
        newest = parts(self.toolkit.gcc_max or "") if self.toolkit else ()
        return tuple(gcc for gcc in self.facts.gccs if not newest or parts(gcc)[:1] <= newest)

    @cached_property
    def _known_bad(self) -> tuple[KnownBad, ...]:
        return tuple(
            bad
            for bad in self.facts.known_bad
            if self.toolkit and bad.cuda.holds(self.toolkit.version)
            if bad.torch.holds(self.release.version)
        )

    def _limit(self, gcc: str) -> str | None:
        installed, torch, nvcc = as_installed(gcc), self.release, self.toolkit
        if torch.gcc_min and parts(installed) < parts(torch.gcc_min):
            return f"torch {torch.version} needs gcc {torch.gcc_min} or newer"
        if nvcc is None:
            return None
        if nvcc.gcc_max and parts(gcc)[:1] > parts(nvcc.gcc_max):
            return f"nvcc {nvcc.version} accepts gcc {nvcc.gcc_max} at most"
        if nvcc.gcc_min and parts(installed) < parts(nvcc.gcc_min):
            return f"nvcc {nvcc.version} needs gcc {nvcc.gcc_min} or newer"
        for bad in self._known_bad:
            if bad.gcc.holds(installed):
                return f"nvcc {nvcc.version} with gcc {gcc} is known to fail ({bad.problem})"
        return None

    def _advice(self, gcc: str) -> str:
        if not self.working:
            return "no gcc suits both this torch and this CUDA"
        nearest = min(
            reversed(self.working), key=lambda other: abs(parts(other)[0] - parts(gcc)[0])
        )
        supplied = "" if self._on_conda(nearest) else ", which the base image must supply"
        return f"use gcc {nearest}{supplied}"

    def _supply(self, gcc: str) -> PlanIssues:
        if not self._on_conda(gcc):
            return self._supply_old(gcc)
        newest = list(self.facts.gccs)[-1]
        if parts(gcc)[:1] > parts(newest):
            return found("guess", f"gcc {gcc} is newer than the facts, which end at {newest}")
        if len(parts(gcc)) > 1 and minor(gcc) not in self.facts.conda_gccs:
            advice = f"gcc {parts(gcc)[0]} takes its newest of that series"
            return found("guess", f"conda-forge is not known to have gcc {gcc}: {advice}")
        return ()

    def _supply_old(self, gcc: str) -> PlanIssues:
        missing = f"conda-forge has no gcc {gcc}"
        if self.on_cuda_image:
            return found("note", f"{missing}, so the base image must supply it")
        how = "set" if self.toolkit else "a CUDA cell with"
        return found(
            "unavailable",
            f"{missing}: use gcc {self._oldest_on_conda} or newer, or {how} `sources.cuda: image` "
            "and a `sources.base_image` that has it",
        )

    def _on_conda(self, gcc: str) -> bool:
        return parts(gcc)[0] >= self._oldest_on_conda

    @property
    def _oldest_on_conda(self) -> int:
        return parts(self.facts.conda_gccs[0])[0]
