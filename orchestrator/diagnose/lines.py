"""A log as people paste it, turned back into the lines that the tools printed."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "other"]

# Longer lines are read in overlapping pieces, which bounds the work of every regex.
_LONGEST = 1500
_OVERLAP = 400

_ESCAPE = re.compile(
    r"""\b[A-Z]:\\[^\s"']{0,300}|\\\\|\\(?:n(?!vcc)|[rt"']|u[0-9a-fA-F]{4}|xe2\\x80\\x9[89])"""
)
_ESCAPED = {"n": "\n", "r": "\n", "t": " ", '"': '"', "'": "'", "x": "'"}
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-z]{2,6}|#\d{1,5}|#x[0-9a-fA-F]{1,4});")
_DECORATION = re.compile(
    r"(?:\x1b|\\x1b|\\033|\^\[|[\ufffd←␛])\[[0-9;?]{0,30}[A-Za-z]"
    r"|\x1b\]8;[^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)"
    r"|\[\d[0-9;]{0,20}m(?:\[K)?|\[m\[K"
    r"|</?(?:b|i|em|strong|code|pre|font|span|div)(?: [^<>\n]{0,200})?>|\*\*(?!\*)(?<!\*\*\*)"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\ufeff\ud800-\udfff]"
)
_BREAK = re.compile(
    r"<br ?/?>| ~{0,80}\^{1,200}~{0,200} (?=\S)|(?<=\)) (?=[A-Z]\w{0,40}Error: )"
    r"| (?=Traceback \(most recent|File [\"“][^\n\"”]{1,300}[\"”], line \d|nvcc fatal"
    r"|[A-Z][A-Za-z]{2,40}Warning: |WARNING: |(?<!: )RuntimeError: "
    r"|(?:gcc|[gc]\+\+|cc1plus): (?:fatal |internal compiler )?error: "
    r"|[^\s:]{1,300}(?::\d{1,7}:\d{1,5}|\(\d{1,7}\)): (?:fatal error|error|warning|note)\b)"
)
_RAISED = re.compile(r" (?=[A-Za-z_.]{0,60}(?:Error|Exception)(?::|$))")
_PREFIX = re.compile(
    r"(?:[\s>│|╰─×]+|\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[.,\d]*Z?\]?|\[?\d\d:\d\d:\d\d[.\d]*\]?"
    r"|#\d+ \d+\.\d+ |\d+\.\d+ |\[rank\d+\]:|##\[\w+\]|E {3}){0,8}"
)
_QUOTES = re.compile('â€[˜™œ]?|[‘’“”"`´â«»]|\ufffd+')
_SEVERITY = re.compile(
    # A tool marks its warnings; the bare word is the reporter's.
    r"(?P<warning>warning ?(?:[]:：(]|[#C]\d|$)|^\W{0,4}(?:\w{0,40}warning|warn|note)\b"
    r"|(?-i:\bWARN(?:ING)?\b|\bnote:)|warnings\.warn|\bwarn ?[]:(]|\bwarning +libmamba"
    r"|警告|^W: |\] ?W |: W )"
    r"|(?P<error>(?<![-/_=])(?<!-W)(?<!::)error\b(?![-./_=]\w)|exception:|\bfatal\b"
    r"|\bcritical\b|^E: |what\(\):|错误)",
    re.IGNORECASE,
)
_ECHOED_SOURCE = re.compile(r"(?:-*> *)?(?:\d+ +)?(?:raise|except|assert|print|throw|\|)[ (]")
_UNFINISHED = re.compile(r"[\w.]*(?:Error|Exception)(?:: .*)?:$")


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a log."""

    number: int
    text: str
    plain: str  # with every kind of quotation mark as '
    severity: Severity


class Log:
    """A log as lines, cleaned for the rules to read."""

    def __init__(self, text: str) -> None:
        self.lines = tuple(map(_line, range(len(text) + 1), _joined(_split(_undecorated(text)))))
        self._folded = [line.plain.lower() for line in self.lines]
        self._whole = "\n".join(self._folded)

    def containing(self, phrase: str) -> list[Line]:
        """The lines that hold a lower-case phrase, in any letter case."""
        if phrase not in self._whole:
            return []
        return [line for line, text in zip(self.lines, self._folded, strict=True) if phrase in text]

    def before(self, line: Line, count: int) -> tuple[Line, ...]:
        """Nearest first."""
        return self.lines[max(line.number - count, 0) : line.number][::-1]

    def after(self, line: Line, count: int) -> tuple[Line, ...]:
        return self.lines[line.number + 1 : line.number + 1 + count]


def _undecorated(text: str) -> str:
    text = _ESCAPE.sub(_unescape, text.replace("\0", ""))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0].replace("&amp;", "&")), text)
    return _DECORATION.sub("", text).replace("\xa0", " ")


def _unescape(escape: re.Match[str]) -> str:
    first, kind = escape[0][0], escape[0][1]
    if first != "\\" or kind == "\\":
        return escape[0]
    return chr(int(escape[0][2:], 16)) if kind == "u" else _ESCAPED[kind]


def _split(text: str) -> Iterator[str]:
    for written in _BREAK.sub("\n", text).splitlines():
        flattened = written.startswith(("File ", "Traceback ("))
        for line in _RAISED.split(written, maxsplit=1) if flattened else (written,):
            line = _PREFIX.sub("", line, count=1).rstrip()
            if len(line) > _LONGEST:
                starts = range(0, len(line) - _OVERLAP, _LONGEST - _OVERLAP)
                yield from (line[start : start + _LONGEST] for start in starts)
            elif line:
                yield line


def _joined(lines: Iterator[str]) -> Iterator[str]:
    """An exception whose message goes on below a colon, as one line. Repeats are dropped."""
    held = ""
    for line in lines:
        if len(held) < _OVERLAP and _UNFINISHED.match(held) and not line.startswith("Traceback"):
            held = f"{held} {line}"
        elif line != held:
            if held:
                yield held
            held = line
    if held:
        yield held


def _line(number: int, text: str) -> Line:
    first = None if _ECHOED_SOURCE.match(text) else _SEVERITY.search(text)
    severity: Severity = "other" if first is None else "error" if first["error"] else "warning"
    return Line(number, text, _QUOTES.sub("'", text), severity)
