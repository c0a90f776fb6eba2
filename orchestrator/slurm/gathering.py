"""Bringing what tasks wrote into the run's own reports folder, or why they wrote nothing."""

import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from orchestrator.config.model import Target
from orchestrator.core.cause import RUN_FAULTS
from orchestrator.core.cell import Cell
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.excerpt import BoundedLog
from orchestrator.diagnose.model import Context
from orchestrator.execute.events import Events
from orchestrator.execute.job_output import JobOutput, result_from_fault
from orchestrator.execute.probing import StageFault
from orchestrator.report.store import ResultStore
from orchestrator.results.attachments import Copier, attachment
from orchestrator.results.model import Result
from orchestrator.slurm.arrays import ArrayTask
from orchestrator.slurm.following import Ended


@dataclass(frozen=True)
class SlurmFailure:
    """Why a task ended without its results."""

    cause: str
    summary: str
    advice: str | None = None  # None leaves the cause's usual advice

    def of_job(self, cell: Cell, target: Target, output: str) -> JobOutput:
        finished = result_from_fault(
            cell, target, StageFault(self.cause, self.summary, "environment", output)
        )
        # Which stage the job had reached is not known.
        result = replace(finished.result, stage=None, evidence=self.summary, location=None)
        return replace(finished, result=replace(result, advice=self.advice or result.advice))


_TIMED_OUT = SlurmFailure(
    "timeout",
    "the Slurm task reached its time limit",
    "Raise --time-limit, and run it again; finished jobs are kept.",
)
_OUT_OF_MEMORY = SlurmFailure(
    "out-of-memory",
    "the Slurm task ran out of memory",
    "Raise --memory, and run it again; finished jobs are kept.",
)
_CANCELLED = SlurmFailure("interrupted", "the Slurm task was cancelled or killed")
_UNSEEN = SlurmFailure(
    "interrupted",
    "the Slurm task left no output: it never started, or its node cannot write to the reports",
    "Run it again. The nodes must see the project and its reports at the same path as this host.",
)
_BY_STATE = {
    "TIMEOUT": _TIMED_OUT,
    "DEADLINE": _TIMED_OUT,
    "OUT_OF_MEMORY": _OUT_OF_MEMORY,
    "CANCELLED": _CANCELLED,
    "PREEMPTED": SlurmFailure("interrupted", "the Slurm task was preempted"),
    "NODE_FAIL": SlurmFailure("interrupted", "the node of the Slurm task failed"),
    "BOOT_FAIL": SlurmFailure("interrupted", "the node of the Slurm task did not start"),
}
# What slurmstepd adds to the output outlasts the controller's memory of the task.
_BY_NOTICE = {
    re.compile(r"error: .*(oom[-_]kill event|[Ee]xceeded (\w+ )*memory limit)"): _OUT_OF_MEMORY,
    re.compile(r"\*\*\* JOB .* DUE TO TIME LIMIT"): _TIMED_OUT,
    re.compile(r"\*\*\* JOB .* CANCELLED AT"): _CANCELLED,
}
_SIGNALLED = 128


def read_output(task: ArrayTask) -> str:
    log = BoundedLog()
    try:
        with task.output.open("rb") as file:
            shutil.copyfileobj(file, log)
    except OSError:
        return ""
    return log.text()


def stopped_by_slurm(state: str | None, output: str) -> SlurmFailure | None:
    noticed = next((end for notice, end in _BY_NOTICE.items() if notice.search(output)), None)
    # Where memory is polled rather than limited, Slurm shows its own kill as CANCELLED.
    return noticed if noticed == _OUT_OF_MEMORY else _BY_STATE.get(state or "", noticed)


def stopped_otherwise(status: int | None, output: str) -> SlurmFailure:
    if status is None and not output:
        return _UNSEEN
    last = output.strip().rpartition("\n")[2].removeprefix("error: ")
    if status is None or status > _SIGNALLED or last.startswith("interrupted."):
        return _CANCELLED
    cause = "engine" if "Docker engine" in last else diagnose(last, Context()).cause
    summary = f"the Slurm task exited with {status}: {last or 'it printed nothing'}"
    if cause in RUN_FAULTS:
        return SlurmFailure(cause, summary)
    return SlurmFailure("environment-broken", summary, "The job's log has what the task printed.")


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
        self.events.warn_of(warnings)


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
