"""Text to one YAML tree that keeps line numbers, with the parser's complaints in a user's words.

Every scalar stays text. PyYAML's loaders would turn 3.10 into 3.1, drop a duplicate key and expand
aliases without bound.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from orchestrator.config.model import MAX_CHARACTERS, MAX_DEPTH, MAX_VALUES
from orchestrator.config.problems import Problems, quoted, suggestion
from orchestrator.datafiles import TEXT_LOADER

TOO_DEEP = f"nested more than {MAX_DEPTH} deep; check the brackets"
_NULLS = ("", "~", "null", "Null", "NULL")
_PLAIN_TAGS = {
    None,
    "!",
    *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "map", "seq")),
}
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BEFORE_VALUE = re.compile(r"^[ \xa0-]*+(?:[\w.+-]++:[ \xa0]*)?", re.MULTILINE)
_TAB_INDENT = re.compile(r" *(?:- *)?\t[ \t]*")
_HARMLESS_TAB = re.compile(r"^ *\t[ \t]*(?=#|$)", re.MULTILINE)  # before a comment, or nothing
_HINTS = (
    (r"^```", "remove the Markdown fence around the YAML"),
    (r"^(<{7}|={7}|>{7})", "resolve the merge conflict"),
    (r"[:,\[-]\s*(>\s*[=\d]|!=)", 'put the range in quotes: ">=2.4,<2.8"'),
    (r"\$\{|\{(cuda|variant)\}", "put the value that holds { in quotes"),
    (r"[:,\[-]\s*[@`%*]", "put the value in quotes"),
    (r'"[^"]{0,200}\\', "use / in paths, or single quotes around a backslash"),
    (r"^[^#{\[:]*: [^#{\[:]*: ", "put a value that holds `: ` in quotes, and one key on a line"),
)
_USUAL_HINT = "check the indentation, quotes and brackets, and the space after each colon"


@dataclass(frozen=True, slots=True)
class Scalar:
    """A YAML scalar, as text."""

    line: int
    text: str
    plain: bool  # written without quotes

    @property
    def is_null(self) -> bool:
        return self.plain and self.text in _NULLS


@dataclass(frozen=True, slots=True)
class Sequence:
    """A YAML list."""

    line: int
    items: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Mapping:
    """A YAML mapping."""

    line: int
    pairs: dict[str, tuple[int, "Node"]]  # each value with its key's line


Node = Scalar | Sequence | Mapping


@dataclass(frozen=True, slots=True)
class _Anchor:
    node: Node
    values: int
    characters: int


def documents(events: Iterator[yaml.Event], problems: Problems) -> list[Node]:
    builder = _Builder(events, problems)
    return [builder.node(event, 1) for event in events if isinstance(event, yaml.NodeEvent)]


class _Builder:
    """An alias shares its anchor's node, and is charged what a copy would cost."""

    def __init__(self, events: Iterator[yaml.Event], problems: Problems) -> None:
        self._events = events
        self._problems = problems
        self._anchors: dict[str, _Anchor] = {}
        self._values = 0
        self._characters = 0

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line)
        if (tag := getattr(event, "tag", None)) not in _PLAIN_TAGS:
            self._problems.add(line, f"YAML reads {quoted(str(tag))} as a tag; put it in quotes")
        values, characters = self._values, self._characters
        node = self._written(event, line, depth)
        if event.anchor:
            cost = self._values - values, self._characters - characters
            self._anchors[event.anchor] = _Anchor(node, *cost)
        return node

    def _written(self, event: yaml.NodeEvent, line: int, depth: int) -> Node:
        if isinstance(event, yaml.ScalarEvent):
            self._charge(line, 1, len(event.value))
            return Scalar(line, event.value, plain=not event.style and event.tag is None)
        if depth > MAX_DEPTH:
            self._problems.stop(line, TOO_DEEP)
        self._charge(line, 1, 0)
        children = []
        for child in self._events:
            if not isinstance(child, yaml.NodeEvent):
                break
            children.append(self.node(child, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Sequence(line, tuple(children))
        return self._mapping(line, children)

    def _alias(self, name: str, line: int) -> Node:
        anchor = self._anchors.get(name)
        if anchor is None:
            fix = suggestion(name, self._anchors) if self._anchors else "define one, or quote it"
            self._problems.stop(line, f"no anchor {quoted(name)} ends above this alias; {fix}")
        self._charge(line, anchor.values, anchor.characters)
        return anchor.node

    def _mapping(self, line: int, children: list[Node]) -> Mapping:
        pairs: dict[str, tuple[int, Node]] = {}
        written: dict[str, int] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self._problems.add(key.line, "a key must be a word; quote text that has { or [")
            elif key.text == "<<" and key.plain:
                self._merge(value, into=pairs)
            elif key.text in written:
                self._problems.add(
                    key.line,
                    f"duplicate key {quoted(key.text)}, first on line {written[key.text]}; "
                    "join the two or remove one",
                )
            else:
                written[key.text] = key.line
                pairs[key.text] = key.line, value
        return Mapping(line, pairs)

    def _merge(self, value: Node, into: dict[str, tuple[int, Node]]) -> None:
        for merged in value.items if isinstance(value, Sequence) else (value,):
            if not isinstance(merged, Mapping):
                self._problems.add(merged.line, "`<<` merges mappings only; write `<<: *anchor`")
                continue
            for key, pair in merged.pairs.items():
                into.setdefault(key, pair)

    def _charge(self, line: int, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            self._problems.stop(
                line,
                f"over the limit of {MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters, with "
                "aliases expanded; use fewer aliases, and ranges in place of long lists",
            )


def parse(text: str, problems: Problems) -> Node:
    found = _read(_tidy(text, problems), problems)
    found = [node for node in found if not (isinstance(node, Scalar) and node.is_null)]
    if not found:
        problems.stop(1, "the file is empty; `torchmatrix init` writes one")
    if len(found) > 1:
        problems.add(found[1].line, "a second YAML document; remove the `---` above it")
    return found[0]


def _tidy(text: str, problems: Problems) -> str:
    """Undo what editors and web pages add: marks, CRs, no-break spaces, a final Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if control := _CONTROL.search(text):
        problems.stop(
            text.count("\n", 0, control.start()) + 1,
            f"control character U+{ord(control[0]):04X}; remove it, and save the file as UTF-8",
        )
    if "\xa0" in text:
        return _BEFORE_VALUE.sub(lambda start: start[0].replace("\xa0", " "), text)
    return text


def _read(text: str, problems: Problems, *, tabs_guessed: bool = False) -> list[Node]:
    try:
        return documents(yaml.parse(text, Loader=TEXT_LOADER), problems)
    except (ValueError, OverflowError):  # the scanner lets these out, with no position
        problems.stop(1, "not valid YAML: a \\ or % escape names no character; use single quotes")
    except yaml.MarkedYAMLError as error:
        if tabs_guessed:
            problems.raise_any()  # the guess may be all that is wrong now
        lines = text.split("\n")
        failed = _line_of(error.problem_mark, lines)
        if tabs_guessed or not _TAB_INDENT.match(lines[failed - 1]):
            problems.stop(failed, _explain(error, lines))
    if _HARMLESS_TAB.match(lines[failed - 1]):
        return _read(_HARMLESS_TAB.sub(lambda tab: tab[0].expandtabs(), text), problems)
    return _read(_without_tabs(lines, failed, problems), problems, tabs_guessed=True)


def _without_tabs(lines: list[str], first: int, problems: Problems) -> str:
    """Report each tab, and put spaces in its place so that the other problems are found too."""
    widths = (len(line) - len(line.lstrip(" ")) for line in lines if line.strip())
    width = min(next(filter(None, widths), 2), 8)
    mended = lines[: first - 1]
    for number, line in enumerate(lines[first - 1 :], first):
        if indent := _TAB_INDENT.match(line):
            if not _HARMLESS_TAB.match(line):
                problems.add(number, "a tab in the indentation; YAML takes only spaces there")
            line = indent[0].expandtabs(width) + line[indent.end() :]
        mended.append(line)
    return "\n".join(mended)


def _line_of(mark: yaml.Mark | None, lines: list[str]) -> int:
    return min(mark.line + 1, len(lines)) if mark else 1


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> str:
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may notice first
        return TOO_DEEP
    # The error's own text is not used whole: it may quote a line that holds a password.
    failed, began = _line_of(error.problem_mark, lines), _line_of(error.context_mark, lines)
    context = f" ({error.context} on line {began})" if error.context and began != failed else ""
    suspects = [lines[failed - 1][:1000], lines[began - 1][:1000] if context else ""]
    hints = (hint for line in suspects for sign, hint in _HINTS if re.search(sign, line))
    hint = next(hints, _USUAL_HINT)
    return f"not valid YAML: {error.problem}{context}; {hint}"
