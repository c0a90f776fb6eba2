"""Carrying wheels and finished checks from the host that built them to one that has a GPU."""

from pathlib import Path

from orchestrator.execute.faults import StageFault
from orchestrator.execute.job import Job
from orchestrator.results.attachments import WHEELS
from orchestrator.results.cache import RecordCache
from orchestrator.results.records import Record
from orchestrator.versions import minor

_IDENTITY = ("torch", "torch_cuda", "cxx11_abi", "cuda")


class Handoff:
    def __init__(self, take_from: Path | None = None, save_to: Path | None = None) -> None:
        self._source = RecordCache(take_from / WHEELS) if take_from else None
        self._destination = RecordCache(save_to / WHEELS) if save_to else None
        self.taking = take_from is not None

    def build(self, job: Job) -> Record | None:
        """With a source of wheels nothing is compiled, so a miss there is a refusal."""
        if self._source is None:
            return None
        if record := self._source.get(job.build_key):
            self.save(job.build_key, record)
            return record
        raise StageFault(
            "environment-mismatch",
            f"{self._source.folder} holds no intact wheel built from this source, environment and"
            " arch. Give both hosts one plan: `torchmatrix plan -o`, then `run --plan`.",
            "build",
        )

    def test(self, key: str) -> Record | None:
        return self._source.get(key) if self._source else None

    def confirm(self, build: Record, test: Record) -> None:
        """The recipe was the same; this holds what it installed on the two hosts to each other."""
        there, here = _identity(build), _identity(test)
        changed = [f"{name} {there[name]}" for name in there if there[name] != here[name]]
        if changed and not (test.failure and test.failure.stage == "environment"):
            summary = f"the wheel was built with {', '.join(changed)}, which this host lacks"
            raise StageFault("environment-mismatch", summary, "environment", test.log)

    def save(self, key: str, record: Record) -> None:
        if self._destination:
            self._destination.put(key, record)


def _identity(record: Record) -> dict[str, object]:
    seen = record.observed
    return {name: seen.get(name) for name in _IDENTITY} | {"python": minor(seen.get("python", ""))}
