"""The parts of logs and Dockerfiles that fit into one page."""

import mmap
from dataclasses import dataclass
from pathlib import Path

from orchestrator.report.wording import printable
from orchestrator.results.attachments import attachment

PAGE_BUDGET = 3_000_000  # characters, all excerpts together
_SEARCH_BUDGET = 256 * 1024 * 1024
_MOST_FILES = 1200
_WINDOW = 16 * 1024  # bytes on each side of the evidence
_LINES_BEFORE, _LINES_AFTER = 24, 12
_TAIL_LINES = 30
_LONGEST_LINE = 500
_LONGEST_DOCKERFILE = 32 * 1024
_NEEDLE = 80
_COST_OF_A_REPEAT = 6


@dataclass(frozen=True)
class Excerpt:
    """The part of a file that the page shows."""

    lines: tuple[int, ...]  # places in `Excerpts.lines`
    marked: int | None  # which of them holds the evidence
    whole: bool


class Excerpts:
    """Each distinct line is kept once, as most of one cell's files is also in the next one's."""

    def __init__(self, folder: Path) -> None:
        self.lines: dict[str, int] = {}
        self._folder = folder
        self._room = PAGE_BUDGET
        self._search_left = _SEARCH_BUDGET
        self._files_left = _MOST_FILES
        self._dockerfiles: dict[str | None, Excerpt | None] = {}

    def log(self, relative: str | None, evidence: str | None) -> Excerpt | None:
        """The lines around the evidence, or else the end."""
        if not (path := self._admit(relative)):
            return None
        try:
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as log:
                size, found = len(log), self._find(log, evidence)
                middle = size if found is None else found
                start = max(middle - _WINDOW, 0)
                before, after = log[start:middle], log[middle : middle + _WINDOW]
        except (OSError, ValueError):  # an empty file cannot be mapped
            return None
        lines = _lines(before + after, start > 0, middle + len(after) < size)
        if found is None:
            marked, shown = None, lines[-_TAIL_LINES:]
        else:
            at = before.count(b"\n") - (start > 0)
            marked = min(at, _LINES_BEFORE) if 0 <= at < len(lines) else None
            shown = lines[max(at - _LINES_BEFORE, 0) : at + 1 + _LINES_AFTER]
        whole = len(before) + len(after) == size and len(shown) == len(lines)
        return self._keep(shown, marked, whole)

    def dockerfile(self, relative: str | None) -> Excerpt | None:
        if relative not in self._dockerfiles:
            self._dockerfiles[relative] = self._read_dockerfile(relative)
        return self._dockerfiles[relative]

    def _read_dockerfile(self, relative: str | None) -> Excerpt | None:
        if not (path := self._admit(relative)):
            return None
        try:
            with path.open("rb") as file:
                data, more = file.read(_LONGEST_DOCKERFILE), bool(file.read(1))
        except OSError:
            return None
        return self._keep(_lines(data, False, more), None, not more, _LONGEST_DOCKERFILE)

    def _admit(self, relative: str | None) -> Path | None:
        if not relative or self._room <= 0 or self._files_left <= 0:
            return None
        self._files_left -= 1
        return attachment(self._folder, relative)

    def _find(self, log: mmap.mmap, evidence: str | None) -> int | None:
        if not (needle := (evidence or "").strip().encode(errors="replace")[:_NEEDLE]):
            return None
        at = log.find(needle, 0, max(self._search_left, 0))
        self._search_left -= len(log) if at < 0 else at
        return None if at < 0 else at

    def _keep(
        self, lines: list[bytes], marked: int | None, whole: bool, longest: int = _LONGEST_LINE
    ) -> Excerpt:
        places = []
        for raw in lines:
            text = printable(raw.decode(errors="replace").rstrip())
            text = text if len(text) <= longest else text[:longest] + "…"
            self._room -= _COST_OF_A_REPEAT + (0 if text in self.lines else len(text))
            places.append(self.lines.setdefault(text, len(self.lines)))
        return Excerpt(tuple(places), marked, whole)


def _lines(data: bytes, cut_at_start: bool, cut_at_end: bool) -> list[bytes]:
    """Whole lines only: half of a URL's password would get past redaction."""
    lines = data.removesuffix(b"\n").split(b"\n")
    return lines[cut_at_start : len(lines) - cut_at_end]
