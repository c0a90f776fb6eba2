"""Unpacking archives that other people's code made, with nothing written outside their folder."""

import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO

from orchestrator.core.errors import RunFault
from orchestrator.files import NO_SPACE

LIMIT_BYTES = 16 * 2**30
LIMIT_ENTRIES = 500_000
_LONGEST_LINK = 4096
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)


def extract_tar(
    stream: BinaryIO,
    into: Path,
    *,
    strip: int = 0,
    limit_bytes: int = LIMIT_BYTES,
    cause: str = "source-unavailable",
) -> None:
    """Unpack a tar stream, compressed or not, without its names' first `strip` folders.

    An unsafe, damaged or oversized archive is a RunFault with `cause`; a full disk is `disk-full`.
    """
    with (
        _unpacking(into, strip, limit_bytes, cause) as folder,
        tarfile.open(fileobj=stream, mode="r|*") as archive,
    ):
        for member in archive:
            if member.isdir():
                folder.add_folder(member.name)
            elif member.issym():
                folder.add_link(member.name, member.linkname)
            elif member.islnk():
                folder.add_copy(member.name, member.linkname)
            elif member.isreg() and (content := archive.extractfile(member)):
                folder.add_file(member.name, content, member.size, member.mode)
            else:
                raise _RefusedError(f"{member.name!r} is a device or a pipe")


def extract_zip(
    path: Path, into: Path, *, limit_bytes: int = LIMIT_BYTES, cause: str = "source-unavailable"
) -> None:
    with _unpacking(into, 0, limit_bytes, cause) as folder, zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            mode = member.external_attr >> 16
            if member.is_dir():
                folder.add_folder(member.filename)
                continue
            with archive.open(member) as content:
                if stat.S_ISLNK(mode):
                    folder.add_link(member.filename, os.fsdecode(content.read(_LONGEST_LINK)))
                else:
                    folder.add_file(member.filename, content, member.file_size, mode)


class _RefusedError(Exception):
    pass


class _Folder:
    """The destination. Links are made last, so that no member is written through one."""

    def __init__(self, root: Path, strip: int, limit_bytes: int) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self._root = root.resolve()
        self._strip = strip
        self._limit_bytes = limit_bytes
        self._bytes = 0
        self._entries = 0
        self._links: dict[str, str] = {}

    def add_folder(self, name: str) -> None:
        self._count(0)
        if path := self._place(name):
            path.mkdir(parents=True, exist_ok=True)

    def add_file(self, name: str, content: IO[bytes], size: int, mode: int) -> None:
        self._count(size)
        if path := self._vacate(name):
            with path.open("xb") as file:
                shutil.copyfileobj(content, file)
            if mode & stat.S_IXUSR:
                path.chmod(0o755)

    def add_copy(self, name: str, original: str) -> None:
        path = self._place(original)
        if path is None or path.is_symlink() or not path.is_file():
            raise _RefusedError(f"{name!r} is a hard link to a file that it does not hold")
        with path.open("rb") as content:
            self.add_file(name, content, path.stat().st_size, path.stat().st_mode)

    def add_link(self, name: str, target: str) -> None:
        self._count(len(target))
        self._links[name] = target

    def make_links(self) -> None:
        made: dict[str, Path] = {}
        try:
            for name, target in self._links.items():
                if path := self._vacate(name):
                    path.symlink_to(target)
                    made[name] = path
            # Only now: a later link can change where an earlier one leads.
            for name, path in made.items():
                if path.readlink().is_absolute() or not self._holds(path):
                    raise _RefusedError(f"{name!r} is a link that leads out of its folder")
        except BaseException:
            for path in made.values():
                if path.is_symlink():
                    path.unlink()
            raise

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._root)

    def _place(self, name: str) -> Path | None:
        """Where a member goes, with no link in its parents; None when `strip` leaves no name."""
        member = PurePosixPath(name)
        if member.is_absolute() or ".." in member.parts:
            raise _RefusedError(f"{name!r} would be written outside its folder")
        if len(member.parts) <= self._strip:
            return None
        path = self._root.joinpath(*member.parts[self._strip :])
        if Path(os.path.realpath(path.parent)) != path.parent:
            raise _RefusedError(f"{name!r} would be written through a link")
        return path

    def _vacate(self, name: str) -> Path | None:
        if path := self._place(name):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
        return path

    def _count(self, size: int) -> None:
        self._bytes += size
        self._entries += 1
        if self._bytes > self._limit_bytes:
            raise _RefusedError(f"it unpacks to more than {self._limit_bytes:,} bytes")
        if self._entries > LIMIT_ENTRIES:
            raise _RefusedError(f"it has more than {LIMIT_ENTRIES:,} entries")


@contextmanager
def _unpacking(into: Path, strip: int, limit_bytes: int, cause: str) -> Iterator[_Folder]:
    try:
        folder = _Folder(into, strip, limit_bytes)
        yield folder
        folder.make_links()
    except _RefusedError as error:
        raise RunFault(cause, f"refused an archive: {error}") from None
    # zipfile reports encryption and unknown compression as RuntimeError.
    except (*_DAMAGE, OSError, ValueError, RuntimeError) as error:
        if isinstance(error, OSError) and error.errno in NO_SPACE:
            raise RunFault("disk-full", f"no space is left to unpack into {into}") from error
        raise RunFault(cause, f"could not unpack an archive: {error}") from error
