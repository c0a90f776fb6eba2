"""Running chosen cells and targets of a plan into a reports folder."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

from orchestrator.config.model import Matrix, PathSource, Target
from orchestrator.core.cell import Cell
from orchestrator.core.errors import RunFault
from orchestrator.execute.job import Jobs
from orchestrator.execute.job_output import JobOutput, skipped
from orchestrator.execute.scheduler import Scheduler
from orchestrator.plan.model import ruled_out, serves
from orchestrator.report.store import ResultStore
from orchestrator.results.model import Result


class Executor(Protocol):
    """Runs the named targets in these cells, and saves each result: on this host, or on Slurm."""

    def run(self, cells: Sequence[Cell], names: Collection[str] = ()) -> list[JobOutput]: ...


@dataclass(frozen=True)
class MatrixRun:
    """The executor for this host."""

    schedule: Scheduler
    store: ResultStore
    try_unsupported: bool = False
    _warned: set[str] = field(default_factory=set, init=False, compare=False, repr=False)

    def run(self, cells: Sequence[Cell], names: Collection[str] = ()) -> list[JobOutput]:
        targets, events = self.schedule.jobs.with_needs(names), self.schedule.stages.events
        events.expect(len(cells) * len(targets))
        finished: list[JobOutput] = []

        def save(job: JobOutput) -> None:
            result = self.store.add(job.result, job.log, job.dockerfile)
            # Logs are on the disk now, and thousands of them need not stay in memory.
            finished.append(JobOutput(result, build=job.build and replace(job.build, log="")))
            events.finished(result)

        runnable = []
        for cell in cells:
            if not ruled_out(cell, self.try_unsupported):
                runnable.append(cell)
                continue
            for target in targets:
                save(skipped(cell, target, cell.reason or cell.status))
        for target in targets:
            if cell_for_it := next((cell for cell in runnable if serves(cell, target)), None):
                self._warn_of_folder(cell_for_it, target)
        self.schedule.run(runnable, targets, save)
        return finished

    def _warn_of_folder(self, cell: Cell, target: Target) -> None:
        """An empty submodule, say, is worth knowing of before an hour's build."""
        if not isinstance(target.source, PathSource) or target.name in self._warned:
            return
        self._warned.add(target.name)
        with suppress(RunFault, OSError):  # the job will say what is wrong with its source
            for note in self.schedule.jobs.job(cell, target).prepared.notes:
                self.schedule.stages.events.warn(f"{target.name}: {note}")


def drop_stale(store: ResultStore, matrix: Matrix, jobs: Jobs, cells: Sequence[Cell]) -> None:
    """Drop the results of jobs that left the plan, or whose inputs have changed since."""
    planned = {cell.id: cell for cell in cells}
    targets = {target.name: target for target in matrix.targets}

    def stale(result: Result) -> bool:
        cell, target = planned.get(result.cell), targets.get(result.target)
        if cell is None or target is None or result.status != cell.status:
            return True
        if result.verdict == "skipped" and not serves(cell, target):
            return False
        if result.verdict == "skipped" and cell.status != "planned" and result.inputs is None:
            return result.summary != cell.reason
        try:
            return jobs.job(cell, target).inputs != result.inputs
        except (RunFault, OSError):
            return False  # a source that is out of reach may well be unchanged

    store.drop(stale)
