"""The torch APIs whose arrival or removal breaks extensions."""

from dataclasses import dataclass
from functools import cache

from orchestrator.datafiles import read_data


@dataclass(frozen=True)
class ApiBreak:
    name: str
    removed_in: str | None  # the first torch that no longer has it
    added_in: str | None  # the first torch that has it
    replacement: str
    source_pattern: str | None  # a regex that finds its use in a line of source
    languages: tuple[str, ...]  # python, c++
    basis: str
    symbols: tuple[str, ...] = ()  # the names under which an error reports it as absent
    log_pattern: str | None = None  # a regex for its error, where that names no absent symbol
    port: str | None = None  # the rule with which `port` rewrites it


@cache
def load_api_breaks() -> tuple[ApiBreak, ...]:
    return tuple(
        ApiBreak(
            name=entry["name"],
            removed_in=entry.get("removed_in"),
            added_in=entry.get("added_in"),
            replacement=entry["replacement"],
            source_pattern=entry.get("source"),
            languages=tuple(entry["languages"]),
            basis=entry["basis"],
            symbols=tuple(entry.get("symbols", ())),
            log_pattern=entry.get("log"),
            port=entry.get("port"),
        )
        for entry in read_data("facts", "api_breaks")
    )
