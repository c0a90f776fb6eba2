"""The place for our table in someone's README: between two markers."""

import re

from orchestrator.core.decoding import wide_encoding_of

START = "<!-- torchmatrix:start -->"
END = "<!-- torchmatrix:end -->"

_MARKER = re.compile(r"[\ufeff ]{0,3}<!--\s*torchmatrix:(start|end)\s*-->\s*")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})(.*)")
_LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def with_table(document: bytes, table: str) -> bytes | None:
    """The document with another table, and not a byte else changed. None without the markers."""
    encoding = wide_encoding_of(document) or "utf_8"
    if encoding in ("utf_16", "utf_32"):  # these would write this machine's byte order
        encoding += "_le" if document.startswith(b"\xff") else "_be"
    lines = _LINES.findall(document.decode(encoding, "surrogateescape"))
    if not (found := _markers(lines)):
        return None
    start, end = found
    newline = lines[start][len(lines[start].rstrip("\r\n")) :]
    lines[start + 1 : end] = [f"\n{table.strip()}\n\n".replace("\n", newline)]
    return "".join(lines).encode(encoding, "surrogateescape")


def _markers(lines: list[str]) -> tuple[int, int] | None:
    found = []
    fence = None  # markers shown as an example in a code block are not the place
    for number, text in enumerate(lines):
        if opened := _FENCE.match(text):
            if fence is None:
                fence = opened[1]
            elif opened[1].startswith(fence) and not opened[2].strip():
                fence = None
        elif fence is None and (marker := _MARKER.fullmatch(text)):
            found.append((marker[1], number))
    return (found[0][1], found[1][1]) if [name for name, _ in found] == ["start", "end"] else None
