"""Which files of a folder make up a source, and their digest, which rereads only what changed."""

import hashlib
import json
import os
import stat
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.digests import sha256_of
from orchestrator.files import write_atomically
from orchestrator.targets.leftovers import Tracking, ask_git, is_leftover, is_never_source

# A file can change again within one tick of its file system's clock and keep its time stamps.
SETTLED_NS = 2 * 10**9


@dataclass
class Listing:
    """Entries by their name relative to the root. A source has no empty folders, as in git."""

    files: dict[str, Path] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # relative, and never leading out
    dropped_links: list[str] = field(default_factory=list)
    left_out: dict[str, Path] = field(default_factory=dict)  # files, and whole folders
    ignored: set[str] = field(default_factory=set)  # by git, whether kept or left out
    tracked: set[str] = field(default_factory=set)  # by git, of those that were left out
    rewritten: dict[str, bytes] = field(default_factory=dict)  # what a file's copy holds instead
    empty_folders: list[str] = field(default_factory=list)


def list_stored(root: Path) -> Listing:
    """Everything in a tree that was already cleaned."""
    return _Walk(root, lambda path: False, keep_empty=True).listing


def list_published(root: Path) -> Listing:
    """A checkout or a source distribution, where the author chose each file."""
    listing = _Walk(root, is_never_source).listing
    listing.tracked.update(listing.left_out)
    return listing


def list_working(root: Path, leave_out: Collection[Path], project: Path | None) -> Listing:
    """A folder that someone works in.

    A link to elsewhere in its git repository, or in `project`, is replaced by what it points to.
    """
    root = root.resolve()
    repository = repository_of(root)
    trackings = {root: ask_git(root) if repository else Tracking()}

    def tracking(folder: Path) -> Tracking:
        if folder not in trackings:
            separate = os.path.lexists(folder / ".git") or not folder.is_relative_to(root)
            trackings[folder] = ask_git(folder) if separate else tracking(folder.parent)
        return trackings[folder]

    def skip(path: Path) -> bool:
        return path in leave_out or is_leftover(path, root, tracking(path.parent))

    listing = _Walk(root, skip, [bound for bound in (repository, project) if bound]).listing
    for name, path in (listing.files | listing.left_out).items():
        known = trackings.get(path.parent, Tracking())
        if path in known.ignored:
            listing.ignored.add(name)
        elif name in listing.left_out and path in known.tracked:
            listing.tracked.add(name)
    return listing


def list_data(path: Path, leave_out: Collection[Path], project: Path | None) -> Listing:
    """A file or folder that a smoke step names: all of it, git-ignored or not."""
    path = path.resolve()
    if not path.is_dir():
        return Listing({path.name: path})

    def skip(entry: Path) -> bool:
        return entry in leave_out or entry.name in (".git", "__pycache__")

    reach = [bound for bound in (repository_of(path), project) if bound]
    return _Walk(path, skip, reach, keep_empty=True).listing


def repository_of(folder: Path) -> Path | None:
    return next((up for up in (folder, *folder.parents) if os.path.lexists(up / ".git")), None)


class _Walk:
    def __init__(
        self,
        root: Path,
        skip: Callable[[Path], bool],
        reach: Collection[Path] = (),
        keep_empty: bool = False,
    ) -> None:
        self.listing = Listing()
        self._root = root.resolve()
        self._skip = skip
        self._reach = reach
        self._keep_empty = keep_empty
        self._add(self._root, "", ())

    def _add(self, path: Path, name: str, followed: tuple[Path, ...]) -> None:
        if path.is_symlink():
            self._add_link(Path(os.path.realpath(path)), name, followed)
        elif path.is_file():
            self.listing.files[name] = path
        elif path.is_dir():
            before = self._count()
            for child in path.iterdir():
                place = f"{name}/{child.name}" if name else child.name
                if self._skip(child):
                    self.listing.left_out[place] = child
                else:
                    self._add(child, place, followed)
            if self._keep_empty and name and self._count() == before:
                self.listing.empty_folders.append(name)

    def _count(self) -> int:
        return len(self.listing.files) + len(self.listing.links) + len(self.listing.empty_folders)

    def _add_link(self, target: Path, name: str, followed: tuple[Path, ...]) -> None:
        if target.is_relative_to(self._root):
            self.listing.links[name] = os.path.relpath(target, (self._root / name).parent)
        elif self._may_follow(target, followed):
            self._add(target, name, (*followed, target))
        else:
            self.listing.dropped_links.append(name)

    def _may_follow(self, target: Path, followed: tuple[Path, ...]) -> bool:
        loops = any(entered.is_relative_to(target) for entered in (self._root, *followed))
        routes = (target.relative_to(top) for top in self._reach if target.is_relative_to(top))
        # Not into .git or .ssh: the folder may be someone else's, and its build can read it all.
        near = any(not any(part.startswith(".") for part in route.parts) for route in routes)
        return near and not loops and target.exists() and not self._skip(target)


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
