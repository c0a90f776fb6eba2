"""A place in the file, read as the shape that is expected there.

Reading never raises for a bad value. It records the problem and gives nothing, so that one pass
finds every problem.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TypeVar

from orchestrator.config.keys import home_of
from orchestrator.config.problems import Problems, named, quoted, suggestion
from orchestrator.config.spelling import clean_axis
from orchestrator.config.syntax import Mapping, Node, Scalar, Sequence
from orchestrator.core.cell import AXES

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Entry:
    """One value of the YAML file, with its key and line, ready to be checked."""

    node: Node | None  # None: the key is not in the file
    name: str  # targets.roi.env
    line: int
    problems: Problems

    @property
    def given(self) -> bool:
        return self.node is not None

    @property
    def blank(self) -> bool:
        return self.node is None or (isinstance(self.node, Scalar) and self.node.is_null)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, Mapping)

    @property
    def length(self) -> int:
        return len(self.node.items) if isinstance(self.node, Sequence) else 1

    @property
    def where(self) -> str:
        return self.problems.where(self.line)

    def complain(self, message: str) -> None:
        self.problems.add(self.line, f"{self.name}: {message}" if self.name else message)

    def value(self, clean: Callable[[str], T], *, may_be_blank: bool = False) -> T | None:
        """One scalar, through a function that raises ValueError with the cause and the fix."""
        if self.node is None:
            return None
        if not isinstance(self.node, Scalar):
            self.complain(f"takes one value, not {self._found()}; quote text that has {{ [ or `: `")
        elif self.blank and not may_be_blank:
            self.complain("has no value; give one, or remove it")
        else:
            try:
                return clean(self.node.text)
            except ValueError as error:
                self.complain(str(error))
        return None

    def items(self, *, may_be_empty: bool = True) -> list["Entry"]:
        """A list's items. Anything else is a list of one."""
        if not isinstance(self.node, Sequence):
            return [] if self.node is None or (self.blank and may_be_empty) else [self]
        if not self.node.items and not may_be_empty:
            self.complain("is an empty list; give a value, or remove the key")
        return [Entry(item, self.name, item.line, self.problems) for item in self.node.items]

    def values(self, clean: Callable[[str], T], *, may_be_empty: bool = True) -> tuple[T, ...]:
        """A list of scalars, without repeats."""
        cleaned = (item.value(clean) for item in self.items(may_be_empty=may_be_empty))
        return tuple(dict.fromkeys(value for value in cleaned if value is not None))

    def pairs(self) -> dict[str, "Entry"]:
        """A mapping whose keys the user chooses."""
        if isinstance(self.node, Mapping):
            return {key: self._child(key, *pair) for key, pair in self.node.pairs.items()}
        if not self.blank:
            fix = "write each on an indented line, with a space after the colon"
            self.complain(f"expected `key: value` pairs, found {self._found()}; {fix}")
        return {}

    def section(self, keys: Collection[str], *, ignoring: str | None = None) -> dict[str, "Entry"]:
        """A mapping with these keys. Each is in the result, `given` or not."""
        has_axes = all(axis in keys for axis in AXES)
        found: dict[str, Entry] = {}
        for written, entry in self.pairs().items():
            key = (clean_axis(written) or written) if has_axes else written
            if key not in keys:
                if not (ignoring and written.startswith(ignoring)):
                    self._unknown(written, entry.line, keys)
            elif key in found:
                entry.complain(f"duplicate of `{key}` on line {found[key].line}; join the two")
            else:
                found[key] = entry
        return {key: found.get(key) or self._child(key, self.line, None) for key in keys}

    def _child(self, key: str, line: int, node: Node | None) -> "Entry":
        name = f"{self.name}.{named(key)}" if self.name else named(key)
        return Entry(node, name, line, self.problems)

    def _unknown(self, key: str, line: int, keys: Collection[str]) -> None:
        if key.partition(":")[0] in keys:
            fix = "put a space after the colon"
        elif "when" in keys and clean_axis(key):
            fix = "put it in `when: {...}`"
        elif home := home_of(clean_axis(key) or key):
            fix = f"put it {home}"
        elif key.startswith(("<", "!=")):
            fix = 'put a range that has a comma in quotes: ">=2.4,<2.8"'
        else:
            fix = suggestion(key, keys)
        Entry(None, self.name, line, self.problems).complain(f"unknown key {quoted(key)}; {fix}")

    def _found(self) -> str:
        if isinstance(self.node, Scalar):
            return quoted(self.node.text)
        return "a mapping" if self.is_mapping else "a list"
