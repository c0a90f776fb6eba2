"""YAML events to a tree that keeps line numbers and leaves every scalar as text.

PyYAML's loaders would turn 3.10 into 3.1, drop a duplicate key and expand aliases without bound.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from orchestrator.config.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_VALUES
from orchestrator.config.problems import Problems, quoted, suggestion

TOO_DEEP = f"nested more than {MAX_DEPTH} deep; check the brackets"
_NULLS = ("", "~", "null", "Null", "NULL")
_PLAIN_TAGS = {
    None,
    "!",
    *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "map", "seq")),
}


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
