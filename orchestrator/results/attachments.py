"""The files that results name. A results file may be anyone's, so its paths are not trusted."""

import filecmp
import os
from dataclasses import replace
from pathlib import Path, PurePosixPath

from orchestrator.digests import sha256_of
from orchestrator.files import copy_atomically
from orchestrator.results.model import RESULTS_FILE, Result

WHEELS = "wheels"  # within a reports folder


def attachment(folder: Path, relative: str | None) -> Path | None:
    """The regular file at `relative`, unless the path or a link on it leads out of `folder`."""
    if not relative or relative.startswith("/"):
        return None
    path = folder / relative
    try:
        return path if path.is_file() and stays_inside(folder, path) else None
    except (OSError, ValueError):
        return None


def stays_inside(folder: Path, path: Path) -> bool:
    return os.path.realpath(path).startswith(os.path.realpath(folder).rstrip(os.sep) + os.sep)


class Copier:
    """Gathers other folders' files into one, and replaces nothing there but earlier wheels."""

    def __init__(self, output: Path, warnings: list[str]) -> None:
        self._output = output
        self._warnings = warnings
        self._holds_reports = (output / RESULTS_FILE).is_file()
        self._wheels_written: set[Path] = set()

    def attach(self, result: Result, folder: Path) -> Result:
        log = self._copy_attachment(folder, result.log)
        dockerfile = self._copy_attachment(folder, result.dockerfile)
        return replace(result, log=log, dockerfile=dockerfile)

    def copy_wheels(self, folder: Path) -> None:
        if not stays_inside(folder, folder / WHEELS):
            self._warnings.append(f"{folder / WHEELS} leads out of {folder}; not copied")
            return
        for parent, _, names in os.walk(folder / WHEELS):
            for name in names:
                relative = Path(parent, name).relative_to(folder)
                if source := self._source(folder, str(relative)):
                    self._copy_wheel(source, self._output / relative)

    def _copy_wheel(self, source: Path, destination: Path) -> None:
        if _same(source, destination):
            return
        ours = self._holds_reports or destination in self._wheels_written
        if os.path.lexists(destination) and not ours:
            self._warnings.append(f"{destination} was there before, and was left as it is")
        elif self._copy(source, destination):
            self._wheels_written.add(destination)

    def _copy_attachment(self, folder: Path, relative: str | None) -> str | None:
        if relative is None or not (source := self._source(folder, relative)):
            return None
        name = PurePosixPath(relative)
        if len(name.parts) < 2 or any(part.startswith(".") for part in name.parts):
            name = PurePosixPath("logs", name.name)  # never a report's name, nor into .git
        if os.path.lexists(self._output / name) and not _same(source, self._output / name):
            name = name.with_stem(f"{name.stem}-{sha256_of(source)[:12]}")
        destination = self._output / name
        return str(name) if _same(source, destination) or self._copy(source, destination) else None

    def _source(self, folder: Path, relative: str) -> Path | None:
        source = attachment(folder, relative)
        if source is None:
            self._warnings.append(f"{relative!r} is not a file inside {folder}; not copied")
        return source

    def _copy(self, source: Path, destination: Path) -> bool:
        if not stays_inside(self._output, destination):
            self._warnings.append(f"{destination} leads out of {self._output}; not written")
            return False
        copy_atomically(source, destination)
        return True


def _same(one: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(one, other, shallow=False)
