"""Path sources: a snapshot of a folder as it is now."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from orchestrator.core.errors import RunFault
from orchestrator.markers import with_table
from orchestrator.targets.faults import unavailable
from orchestrator.targets.gitcommand import git
from orchestrator.targets.leftovers import is_binary, is_package
from orchestrator.targets.listing import (
    Listing,
    as_rewritten,
    fingerprints,
    list_data,
    list_working,
    repository_of,
    tree_digest,
)
from orchestrator.targets.model import Omissions, Snapshot
from orchestrator.targets.store import Store

LIMIT_BYTES = 4 * 2**30
LARGE_BYTES = 64 * 2**20
_TEXT_BYTES = 2**20
_DOCUMENT = re.compile(r"(^|/)readme[^/]*$|\.(md|markdown|mdx|rst|html)$", re.IGNORECASE)
_BUILD_FILES = ("setup.py", "setup.cfg", "pyproject.toml")
_SUBMODULE = re.compile(r'^\s*path\s*=\s*"?(.+?)"?\s*$', re.MULTILINE)
_FIX_LARGE = "list data in .gitignore, or point `path` at the extension's own folder"


def own_files(matrix_file: Path | None) -> set[Path]:
    """The matrix file and what a run writes beside it."""
    if matrix_file is None:
        return set()
    outputs = (matrix_file.parent / name for name in ("images", "reports"))
    return {matrix_file, *(folder for folder in outputs if not is_package(folder))}


class WorkingFolder:
    """A folder, read once. Each target that is built from it leaves out its own smoke file."""

    def __init__(
        self, store: Store, root: Path, leave_out: Collection[Path], project: Path | None
    ) -> None:
        if not root.is_dir():
            raise unavailable(f"{root} is not a folder; check `path`")
        self._store, self._root = store, root
        self._listing = listing = list_working(root, leave_out, project)
        self._read_by_build = set(_ignored_inputs(listing))
        listing.files |= {name: listing.left_out.pop(name) for name in self._read_by_build}
        listing.rewritten |= _without_tables(listing)
        self._size_notes = _check_size(root, listing)
        self._fingerprints = fingerprints(listing, store.memo_for(root))
        self.omissions = Omissions(
            root,
            repository_of(root) or project,
            {name: _why_left_out(name, listing) for name in listing.left_out}
            | dict.fromkeys(listing.dropped_links, "link"),
            tuple(sorted(_empty_submodules(root))),
        )

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [*link_notes(self._listing.dropped_links, "source"), *self._size_notes]
        if empty := self.omissions.empty_submodules:
            fix = "run `git submodule update --init --recursive`"
            notes.append(f"these git submodules are empty: {some_of(empty)}; {fix}")
        return tuple(notes)

    @property
    def origin(self) -> str:
        """The same for every clone and worktree of one remote."""
        if repository := repository_of(self._root):
            with suppress(RunFault):
                remote = git(repository, "config", "remote.origin.url")
                return f"{remote} {self._root.relative_to(repository)}"
        return str(self._root)

    def snapshot(self, without: Path | None) -> Snapshot:
        files = {name: path for name, path in self._listing.files.items() if path != without}
        rewritten = {name: text for name, text in self._listing.rewritten.items() if name in files}
        listing = replace(self._listing, files=files, rewritten=rewritten)
        entries = {name: self._fingerprints[name] for name in (*files, *listing.links)}
        digest = tree_digest(as_rewritten(entries, listing))
        stored = self._store.keep(self._root, listing, digest)
        first = tree_digest({n: v for n, v in entries.items() if n not in self._read_by_build})
        return replace(
            stored,
            binaries=tuple(sorted(filter(is_binary, listing.tracked))),
            first_digest=first if stored.digest == digest != first else None,
        )

    def first_snapshot(self, without: Path | None) -> Snapshot:
        """The tree as release 0.1.0 copied it."""
        files = {
            name: path
            for name, path in self._listing.files.items()
            if path != without and name not in self._read_by_build
        }
        entries = {name: self._fingerprints[name] for name in (*files, *self._listing.links)}
        return self._store.keep(
            self._root, replace(self._listing, files=files, rewritten={}), tree_digest(entries)
        )


def copy_data(
    store: Store, path: Path, leave_out: Collection[Path], project: Path | None
) -> tuple[Path, tuple[str, ...]]:
    """The stored copy of a file or folder that a smoke step names, and notes about it."""
    listing = list_data(path, leave_out, project)
    digest = tree_digest(fingerprints(listing, store.memo_for(path / "as data")))
    tree = store.keep(path / "as data", listing, digest).tree
    notes = link_notes([f"{path.name}/{name}" for name in listing.dropped_links], "project")
    return tree if path.is_dir() else tree / path.resolve().name, notes


def some_of(names: Collection[str]) -> str:
    shown = ", ".join(sorted(names)[:3])
    return shown + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def link_notes(names: Collection[str], bound: str) -> tuple[str, ...]:
    note = f"links that lead out of the {bound} were left out: {some_of(names)}"
    return (note,) if names else ()


def _ignored_inputs(listing: Listing) -> Iterator[str]:
    """Small git-ignored files that the project's build file names, such as a version.txt."""
    ignored = listing.ignored & listing.left_out.keys()
    scripts = [path for path in listing.files.values() if ignored and path.name in _BUILD_FILES]
    named = {word for path in scripts for word in re.findall(rb"[\w.+-]+", path.read_bytes())}
    for name in ignored:
        path = listing.left_out[name]
        if path.name.startswith(".") or is_binary(name) or os.fsencode(path.name) not in named:
            continue
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= _TEXT_BYTES:
            yield name


