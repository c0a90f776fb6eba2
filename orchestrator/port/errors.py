"""Which of the target's own files and lines a failed job's log blames."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from orchestrator.report.wording import printable

_DIAGNOSTIC = re.compile(
    r"(?P<path>[^\s:(][^:(]*)(?::(?P<line>\d+)(?::\d+)?|\((?P<nvcc>\d+)\)) ?: +"
    r"(?:fatal |catastrophic )?(?P<kind>error|warning|note: in (?:expansion|definition))"
    r"[^:]*:? *(?P<message>.*)"
)
_FRAME = re.compile(r'File "(?P<path>[^"]+)", line (?P<line>\d+)|^(\S+\.py):(\d+): ')
_NOT_THE_TARGETS = re.compile(r"-packages/|/lib/python\d|/include/(?:c\+\+|cccl)/|^/usr/include/")


@dataclass(frozen=True)
class Errors:
    """A failed job's log, with the lines that it blames in each file."""

    log: str = ""
    # By file and line, the compiler's message. A traceback's frame has none.
    blamed: Mapping[PurePosixPath, Mapping[int, str]] = field(default_factory=dict)


def read_errors(log: str, files: Collection[PurePosixPath]) -> Errors:
    blamed: dict[PurePosixPath, dict[int, str]] = {}
    error = ""  # the one that a note belongs to
    for text in printable(log).splitlines():
        if found := _DIAGNOSTIC.match(text.strip()[:2000]):
            error = {"error": found["message"], "warning": ""}.get(found["kind"], error)
            path, line, message = found["path"], found["line"] or found["nvcc"], error
            if not error:
                continue
        elif found := _FRAME.search(text):
            path, line, message = found["path"] or found[3], found["line"] or found[4], ""
        else:
            continue
        if file := _source_of(path, files):
            blamed.setdefault(file, {}).setdefault(int(line), message)
    return Errors(log, blamed)


def _source_of(path: str, files: Collection[PurePosixPath]) -> PurePosixPath | None:
    """The file whose path ends most like this one: a build and a wheel both move files."""
    if _NOT_THE_TARGETS.search(path):
        return None
    named = PurePosixPath(path)

    def likeness(file: PurePosixPath) -> tuple[int, int]:
        pairs = zip(reversed(file.parts), reversed(named.parts), strict=False)
        same = next((n for n, (a, b) in enumerate(pairs) if a != b), len(file.parts))
        return min(same, len(named.parts)), -len(file.parts)

    return max((file for file in files if file.name == named.name), key=likeness, default=None)
