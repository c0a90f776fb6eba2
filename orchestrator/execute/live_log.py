"""A step's output while it runs: a file to follow, and its progress as events."""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from orchestrator.execute.events import CompileProgress, Events, announced
from orchestrator.redact import redact
from orchestrator.runners.model import Output

_ANNOUNCED = re.compile(r"== (\d{1,9}) files to compile")  # by the probe, for a setup.py
_EXTENSION = re.compile(r"building '.+' (extension|library)")
_NINJA = re.compile(r"\[ *(\d{1,9})/(\d{1,9})\] (?!Cythonizing|Re-)")
_CMAKE = re.compile(r"\[ *(\d{1,3})%\] (Building \S+ object)?")
_COMPILER = re.compile(
    r"(\S*s?ccache )?(\S*[/-])?(gcc|g\+\+|cc|c\+\+|nvcc|clang|clang\+\+)(-[\d.]+)? "
)
LARGEST = 8 * 2**20
_LONGEST_LINE = 64 * 1024
_RESTARTED = b"[the log grew too long, and starts again here]\n"
_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class CompileCount:
    """How far a build has come, read from what it prints.

    Ninja names a file when it is done with it. distutils and make do when they begin.
    """

    def __init__(self) -> None:
        self._announced = 0
        self._earlier = 0  # files done outside the current run of ninja
        self._step = self._steps = 0
        self._compiling = False
        self._percent: int | None = None

    def read(self, line: str) -> CompileProgress | None:
        """The progress so far, when the line tells any."""
        line = line.lstrip()
        if found := _ANNOUNCED.match(line):
            self._end_part()
            self._announced = self._earlier + int(found[1])
        elif found := _NINJA.match(line):
            step, steps = int(found[1]), int(found[2])
            if step < self._step or (step == self._step and not self._in_ninja):
                self._end_part()
            self._step, self._steps, self._percent = step, steps, None
        elif found := _CMAKE.match(line):
            self._end_part()
            self._earlier += 1 if found[2] else 0
            self._percent = int(found[1])
        elif _EXTENSION.match(line):
            self._end_part()
            self._percent = None
        elif _COMPILER.match(line) and not self._in_ninja and self._percent is None:
            self._end_part()
            self._compiling = " -c " in f"{line} "
        else:
            return None
        return self._progress()

    @property
    def _in_ninja(self) -> bool:
        return self._step < self._steps

    def _end_part(self) -> None:
        self._earlier += self._step + (1 if self._compiling else 0)
        self._step = self._steps = 0
        self._compiling = False

    def _progress(self) -> CompileProgress | None:
        done = self._earlier + self._step
        total = max(self._announced, self._earlier + self._steps if self._steps else 0)
        if self._percent is not None:
            return CompileProgress(done, None, self._percent)
        if total and total >= done:
            return CompileProgress(done, total)
        return CompileProgress(done) if done else None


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
        stack.enter_context(announced(events, subject, activity))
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
