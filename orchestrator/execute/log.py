"""A log of bounded size, which keeps its start, its end and the errors in between."""

from orchestrator.diagnose.scan import decisive_lines
from orchestrator.redact import redact
from orchestrator.runners.model import Output

_HEAD = 128 * 1024
_TAIL = 256 * 1024
_ERRORS = 64 * 1024  # for the first errors, and as much again for the last
_LONGEST_LINE = 16 * 1024


class BoundedLog:
    """All that is written also goes to `copy`."""

    def __init__(self, copy: Output | None = None) -> None:
        self._copy = copy
        self._head, self._tail = bytearray(), bytearray()
        self._first_errors, self._last_errors = bytearray(), bytearray()
        self._left_out = 0

    def write(self, data: bytes) -> None:
        if self._copy:
            self._copy(data)
        self._tail += data
        if len(self._tail) < _HEAD + 2 * _TAIL:
            return
        if not self._head:
            self._head += self._take(_HEAD)
        middle = self._take(len(self._tail) - _TAIL)
        self._left_out += len(middle)
        for line in dict.fromkeys(decisive_lines(middle)):
            self._keep(line.rstrip(b"\n") + b"\n")

    def text(self) -> str:
        gap = b""
        if self._left_out:
            notice = f"\n[{self._left_out} bytes left out here, but for these lines]\n".encode()
            gap = notice + self._first_errors + self._last_errors + b"[end of the gap]\n"
        return redact((self._head + gap + self._tail).decode(errors="replace"))

    def _take(self, size: int) -> bytes:
        """Cut between lines where there are any, so that no error or secret is split."""
        end = self._tail.rfind(b"\n", max(0, size - _LONGEST_LINE), size) + 1 or size
        taken = bytes(self._tail[:end])
        del self._tail[:end]
        return taken

    def _keep(self, line: bytes) -> None:
        if len(self._first_errors) < _ERRORS:
            if line not in self._first_errors:
                self._first_errors += line[:_LONGEST_LINE]
            return
        self._last_errors += line[:_LONGEST_LINE]
        if len(self._last_errors) > 2 * _ERRORS:
            del self._last_errors[: self._last_errors.find(b"\n", -_ERRORS) + 1 or -_ERRORS]
