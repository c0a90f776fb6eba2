"""The rules in data/rules/, and what each of their keys means."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any

from orchestrator.datafiles import read_data
from orchestrator.diagnose.patterns import Pattern


class Rank(IntEnum):
    """The lowest rank that matches decides; within a rank, the earliest line."""

    FAULT = 0  # makes every other error in the log suspect
    ROOT = 1  # names a conflict that other errors follow from
    PROOF = 2
    LIKELY = 3  # yields to an ordinary exception further down, which shows that it was survived
    WARNING = 4  # counts in a warning too, if the log has no error


@dataclass(frozen=True)
class Rule:
    """The lines of a log that show one cause."""

    cause: str
    match: tuple[Pattern, ...]  # named groups fill the advice; `cuda` and `gcc` are versions
    rank: Rank = Rank.PROOF
    advice: str | None = None  # default: the cause's own. {port} points to that command
    api: str | None = None  # the ApiBreak that gives the advice
    unless: Pattern | None = None  # on the same line
    near: Pattern | None = None  # on this line or one close by
    needs: Pattern | None = None  # anywhere in the log
    lacks: Pattern | None = None  # nowhere in the log
    survived_by: Pattern | None = None  # on any later line
    explains: Pattern | None = None  # if this matches anywhere, the rule may match a warning
    # Of: job, pasted, stale, fresh, cpu, a stage, a check. One of `only` holds, none of `never`.
    only: frozenset[str] = frozenset()
    never: frozenset[str] = frozenset()


@cache
def load_rules() -> tuple[Rule, ...]:
    names = ("faults", "compilers", "cuda", "binaries", "torch", "python")
    return tuple(_rule(entry) for name in names for entry in read_data("diagnose", f"rules/{name}"))


def _rule(entry: dict[str, Any]) -> Rule:
    return Rule(**{key: _value(key, value) for key, value in entry.items()})


def _value(key: str, value: Any) -> Any:
    match key:
        case "match":
            return tuple(map(_pattern, value))
        case "rank":
            return Rank[value.upper()]
        case "unless" | "near" | "needs" | "lacks" | "survived_by" | "explains":
            return _pattern(value)
        case "only" | "never":
            return frozenset(value)
    return value


def _pattern(text: str) -> Pattern:
    # A regex too long for one line is a `|-` block, whose line breaks are not part of it.
    return Pattern(text.replace("\n", ""))
