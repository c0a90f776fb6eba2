"""Source trees in the cache, each named by its digest, so that damage shows."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from orchestrator.files import write_atomically
from orchestrator.locks import locked
from orchestrator.targets.hashing import fingerprints, read_json, text_digest, tree_digest
from orchestrator.targets.listing import Listing, list_stored
from orchestrator.targets.model import Snapshot

_UNUSED_SECONDS = 30 * 24 * 3600  # each edit of a path source leaves a tree behind


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def get(self, digest: str) -> Snapshot | None:
        entry = self.folder / "trees" / digest
        with suppress(OSError):
            os.utime(entry)
            found = fingerprints(list_stored(entry / "tree"), self.memo_for(entry))
            if tree_digest(found) == digest:
                return Snapshot(entry / "tree", digest)
        return None

    def add(self, listing: Listing) -> Snapshot:
        """Copy a source in. The copy is what is hashed, since the original may be changing."""
        with self.scratch() as scratch:
            tree = scratch / "entry" / "tree"
            copy_listing(listing, tree)
            digest = tree_digest(fingerprints(list_stored(tree)))
            entry = self.folder / "trees" / digest
            with self._lock():
                if self.get(digest) is None:
                    entry.parent.mkdir(exist_ok=True)
                    with suppress(FileNotFoundError):
                        entry.rename(scratch / "damaged")
                    tree.parent.rename(entry)
        return Snapshot(entry / "tree", digest)

    def recall(self, key: str) -> Snapshot | None:
        """The tree that something which cannot change, such as a commit, gave before."""
        known = read_json(self._entry("known", key))
        snapshot = self.get(known["digest"]) if known.get("digest", "").isalnum() else None
        return snapshot and replace(snapshot, revision=known.get("revision"))

    def remember(self, key: str, snapshot: Snapshot) -> None:
        known = {"digest": snapshot.digest, "revision": snapshot.revision}
        write_atomically(self._entry("known", key), json.dumps(known))

    def memo_for(self, folder: Path) -> Path:
        return self._entry("hashes", str(folder))

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder of our own, locked so that others can tell it from a killed run's."""
        with ExitStack() as stack:
            with self._lock():
                self._sweep()
                folder = Path(tempfile.mkdtemp(dir=self.folder / "scratch"))
                stack.callback(shutil.rmtree, folder, ignore_errors=True)
                stack.enter_context(locked(folder / "in-use"))
            yield folder

    def _entry(self, kind: str, key: str) -> Path:
        return self.folder / kind / f"{text_digest(key)}.json"

    def _lock(self) -> AbstractContextManager[bool]:
        (self.folder / "scratch").mkdir(parents=True, exist_ok=True)
        return locked(self.folder / "lock")

    def _sweep(self) -> None:
        for folder in self.folder.glob("scratch/*"):
            with suppress(OSError), locked(folder / "in-use", wait=False) as abandoned:
                if abandoned:
                    shutil.rmtree(folder)
        for entry in self.folder.glob("trees/*"):
            if entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(entry, ignore_errors=True)
                self.memo_for(entry).unlink(missing_ok=True)


def copy_listing(listing: Listing, into: Path) -> None:
    into.mkdir(parents=True)
    for folder in {(into / name).parent for name in (*listing.files, *listing.links)}:
        folder.mkdir(parents=True, exist_ok=True)
    for name, path in listing.files.items():
        shutil.copyfile(path, into / name)
        (into / name).chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    for name, target in listing.links.items():
        (into / name).symlink_to(target)
