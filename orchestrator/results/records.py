"""What the probe reports of a build or a test: the facts that verdicts are worked out from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from orchestrator.core.check import CheckStatus
from orchestrator.probe import protocol


@dataclass(frozen=True)
class Failure:
    """Why a stage stopped."""

    stage: str
    summary: str
    cause: str | None = None  # only when the probe established it
    output: str = ""


@dataclass(frozen=True)
class Outcome:
    """One check, before its failure is diagnosed."""

    status: CheckStatus
    reason: str | None = None
    cause: str | None = None
    output: str | None = None


@dataclass(frozen=True)
class Record:
    """One run of the probe, with its log and its wheels."""

    observed: Mapping[str, Any] = field(default_factory=dict)
    packages: Mapping[str, str] = field(default_factory=dict)
    failure: Failure | None = None
    checks: Mapping[str, Mapping[str, Outcome]] = field(default_factory=dict)
    requires: tuple[str, ...] = ()  # what the wheel declares and the cell lacks
    compiled: int | None = None
    log: str = ""
    seconds: float = 0.0
    finished_at: str = ""
    hardware: str = ""
    wheels: tuple[Path, ...] = ()
    cached: bool = False
    notes: tuple[str, ...] = ()  # what a reader of the result should know


def parse_record(data: Mapping[str, Any]) -> Record:
    """Raises TypeError, KeyError or AttributeError on anything that is not a record."""
    sent = cast(protocol.Record, data)
    checks = {
        device: {name: Outcome(**outcome) for name, outcome in outcomes.items()}
        for device, outcomes in sent.get("checks", {}).items()
    }
    failure = Failure(**sent["failure"]) if sent["failure"] else None
    lists = {name: tuple(map(str, data.get(name, ()))) for name in ("requires", "notes")}
    return Record(**{**data, **lists, "checks": checks, "failure": failure})


def wheels_of(builds: Sequence[Record]) -> list[Path]:
    return [wheel for build in builds for wheel in build.wheels]
