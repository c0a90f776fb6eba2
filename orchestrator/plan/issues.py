"""What the facts say about one part of a cell, and the status that these add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from orchestrator.core.cell import Status

# The last three leave a cell planned, but `auto` steers clear of a guess and of a caveat.
Kind = Literal["impossible", "unsupported", "unavailable", "guess", "caveat", "note"]

HOPELESS = 10_000
RULED_OUT = 100  # more than all that can be said against a planned cell
_PENALTIES: dict[Kind, int] = {
    "impossible": HOPELESS,
    "unsupported": 1000,
    "unavailable": RULED_OUT,
    "guess": 10,
    "caveat": 1,
    "note": 0,
}


@dataclass(frozen=True, slots=True)
class PlanIssue:
    kind: Kind
    text: str
    setting: tuple[str, str] | None = None  # a key of matrix.yaml, and the value that cures this


PlanIssues = tuple[PlanIssue, ...]


def found(kind: Kind, text: str, setting: tuple[str, str] | None = None) -> PlanIssues:
    return (PlanIssue(kind, text, setting),)


def penalty(findings: PlanIssues) -> int:
    """How much `auto` wants to avoid a choice: 0 when nothing speaks against it."""
    return sum(_PENALTIES[finding.kind] for finding in findings)


def settle(findings: PlanIssues) -> tuple[Status, str | None]:
    """A cell's status and reason.

    A documented limit outranks a missing source, since finding the source would not help.
    """
    if impossible := _texts(findings, "impossible"):
        return "impossible", ". ".join(impossible)
    unavailable = _texts(findings, "unavailable")
    if unsupported := _texts(findings, "unsupported"):
        return "unsupported", ". ".join(unsupported + unavailable)
    if unavailable:
        return "unavailable", ". ".join(unavailable)
    return "planned", ". ".join(finding.text for finding in findings) or None


def obtainable(findings: PlanIssues) -> bool:
    return not any(finding.kind in ("impossible", "unavailable") for finding in findings)


def either(values: Iterable[str], word: str = "or") -> str:
    """`11.8, 12.1 or 12.4`"""
    *others, last = values
    return f"{', '.join(others)} {word} {last}" if others else last


def _texts(findings: PlanIssues, kind: Kind) -> list[str]:
    return [finding.text for finding in findings if finding.kind == kind]
