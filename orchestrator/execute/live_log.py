"""A step's output while it runs: a file to follow, and its progress as events."""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from orchestrator.execute.compile_count import CompileCount, CompileProgress
from orchestrator.execute.events import Events
from orchestrator.redact import redact
from orchestrator.runners.model import Output

LARGEST = 8 * 2**20
_LONGEST_LINE = 64 * 1024
_RESTARTED = b"[the log grew too long, and starts again here]\n"
_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@contextlib.contextmanager
def watched(subject: str, activity: str, events: Events, scratch: Path | None) -> Iterator[Output]:
    """Announce a step, and yield where to send its output. Its file goes when it ends."""
    with contextlib.ExitStack() as stack:
        file = None
        if scratch:
            with contextlib.suppress(OSError):
                # The name is short, so that the path fits on a terminal's line.
                file = stack.enter_context(
                    tempfile.NamedTemporaryFile(buffering=0, dir=scratch, prefix="", suffix=".log")
                )
                events.log_opened(subject, Path(file.name))
        events.doing(subject, activity)
        stack.callback(events.doing, subject, None)
        log = _LiveLog(subject, events, file, CompileCount() if activity == "building" else None)
        stack.callback(log.write, b"\n")
        yield log.write


class _LiveLog:
    """Passes on whole lines only, since half a secret cannot be masked."""

    def __init__(
        self, subject: str, events: Events, file: IO[bytes] | None, count: CompileCount | None
    ) -> None:
        self._subject, self._events, self._file, self._count = subject, events, file, count
        self._unfinished = b""
        self._shown: CompileProgress | None = None

    def write(self, data: bytes) -> None:
        data = self._unfinished + data
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if len(data) - end > _LONGEST_LINE:
            end = data.rfind(b" ", -_LONGEST_LINE) + 1 or len(data)
        self._unfinished = data[end:]
        text = data[:end].decode(errors="replace")
        self._save(text)
        self._report(text)

    def _save(self, text: str) -> None:
        if self._file is None:
            return
        with contextlib.suppress(OSError):  # a full disk is for the step itself to report
            if self._file.tell() > LARGEST:
                self._file.seek(0)
                self._file.truncate()
                self._file.write(_RESTARTED)
            self._file.write(redact(text).encode())

    def _report(self, text: str) -> None:
        if self._count is None:
            return
        for line in _ESCAPE.sub("", text).splitlines():
            if (progress := self._count.read(line)) and progress != self._shown:
                self._shown = progress
                self._events.compiled(self._subject, progress)