def _without_tables(listing: Listing) -> Iterator[tuple[str, bytes]]:
    """What `report --update` writes is no change to the source."""
    for name, path in listing.files.items():
        if _DOCUMENT.search(name) and path.stat().st_size <= _TEXT_BYTES:
            with suppress(UnicodeError):
                if emptied := with_table(path.read_bytes(), ""):
                    yield name, emptied


def _why_left_out(name: str, listing: Listing) -> str:
    if is_binary(name):
        return "committed" if name in listing.tracked else "binary"
    return "ignored" if name in listing.ignored else "leftover"


def _empty_submodules(root: Path) -> Iterator[str]:
    """Those of the folder's repository that lie in it, and those of its submodules."""
    waiting = [root if (root / ".gitmodules").is_file() else repository_of(root) or root]
    while waiting:
        holder = waiting.pop()
        with suppress(OSError):
            for name in _SUBMODULE.findall((holder / ".gitmodules").read_text(errors="replace")):
                folder = (holder / name).resolve()
                if folder == holder or not folder.is_relative_to(holder):
                    continue
                if any(not entry.name.startswith(".") for entry in folder.glob("*")):
                    waiting.append(folder)
                elif folder.is_relative_to(root):
                    yield str(folder.relative_to(root))


def _check_size(root: Path, listing: Listing) -> tuple[str, ...]:
    sizes: Counter[str] = Counter()
    for name, path in listing.files.items():
        sizes[name.partition("/")[0]] += path.stat().st_size
    if sizes.total() <= min(LARGE_BYTES, LIMIT_BYTES):
        return ()
    name, size = sizes.most_common(1)[0]
    if sizes.total() > LIMIT_BYTES:
        raise unavailable(
            f"{root} holds more than {LIMIT_BYTES / 2**30:g} GiB, {size / 2**30:.1f} GiB of it in "
            f"{name}; {_FIX_LARGE}"
        )
    total = f"each job copies {sizes.total() / 2**20:.0f} MiB of source"
    return (f"{total}, {size / 2**20:.0f} MiB of it in {name}; {_FIX_LARGE}",)
