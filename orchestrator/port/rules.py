"""The rewrite rules in data/, which docs/port.md describes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from orchestrator.config.model import Selector
from orchestrator.datafiles import read_data
from orchestrator.port.syntax import CPP, PYTHON, SCRIPT, Splice
from orchestrator.versions import parse_range

_FILES = {"cpp": CPP, "python": PYTHON, "build": SCRIPT}  # each with its rules' usual language


@dataclass(frozen=True)
class Edit:
    """What a rule looks for, and what it puts there. One of the first five fields is set."""

    name: str = ""  # a regex for a whole identifier, with its namespaces
    header: str = ""  # a regex for the path in an #include
    refers: str = ""  # a regex for a Python name in full, however it was imported
    match: Mapping[str, Any] = field(default_factory=dict)  # an ast-grep rule
    code: str = ""  # the name of a function that does the work
    where: Mapping[str, Any] = field(default_factory=dict)  # ast-grep constraints for `match`
    at: str = ""  # the variable of `match` that is replaced; else all that matched
    unused: str = ""  # a variable of `match`, or `import`: a name that nothing else may use
    to: str | None = None  # with $VARIABLES, and $1 for a regex's group; empty removes
    add: str = ""  # an #include or an import that the file must have
    in_file: str = ""  # a regex that the file must match


@dataclass(frozen=True)
class Rule:
    """One change in torch, CUDA, gcc or Python, and how code follows it."""

    name: str
    says: str
    languages: tuple[str, ...]
    when: Selector  # the cells that need it
    edits: tuple[Edit, ...]
    before: str
    after: str = ""
    keeps: Selector = field(default_factory=Selector)  # the cells in which the new code works
    fallback: str = ""  # lines that make it work in the others too
    log: re.Pattern[str] | None = None  # the error that calls for it
    eager: bool = True  # False: it waits for that error
    reach: str = "file"  # what it rewrites after that error: the `line`, the `file` or `all`
    caution: str = ""  # how it could change results
    instead: str = ""  # what a person must write, for a rule that only finds
    fatal: bool = False  # no patch can help, so nothing is built


@dataclass(frozen=True)
class Match:
    """A place where a rule applies."""

    start: int
    end: int
    splices: tuple[Splice, ...] = ()
    add: str = ""
    guarded: bool = False
    keeps: Selector | None = None  # where it is not the rule's


def selector(ranges: Mapping[str, str]) -> Selector:
    return Selector(tuple((axis, (parse_range(text),)) for axis, text in ranges.items()))


@cache
def load_rules() -> tuple[Rule, ...]:
    return tuple(
        _rule(entry, language)
        for file, language in _FILES.items()
        for entry in read_data("port", file)
    )


def _rule(entry: dict[str, Any], language: str) -> Rule:
    converted = {
        "languages": tuple(entry.get("languages", [language])),
        "when": selector(entry.get("when", {})),
        "keeps": selector(entry.get("keeps", {})),
        "edits": tuple(Edit(**edit) for edit in entry["edits"]),
        "log": re.compile(entry["log"]) if "log" in entry else None,
        "eager": entry.get("eager", "no" if "log" in entry else "yes") == "yes",
        "fatal": entry.get("fatal") == "yes",
    }
    return Rule(**entry | converted)
