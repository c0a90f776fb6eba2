"""Bringing what tasks wrote into the run's own reports folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from orchestrator.config.model import Target
from orchestrator.core.cell import Cell
from orchestrator.execute.events import Events
from orchestrator.execute.job_output import JobOutput
from orchestrator.report.store import ResultStore
from orchestrator.results.attachments import Copier, attachment
from orchestrator.results.model import Result
from orchestrator.slurm.arrays import ArrayTask
from orchestrator.slurm.failures import read_output, stopped_by_slurm, stopped_otherwise
from orchestrator.slurm.following import Ended


@dataclass(frozen=True)
class Gatherer:
    """Collects a run's results, from its tasks and from earlier runs."""

    store: ResultStore
    events: Events
    cells: Mapping[str, Cell]
    targets: Mapping[str, Target]
    finished: list[JobOutput] = field(default_factory=list)

    def count(self, job: JobOutput) -> None:
        """Save a job as one of this run's."""
        result = self.store.add(job.result, job.log, job.dockerfile)
        self.finished.append(JobOutput(result))
        self.events.finished(result)

    def reuse(self, result: Result) -> None:
        if result.verdict != "skipped":
            result = replace(result, cached=True, compiled=result.compiled and 0)
        self.count(_with_files(result, self.store.folder))

    def gather(self, ended: Ended) -> None:
        """Every job that the task owed gets a result: its own, or else an `error`."""
        task, output = ended.task, read_output(ended.task)
        stopped = stopped_by_slurm(ended.state, output)
        # Slurm signals all of a task's processes at once, and the run may see a stage die first.
        reported = {r.target: r for r in task.results() if not (stopped and r.cause == "engine")}
        self._copy_wheels(task)
        for name in task.targets:
            if result := reported.pop(name, None):
                self.count(_with_files(result, task.reports))
            else:
                ending = stopped or stopped_otherwise(task.exit_status(), output)
                self.count(ending.of_job(self.cells[task.cell], self.targets[name], output))
        for need in reported.values():
            self._save(need, task)

    def salvage(self, tasks: Iterable[ArrayTask]) -> None:
        """Save what these tasks finished, unless it or something later is there."""
        known = {result.job: result for result in self.store.existing()}
        for task in tasks:
            self._copy_wheels(task)
            for result in task.results():
                if result.verdict != "error" and not _outdated(result, known.get(result.job)):
                    self._save(result, task)

    def _save(self, result: Result, task: ArrayTask) -> None:
        job = _with_files(result, task.reports)
        self.store.add(job.result, job.log, job.dockerfile)

    def _copy_wheels(self, task: ArrayTask) -> None:
        warnings: list[str] = []
        Copier(self.store.folder, warnings).copy_wheels(task.reports)
        for warning in warnings:
            self.events.warn(warning)


def _outdated(result: Result, known: Result | None) -> bool:
    if known is None or known.verdict == "error":
        return False
    if known.finished_at == result.finished_at:
        return (known.inputs, known.verdict) == (result.inputs, result.verdict)
    return (known.finished_at or "") > (result.finished_at or "")


def _with_files(result: Result, folder: Path) -> JobOutput:
    paths = (attachment(folder, name) for name in (result.log, result.dockerfile))
    log, dockerfile = (path.read_bytes().decode(errors="replace") if path else "" for path in paths)
    return JobOutput(result, log, dockerfile)
