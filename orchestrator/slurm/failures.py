"""Why a task ended without a result for some of its jobs."""

import re
from dataclasses import dataclass, replace

from orchestrator.config.model import Target
from orchestrator.core.cause import RUN_FAULTS
from orchestrator.core.cell import Cell
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.excerpt import BoundedLog
from orchestrator.diagnose.model import Context
from orchestrator.execute.faults import StageFault
from orchestrator.execute.job_output import JobOutput, result_from_fault
from orchestrator.slurm.arrays import ArrayTask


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
            while chunk := file.read(1 << 16):
                log.write(chunk)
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
