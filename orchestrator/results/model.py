"""A job's result, as reports/results.json holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

SCHEMA = 1
RESULTS_FILE = "results.json"

Verdict = Literal["pass", "built", "fail", "error", "skipped"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
SmokeKind = Literal["file", "command", "pytest"]
SMOKE_KINDS: tuple[SmokeKind, ...] = get_args(SmokeKind)
CheckStatus = Literal["pass", "fail", "not-run"]
CHECK_STATUSES: tuple[CheckStatus, ...] = get_args(CheckStatus)


@dataclass(frozen=True, slots=True)
class Check:
    status: CheckStatus
    reason: str | None = None  # why it did not run, or the line that shows the failure
    cause: str | None = None


Checks = Mapping[str, Mapping[str, Check]]  # by device, then by name


@dataclass(frozen=True, slots=True)
class Result:
    cell: str
    torch: str
    cuda: str
    gcc: str
    python: str
    target: str
    verdict: Verdict
    expected: bool = True  # False: an `error`, a `fail` not expected, or an expected one missing
    stage: str | None = None  # where a `fail` or an `error` happened
    cause: str | None = None
    summary: str = ""  # one line; for `skipped` and `built`, the reason
    checks: Checks = field(default_factory=dict)
    # Read inside the cell: torch, cuda, gcc, python, torch_cuda, cxx11_abi, gpu, gpu_count, driver.
    # From the host: source_revision, patches (a list of names), arch (a list).
    observed: Mapping[str, Any] = field(default_factory=dict)
    seconds: float = 0.0
    finished_at: str | None = None  # ISO 8601, UTC: when the work was done, not when it was reused
    cached: bool = False
    log: str | None = None  # relative to the reports folder, as is `dockerfile`
    evidence: str | None = None  # the log line that proves the cause
    location: str | None = None  # the target's own file:line
    advice: str | None = None
    nearest: str | None = None  # the closest cell where this target worked
    status: str = "planned"  # the cell's status in the plan
    smoke: SmokeKind | None = None
    notes: tuple[str, ...] = ()
    runner: str | None = None  # docker, local or current
    hardware: str | None = None  # the processor and any GPU, in words
    dockerfile: str | None = None
    reproduce: str | None = None  # the command that runs this job again
    packages: Mapping[str, str] = field(default_factory=dict)  # `pip:numpy`, `conda:python`
    compiled: int | None = None  # source files compiled, not counting those reused from ccache
    inputs: str | None = None  # a digest of all that the job depends on, to tell stale results
    forward_only: bool = False  # the target says that its op has no gradient

    @property
    def job(self) -> tuple[str, str]:
        return self.cell, self.target

    def works(self, accept: str) -> bool:
        return self.verdict == "pass" or self.verdict == accept == "built"


@dataclass(frozen=True)
class Outline:
    """Every job of a plan, so that joining shards can tell which are missing."""

    digest: str
    cells: tuple[tuple[str, str, str, str, str], ...]  # id, torch, cuda, gcc, python
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    tool_version: str
    results: tuple[Result, ...]
    plan: Outline | None = None
