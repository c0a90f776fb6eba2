"""Which jobs have no current, finished result, and so need a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.config.model import Target
from orchestrator.core.cell import Cell
from orchestrator.core.errors import RunFault
from orchestrator.execute.job import Job, Jobs
from orchestrator.execute.wheel_exchange import saved_key
from orchestrator.plan.model import serves, uses_gpu
from orchestrator.results.attachments import WHEELS
from orchestrator.results.cache import RecordCache
from orchestrator.results.model import Result
from orchestrator.runners.model import GPUS_PER_JOB
from orchestrator.slurm.request import Request


@dataclass(frozen=True)
class PendingJobs:
    """Tells which jobs need a task."""

    results: Mapping[tuple[str, str], Result]
    jobs: Jobs
    request: Request
    reports: Path

    def owed(self, cell: Cell, targets: Sequence[Target]) -> list[Target]:
        return [target for target in targets if not self._settled(cell, target)]

    def _settled(self, cell: Cell, target: Target) -> bool:
        result, settings = self.results.get((cell.id, target.name)), self.request.settings
        if result is None or result.verdict == "error" or settings.force:
            return False
        if not serves(cell, target):
            return True
        try:
            job = self.jobs.job(cell, target)
            if (result.inputs, result.runner) != (job.inputs, settings.runner):
                return False
        except (RunFault, OSError):
            return False  # the task will say what is wrong with the source
        if result.verdict == "skipped":
            return self._still_held_up(job)
        return not self._lacks_gpus(job, result) and not self._lacks_wheel(job, result)

    def _still_held_up(self, job: Job) -> bool:
        needs = self.jobs.needs_of(job.target)
        if self.owed(job.cell, needs):
            return False
        working = (self.results[job.cell.id, need.name].works("built") for need in needs)
        return not needs or not all(working)

    def _lacks_gpus(self, job: Job, result: Result) -> bool:
        if result.verdict != "built" or not uses_gpu(job.cell, job.target):
            return False
        had = (result.observed.get("gpu_count") or 1) if result.observed.get("gpu") else 0
        return had < min(self.request.allocation.gpus, GPUS_PER_JOB)

    def _lacks_wheel(self, job: Job, result: Result) -> bool:
        if not self.request.save_wheels or not job.has_build or result.stage == "environment":
            return False
        return RecordCache(self.reports / WHEELS).get(saved_key(job)) is None
