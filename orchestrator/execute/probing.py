"""Running the probe once. A stage ends in the record that it finished writing, or in a fault."""

import json
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from orchestrator.core.cause import RUN_FAULTS
from orchestrator.core.errors import RunFault
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.excerpt import BoundedLog
from orchestrator.diagnose.model import Context
from orchestrator.files import NO_SPACE
from orchestrator.redact import redact, set_logins_aside
from orchestrator.results.records import Record, parse_record
from orchestrator.runners.model import Output, ProbeTask, ProcessExit
from orchestrator.wheel_metadata import remove_logins

_LARGEST_RECORD = 8 * 2**20


class StageFault(RunFault):
    """A RunFault with the stage that it ended, and what that stage had printed."""

    def __init__(self, cause: str, message: str, stage: str, log: str = "") -> None:
        super().__init__(cause, message)
        self.stage, self.log = stage, log


def as_stage_fault(error: RunFault | OSError, stage: str, log: str = "") -> StageFault:
    if isinstance(error, StageFault):
        return error
    if isinstance(error, RunFault):
        return StageFault(error.cause, str(error), stage, log)
    full = error.errno in NO_SPACE
    return StageFault("disk-full" if full else "environment-broken", str(error), stage, log)


class Start(Protocol):
    """A function that starts the probe and waits for it."""

    def __call__(self, task: ProbeTask, output: Output, into: Path, /) -> ProcessExit: ...


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def probe(
    start: Start, task: ProbeTask, stage: str, scratch: Path, live: Output | None = None
) -> Record:
    """Raises StageFault for whatever is the run's fault and stops the stage short."""
    log, started = BoundedLog(live), time.monotonic()
    try:
        into = Path(tempfile.mkdtemp(dir=scratch))
        ending = start(task, log.write, into)
    except (RunFault, OSError) as error:
        raise as_stage_fault(error, stage, log.text()) from None
    record, text = _read(into / "record.json"), log.text()
    if ending.out_of_memory and not (record and _all_well(record)):
        raise StageFault("out-of-memory", "the kernel killed a process for memory", stage, text)
    if record is None:
        cause = diagnose(text, Context(stage=stage)).cause
        if cause not in RUN_FAULTS:
            cause = "engine" if ending.status not in (0, 1) else "environment-broken"
        summary = f"the {stage} stage was cut short (exit status {ending.status})"
        raise StageFault(cause, summary, stage, text)
    wheels = [path for path in sorted(into.glob("wheels/*.whl")) if not path.is_symlink()]
    record = replace(record, requires=tuple(map(set_logins_aside, record.requires)))
    for wheel in wheels:
        remove_logins(wheel)
    seconds = round(time.monotonic() - started, 1)
    return replace(record, log=text, seconds=seconds, finished_at=now(), wheels=tuple(wheels))


def _read(path: Path) -> Record | None:
    try:
        if path.is_symlink() or path.stat().st_size > _LARGEST_RECORD:
            return None
        return parse_record(_redacted(json.loads(path.read_bytes())))
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def _redacted(data: dict[str, object]) -> dict[str, object]:
    return {
        name: redact(v) if isinstance(v, str) else _redacted(v) if isinstance(v, dict) else v
        for name, v in data.items()
    }


def _all_well(record: Record) -> bool:
    statuses = {outcome.status for each in record.checks.values() for outcome in each.values()}
    return not record.failure and "fail" not in statuses
