"""A log of any size, cut down to its start, its end and the errors in between."""

import codecs
from collections.abc import Callable
from typing import IO

from orchestrator.core.decoding import wide_encoding_of
from orchestrator.diagnose.scan import SHAPE, decisive_lines
from orchestrator.redact import redact

_CHUNK = 1024 * 1024
_SAMPLE = 4096  # the bytes that tell the encoding
_HEAD = 128 * 1024
_TAIL = 256 * 1024
_ERRORS = 64 * 1024  # for the first errors, and as much again for the last
_LONGEST_LINE = 16 * 1024
_REPORT_START, _REPORT = b"CUDA used to build PyTorch", 4096  # collect_env's versions


class BoundedLog:
    """A log whose memory does not grow with what is written. All of it also goes to `copy`."""

    def __init__(self, copy: Callable[[bytes], object] | None = None) -> None:
        self._copy = copy
        self._head, self._tail = bytearray(), bytearray()
        self._errors: dict[bytes, bytes] = {}  # by shape, so that a flood of one error counts once
        self._report = b""
        self._left_out = 0

    def write(self, data: bytes) -> None:
        if self._copy:
            self._copy(data)
        self._tail += data
        if len(self._tail) < _HEAD + 2 * _TAIL:
            return
        # What is searched reaches into the head and the tail: an error may lie across a cut.
        before = b""
        if not self._head:
            self._head += self._take(_HEAD)
            before = bytes(self._head[self._head.find(b"\n", -_LONGEST_LINE) + 1 :])
        middle = self._take(len(self._tail) - _TAIL)
        self._left_out += len(middle)
        after = self._tail[: self._tail.rfind(b"\n", 0, _LONGEST_LINE) + 1 or _LONGEST_LINE]
        self._keep_errors(before + middle + after)

    def text(self) -> str:
        gap = b""
        if self._left_out:
            notice = f"\n[{self._left_out} bytes left out here, but for these lines]".encode()
            kept = filter(None, [notice, *self._errors.values(), self._report])
            gap = b"\n".join([*kept, b"[end of the gap]\n"])
        return redact((self._head + gap + self._tail).decode(errors="replace"))

    def _take(self, size: int) -> bytes:
        """Cut between lines where there are any, so that no error or secret is split."""
        end = self._tail.rfind(b"\n", max(0, size - _LONGEST_LINE), size) + 1 or size
        taken = bytes(self._tail[:end])
        del self._tail[:end]
        return taken

    def _keep_errors(self, chunk: bytes) -> None:
        for line in decisive_lines(chunk):
            self._errors.setdefault(line.translate(SHAPE, delete=b"0123456789"), line)
        before, after = 0, sum(map(len, self._errors.values()))
        for shape, line in list(self._errors.items()):
            after -= len(line)
            if before >= _ERRORS and after >= _ERRORS:
                del self._errors[shape]
            before += len(line)
        if not self._report and (start := chunk.find(_REPORT_START)) >= 0:
            self._report = chunk[max(start - 200, 0) : start + _REPORT]


def read_excerpt(stream: IO[bytes]) -> str:
    """A log in any encoding, with its secrets masked. It is whole when it is short."""
    log, chunk = BoundedLog(), stream.read(_CHUNK)
    encoding = wide_encoding_of(chunk[:_SAMPLE]) or "utf_8"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    while chunk:
        log.write(decoder.decode(chunk).encode(errors="replace"))
        chunk = stream.read(_CHUNK)
    return log.text()


def shortened(text: str) -> str:
    """As `read_excerpt`, for a log that is text already."""
    log = BoundedLog()
    log.write(text.encode(errors="replace"))
    return log.text()
