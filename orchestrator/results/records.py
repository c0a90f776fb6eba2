"""What the probe reports of a build or a test, which verdicts rest on, and the cache of it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from orchestrator.core.check import CheckStatus
from orchestrator.core.errors import InputError
from orchestrator.digests import digest, digest_files
from orchestrator.files import copy_atomically, write_atomically
from orchestrator.probe import protocol

CACHE_LAYOUT = "torchmatrix-1"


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


def cache_folder() -> Path:
    try:
        root = Path(os.environ.get("TORCHMATRIX_CACHE") or _default_cache()).expanduser()
    except RuntimeError:
        raise InputError(
            "there is no home folder to keep the cache in. Set TORCHMATRIX_CACHE to a folder that"
            " you can write to."
        ) from None
    # A folder of our own within it: the variable may name one that holds other things.
    return root.resolve() / CACHE_LAYOUT


def _default_cache() -> str:
    import platformdirs  # `check` runs from a checkout, beside a torch that may lack it

    return platformdirs.user_cache_dir("torchmatrix")


class RecordCache:
    """Finished builds and tests, by key. An entry is whole or it is a miss."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> Record | None:
        try:
            entry = json.loads((self.folder / f"{key}.json").read_bytes())
            body = entry["body"]
            if entry["checksum"] != digest(key, body):
                return None
            wheels = tuple(self._wheel_path(*wheel) for wheel in body["wheels"])
            if any(digest_files([wheel]) != wheel.parent.name for wheel in wheels):
                return None
            return replace(parse_record(body["record"]), wheels=wheels, cached=True)
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def put(self, key: str, record: Record) -> Record:
        """Store the record, and return it with the wheels in their lasting place."""
        wheels = tuple(map(self._store_wheel, record.wheels))
        body = {
            "record": asdict(replace(record, wheels=(), cached=False)),
            "wheels": [[wheel.parent.name, wheel.name] for wheel in wheels],
        }
        entry = {"checksum": digest(key, body), "body": body}
        write_atomically(self.folder / f"{key}.json", json.dumps(entry))
        return replace(record, wheels=wheels)

    def _wheel_path(self, content: str, name: str) -> Path:
        return self.folder / Path(content).name / Path(name).name

    def _store_wheel(self, wheel: Path) -> Path:
        # Named by content, so that no run replaces a wheel that another is reading.
        stored = self._wheel_path(digest_files([wheel]), wheel.name)
        copy_atomically(wheel, stored)
        return stored
