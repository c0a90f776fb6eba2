"""A source's digest, reading only the files that changed since it was last worked out."""

import hashlib
import json
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from orchestrator.digests import sha256_of
from orchestrator.files import write_atomically
from orchestrator.targets.listing import Listing

# A file can change again within one tick of its file system's clock and keep its time stamps.
SETTLED_NS = 2 * 10**9


def fingerprints(listing: Listing, memo: Path | None = None) -> dict[str, str]:
    """Each entry's kind and content. `memo` keeps files' hashes from one run to the next."""
    known = read_json(memo) if memo else {}
    settled_before = time.time_ns() - SETTLED_NS
    kept: dict[str, str] = {}
    found = {name: f"link {target}" for name, target in listing.links.items()}
    found |= dict.fromkeys(listing.empty_folders, "folder")
    for name, path in listing.files.items():
        info = path.stat()
        stamp = f"{info.st_ino} {info.st_size} {info.st_mtime_ns} {info.st_ctime_ns} {name}"
        content = known.get(stamp) or sha256_of(path)
        if info.st_ctime_ns < settled_before:
            kept[stamp] = content
        found[name] = f"{'program' if info.st_mode & stat.S_IXUSR else 'file'} {content}"
    if memo and kept != known:
        write_atomically(memo, json.dumps(kept))
    return found


def as_rewritten(entries: dict[str, str], listing: Listing) -> dict[str, str]:
    """The fingerprints of a listing's copy, from those of its files as they lie."""
    return entries | {
        name: f"{entries[name].split()[0]} {hashlib.sha256(content).hexdigest()}"
        for name, content in listing.rewritten.items()
    }


def tree_digest(entries: dict[str, str]) -> str:
    return text_digest(json.dumps(entries, sort_keys=True))


def text_digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def read_json(path: Path) -> dict[str, str]:
    """A cache entry's strings. A missing or damaged entry has none."""
    with suppress(OSError, ValueError):
        if isinstance(entry := json.loads(path.read_bytes()), dict):
            return {key: value for key, value in entry.items() if isinstance(value, str)}
    return {}
