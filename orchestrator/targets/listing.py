"""Which files of a folder make up a source."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.targets.leftovers import Tracking, ask_git, is_leftover, is_never_source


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
