"""A log of any size and encoding, cut down to its start, its end and the errors between."""

import codecs
import io
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import IO

from orchestrator.config.decoding import BYTE_ORDER_MARKS
from orchestrator.diagnose.scan import SHAPE, decisive_lines

_CHUNK = 1 << 20
_HEAD = 96 << 10
_TAIL = 160 << 10
_MIDDLE = 128 << 10  # for plain errors, and as much again for the rest
_OVERLAP = 16 << 10  # so that an error at the end of a chunk keeps its notes
_REPORT_START, _REPORT = b"CUDA used to build PyTorch", 4096  # collect_env's versions


def shortened(text: str) -> str:
    if len(text) <= _HEAD + _TAIL:
        return text
    return read_excerpt(io.BytesIO(text.encode(errors="replace")))


def read_excerpt(stream: IO[bytes]) -> str:
    """The whole text when it is short. Memory use does not grow with the log."""
    head, window, middle = b"", b"", _Middle()
    for chunk in _utf8_chunks(stream):
        room = _HEAD - len(head)
        head, window = head + chunk[:room], window + chunk[room:]
        if len(window) > _TAIL + _OVERLAP:
            before = b"" if middle.used else head[-_OVERLAP:]
            middle.add(before + window[: _OVERLAP - _TAIL])
            window = window[-_TAIL:]
    pieces = [head, *middle.lines.values(), window] if middle.used else [head + window]
    return b"\n".join(pieces).decode(errors="replace")


class _Middle:
    def __init__(self) -> None:
        self.used = False
        self.lines: dict[bytes, bytes] = {}  # by shape
        self._spent: Counter[bool] = Counter()

    def add(self, chunk: bytes) -> None:
        self.used = True
        for line in decisive_lines(chunk):
            shape = line.translate(SHAPE, delete=b"0123456789")
            is_error = b"error: " in shape
            if shape not in self.lines and self._spent[is_error] < _MIDDLE:
                self.lines[shape] = line
                self._spent[is_error] += len(line)
        if (start := chunk.find(_REPORT_START)) >= 0:
            self.lines.setdefault(_REPORT_START, chunk[max(start - 200, 0) : start + _REPORT])


def _utf8_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Any encoding that keeps ASCII as it is passes through, since the rules read only that."""
    chunks = iter(lambda: stream.read(_CHUNK), b"")
    first = next(chunks, b"")
    encoding = _wide_encoding(first[:4096])
    if encoding is None:
        return chain([first], chunks)
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    return (decoder.decode(chunk).encode(errors="replace") for chunk in chain([first], chunks))


def _wide_encoding(start: bytes) -> str | None:
    for bom, encoding in BYTE_ORDER_MARKS:
        if start.startswith(bom):
            return encoding
    mostly_zero = tuple(start[offset::4].count(0) * 8 > len(start) for offset in range(4))
    by_zeros: dict[tuple[bool, ...], str] = {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }
    return by_zeros.get(mostly_zero)
