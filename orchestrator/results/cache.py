"""Finished builds and tests, by key. An entry is whole or it is a miss."""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path

from orchestrator.core.errors import InputError
from orchestrator.digests import digest, digest_files
from orchestrator.files import copy_atomically, write_atomically
from orchestrator.results.records import Record, parse_record

CACHE_LAYOUT = "torchmatrix-1"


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
    """The cache of finished builds and tests."""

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
