"""A log of any size, cut down to its start, its end and the errors in between."""

import codecs
import re
import string
from collections.abc import Callable, Iterator
from typing import IO

from orchestrator.core.decoding import wide_encoding_of
from orchestrator.redact import redact

_CHUNK = 1024 * 1024
_SAMPLE = 4096  # the bytes that tell the encoding
_HEAD = 128 * 1024
_TAIL = 256 * 1024
_ERRORS = 64 * 1024  # for the first errors, and as much again for the last
_LONGEST_LINE = 16 * 1024
_REPORT_START, _REPORT = b"CUDA used to build PyTorch", 4096  # collect_env's versions

Span = tuple[int, int]

# Lines that differ only in letter case and digits are alike.
_SHAPE = bytes.maketrans(
    (string.ascii_uppercase + string.digits + "\r").encode(),
    (string.ascii_lowercase + "0" * 10 + "\n").encode(),
)
_REST = rb"[^\n]{0,80}"
_ERROR = re.compile(rb"rror(?:[ \t]{0,4}:(?!:)|\x1b|\n| [#c]?0|; | in | response)" + _REST)
# What decides a cause without the word "error". Each costs a pass, a long one less than a short.
_PHRASES = {
    phrase: re.compile(re.escape(phrase) + _REST)
    for phrase in (
        b"fatal",
        b"killed",
        b"exception:",
        b" not found",
        b"cannot find -l",
        b"undefined symbol",
        b"cannot open shared object",
        b"no space left on device",
        b"virtual memory exhausted",
        b"out of memory allocating",
        b"no kernel image is available",
        b"driver on your system",
    )
}
_BEFORE, _AFTER = 600, 1400  # the most bytes of one line that are kept, around the match
_NOTES_REACH = 8000  # bytes
_MOST_NOTES = 6
_BYTES_PER_MATCH = 16384  # bounds the work on a chunk that is nothing but errors
_FEWEST_MATCHES = 48
_WIDTHS = (24, 12)  # bytes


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
            self._errors.setdefault(line.translate(_SHAPE, delete=b"0123456789"), line)
        # Apart, so that no flood of warnings crowds out a plain error.
        self._keep_first_and_last([shape for shape in self._errors if b"error: " in shape])
        self._keep_first_and_last([shape for shape in self._errors if b"error: " not in shape])
        if not self._report and (start := chunk.find(_REPORT_START)) >= 0:
            self._report = chunk[max(start - 200, 0) : start + _REPORT]

    def _keep_first_and_last(self, shapes: list[bytes]) -> None:
        before, after = 0, sum(len(self._errors[shape]) for shape in shapes)
        for shape in shapes:
            size = len(self._errors[shape])
            after -= size
            if before >= _ERRORS and after >= _ERRORS:
                del self._errors[shape]
            before += size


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


def decisive_lines(chunk: bytes) -> list[bytes]:
    """The lines that may decide a cause, with their notes and frames, in order, without endings.

    A fast filter for the middle of a log that is too large to keep or to read with the rules.
    Of lines that say the same, only the first is kept. A very long line is cut around its match.
    """
    shape = chunk.translate(_SHAPE)
    spans: set[Span] = set()
    for position in _matches(shape):
        line = _line_at(shape, position)
        if line not in spans:
            spans.update((line, *_frame_above(shape, line), *_lines_below(shape, line)))
    return [chunk[start:end] for start, end in sorted(spans) if end > start]


def _matches(shape: bytes) -> Iterator[int]:
    most = max(len(shape) // _BYTES_PER_MATCH, _FEWEST_MATCHES)
    for pattern in (_ERROR, *(found for phrase, found in _PHRASES.items() if phrase in shape)):
        position = 0
        for text in _distinct(pattern.findall(shape), most):
            position = shape.find(text, position)
            yield position


def _distinct(texts: list[bytes], most: int) -> list[bytes]:
    """Where there are too many, those that start alike count as one, so that a rare one stays."""
    distinct = dict.fromkeys(texts)
    for width in _WIDTHS:
        if len(distinct) > most:
            distinct = dict.fromkeys([text[:width] for text in distinct])
    return list(distinct)[:most]


def _line_at(shape: bytes, position: int) -> Span:
    earliest, latest = max(position - _BEFORE, 0), min(position + _AFTER, len(shape))
    end = shape.find(b"\n", position, latest)
    return shape.rfind(b"\n", earliest, position) + 1 or earliest, latest if end < 0 else end


def _frame_above(shape: bytes, line: Span) -> list[Span]:
    frame = shape.rfind(b'  file "', max(line[0] - _BEFORE, 0), line[0])
    return [] if frame < 0 else [_line_at(shape, frame)]


def _lines_below(shape: bytes, line: Span) -> Iterator[Span]:
    """The rest of a message that ends in a colon, and the compiler's notes."""
    start, end = line
    if shape[start:end].rstrip().endswith(b":") and end + 2 < len(shape):
        yield _line_at(shape, end + 2)
    limit = end + _NOTES_REACH
    for _ in range(_MOST_NOTES):
        note = shape.find(b"note: ", end, limit)
        if note < 0 or any(shape.find(word, end, note) >= 0 for word in (b"error: ", b"warning: ")):
            return
        _, end = span = _line_at(shape, note)
        yield span
