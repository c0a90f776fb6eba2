"""What the page needs to tell a visitor whether a job's binaries suit their GPU and driver."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from orchestrator.core.cell import variant_of
from orchestrator.facts.gpus import capability_of, oldest_driver, runs_on
from orchestrator.facts.load import load_facts
from orchestrator.report.wording import line, observed_list
from orchestrator.results.model import Result
from orchestrator.versions import minor, parts


class Picker:
    """Works out which GPUs and drivers each job's binaries suit."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._facts = load_facts()
        names = {tested_gpu(result) for result in results if result.verdict == "pass"}
        self._tested = {name: capability_of(name) for name in sorted(names) if name}
        known = {*self._facts.gpus.values(), *self._tested.values()}
        self._capabilities = sorted(filter(None, known), key=parts)
        self._places: dict[tuple[tuple[str, ...], str, str, str], int] = {}

    def needs(self, result: Result) -> int | None:
        """The place in `to_json()["needs"]` of what this job's binaries ask of a machine."""
        if result.cuda == "cpu" or not result.works("built"):
            return None
        wheel = minor(str(result.observed.get("torch_cuda") or ""))
        key = (tuple(observed_list(result, "arch")), result.torch, result.cuda, wheel)
        return self._places.setdefault(key, len(self._places))

    def to_json(self) -> dict[str, Any]:
        drivers = {oldest_driver(toolkit) for toolkit in self._facts.toolkits.values()}
        drivers |= {toolkit.driver_min for toolkit in self._facts.toolkits.values()}

        @cache
        def capabilities(archs: tuple[str, ...]) -> list[str] | None:
            return [one for one in self._capabilities if runs_on(archs, one)] if archs else None

        needs = [
            {
                "arch": arch,
                "targetRunsOn": capabilities(arch),
                "torchRunsOn": capabilities(self._torch_archs(torch, wheel)),
                **self._driver(max(minor(cuda), wheel, key=parts)),
            }
            for arch, torch, cuda, wheel in self._places
        ]
        return {
            "tested": list(self._tested.items()),
            "gpus": list(self._facts.gpus.items()),
            "drivers": sorted(filter(None, drivers), key=parts, reverse=True),
            "needs": needs,
        }

    def _torch_archs(self, torch: str, wheel: str) -> tuple[str, ...]:
        release = self._facts.torch.get(torch)
        return release.archs.get(variant_of(wheel), ()) if release else ()

    def _driver(self, cuda: str) -> dict[str, str | None]:
        toolkit = self._facts.toolkits.get(cuda)
        return {
            "cuda": cuda,
            "oldestDriver": oldest_driver(toolkit) if toolkit else None,
            "fullDriver": toolkit.driver_min if toolkit else None,
        }


def tested_gpu(result: Result) -> str:
    return "" if result.cuda == "cpu" else line(str(result.observed.get("gpu") or ""))
