"""The rows of the job matrices in a GitHub Actions workflow."""

import re
from collections.abc import Iterator
from itertools import islice, product
from pathlib import PurePosixPath

import yaml

from orchestrator.config.spelling import clean_axis
from orchestrator.survey.mentions import Mention, spelt
from orchestrator.survey.repo import Place, Repo

_MOST_ITEMS = 50
_MOST_ROWS = 2000
_OTHER_SYSTEM = re.compile(r"windows|macos|osx|win(?:32|64)", re.IGNORECASE)

Row = tuple[Mention, ...]


def matrix_rows(repo: Repo, file: PurePosixPath) -> Iterator[Row]:
    try:
        # Nodes keep their lines, leave 3.10 a string, and do not expand aliases.
        root = yaml.compose(repo.read(file).expandtabs(), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        repo.malformed.add(file)
        return
    for job in islice(_pairs(_pairs(root).get("jobs")).values(), _MOST_ITEMS):
        matrix = _pairs(_pairs(_pairs(job).get("strategy")).get("matrix"))
        excluded = [
            _values(row)
            for item in _items(matrix.get("exclude"))
            if _applies_on_linux(item, matrix) and (row := _row("", item, file))
        ]
        axes = [
            options
            for key, node in matrix.items()
            if key not in ("include", "exclude")
            and (options := [row for item in _items(node) if (row := _row(key, item, file))])
        ]
        for picks in islice(product(*axes), _MOST_ROWS):
            row = tuple(mention for pick in picks for mention in pick)
            if row and not any(values <= _values(row) for values in excluded):
                yield row
        for item in _items(matrix.get("include")):
            if not any(map(_is_elsewhere, _pairs(item).values())) and (row := _row("", item, file)):
                yield row


def _applies_on_linux(exclusion: yaml.Node, matrix: dict[str, yaml.Node]) -> bool:
    """One that also names a key of another kind, such as os, leaves that key's other values."""
    return all(
        _is_elsewhere(option) or option.value == value.value
        for key, value in _pairs(exclusion).items()
        if not clean_axis(key)
        for option in _items(matrix.get(key))
    ) and not any(map(_is_elsewhere, _pairs(exclusion).values()))


def _is_elsewhere(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and bool(_OTHER_SYSTEM.match(node.value))


def _row(key: str, node: yaml.Node, file: PurePosixPath) -> Row:
    """One value of the key, or a mapping that sets several axes at once."""
    return tuple(
        mention
        for name, value in (_pairs(node) or {key: node}).items()
        if isinstance(value, yaml.ScalarNode) and (axis := clean_axis(name))
        for mention in spelt(axis, value.value, Place(file, value.start_mark.line + 1))
        if not mention.is_range
    )


def _values(row: Row) -> set[tuple[str, str]]:
    return {(mention.axis, mention.value) for mention in row}


def _pairs(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value[:_MOST_ITEMS] if isinstance(node, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value[:_MOST_ITEMS] if isinstance(node, yaml.SequenceNode) else []
