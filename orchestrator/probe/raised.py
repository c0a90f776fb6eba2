"""The exception being handled, as plain text on any Python."""

import linecache
import opcode
import os
import re
import sys
import traceback

from .outcome import MYPY, text

if MYPY:
    from typing import Any

PROBE = os.path.dirname(os.path.abspath(__file__))
_FRAME = re.compile(r'\A  File "([^"]+)"')


class Raised(object):
    """The exception being handled, as text."""

    def __init__(self, info=None):
        # type: (Any) -> None
        kind, error, trace = info or sys.exc_info()
        self.error = error  # type: BaseException | None
        frames = [(os.path.abspath(f[0]), f[1], f[2]) for f in traceback.extract_tb(trace)]
        # The probe's frames lie above the user's, and between them and a watched function.
        self.frames = [frame for frame in frames if not _is_ours(frame[0])] or frames
        # An error from native code has its Python caller as the last frame.
        self.by_statement = _last_instruction(trace) == opcode.opmap["RAISE_VARARGS"]
        lines = [text(line) for line in traceback.format_exception_only(kind, self.error)]
        # A syntax error starts with indented lines of source.
        self.message = "".join(line for line in lines if not line.startswith(" ")).strip()
        entries = map(text, traceback.format_exception(kind, self.error, trace))
        self.traceback = "".join(
            entry for entry in entries if not any(map(_is_ours, _FRAME.findall(entry)))
        )

    def headline(self):
        # type: () -> str
        """The message as one line; some start with a line break."""
        return re.sub(r":\s+", ": ", self.message, count=1).split("\n")[0]

    def passed_through(self, folder):
        # type: (str) -> bool
        return any(path.startswith(folder + os.sep) for path, _, _ in self.frames)

    def source(self, before=0):
        # type: (int) -> str
        """The line that raised, after as many lines as `before` asks for."""
        path, number, _ = self.frames[-1]
        lines = (linecache.getline(path, n) for n in range(number - before, number + 1))
        return "".join(map(text, lines)).strip()


def _is_ours(path):
    # type: (str) -> bool
    return os.path.basename(os.path.dirname(path)) == os.path.basename(PROBE)


def _last_instruction(trace):
    # type: (Any) -> int
    while trace.tb_next:
        trace = trace.tb_next
    return bytearray(trace.tb_frame.f_code.co_code)[int(trace.tb_lasti)]
