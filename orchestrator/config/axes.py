"""The `matrix` section, and the partial matches that other sections share with it."""

import math
from functools import partial
from itertools import pairwise

from orchestrator.config import forms, keys
from orchestrator.config.entry import Entry
from orchestrator.config.model import MAX_CELLS, Axes, Selector
from orchestrator.config.spelling import clean_version
from orchestrator.config.syntax import Scalar
from orchestrator.core.cell import AXES
from orchestrator.versions import Range, parse_range


def read_matrix(entry: Entry) -> tuple[Axes | None, tuple[Selector, ...], tuple[Axes, ...]]:
    """The cross product, what is excluded from it, and what is included after that."""
    section = entry.section(keys.MATRIX)
    exclude = tuple(_exclusion(item) for item in section["exclude"].items())
    included = [_filled(item) for item in section["include"].items()]
    others = included or section["image"].given
    crossed = not others or any(section[axis].given for axis in AXES)
    cells = sum(map(_size, [section, *included] if crossed else included))
    if cells > MAX_CELLS:
        entry.complain(
            f"{cells:,} cells are over the limit of {MAX_CELLS:,}; "
            "shorten an axis, or split the file"
        )
        return None, exclude, ()
    return _axes(section) if crossed else None, exclude, tuple(map(_axes, included))


def read_images(entry: Entry) -> tuple[str, ...]:
    """`matrix.image`. What else is wrong with the section is for `read_matrix` to say."""
    images = entry.pairs().get("image") if entry.is_mapping else None
    return images.values(forms.own_image, may_be_empty=False) if images else ()


def read_selector(section: dict[str, Entry], where: str) -> Selector:
    versions = {axis: list(_versions(section[axis], axis)) for axis in AXES}
    ranges = {axis: _ranges(section[axis], versions[axis]) for axis in AXES}
    if cuda := _variant_range(section["torch"], versions["torch"]):
        narrowed = tuple(Range(written.bounds + cuda.bounds) for written in ranges["cuda"])
        ranges["cuda"] = narrowed or (cuda,)
    return Selector(tuple((axis, ranges[axis]) for axis in AXES if ranges[axis]), where)


def _axes(section: dict[str, Entry]) -> Axes:
    found = {axis: _versions(section[axis], axis) for axis in AXES}
    torch, cuda, gcc, python = (tuple(found[axis]) or ("auto",) for axis in AXES)
    origins = {(axis, value): where for axis in AXES for value, where in found[axis].items()}
    return Axes(torch, cuda, gcc, python, origins)


def _size(section: dict[str, Entry]) -> int:
    return math.prod(section[axis].length for axis in AXES)


def _filled(item: Entry) -> dict[str, Entry]:
    if item.blank:
        item.complain("an item is empty; write one like {torch: 2.4.1, gcc: 13}, or remove it")
    return item.section(keys.AXES)


def _exclusion(item: Entry) -> Selector:
    if item.is_mapping and not item.pairs():
        item.complain("{} would exclude every cell; name an axis, like {gcc: 13}")
    return read_selector(_filled(item), item.where)


def _versions(entry: Entry, axis: str) -> dict[str, str]:
    """Each distinct version, with the place where it was first written."""
    items = entry.items(may_be_empty=False)
    for before, item in pairwise(items):
        if _split_at_comma(before, item):
            item.complain('the comma splits this range in two; put it in quotes: ">=2.4,<2.8"')
    clean = partial(clean_version, axis)
    found: dict[str, str] = {}
    for item in items:
        if version := item.value(clean):
            found.setdefault(version, item.where)
    return found


def _split_at_comma(before: Entry, item: Entry) -> bool:
    """YAML reads `[torch>=2.4,<2.8]` as two values, which together take in every version."""
    first, second = before.node, item.node
    return (
        isinstance(first, Scalar)
        and isinstance(second, Scalar)
        and first.plain
        and second.plain
        and first.line == second.line
        and ">" in first.text
        and second.text.startswith("<")
    )


def _ranges(entry: Entry, versions: list[str]) -> tuple[Range, ...]:
    for word in ("auto", "latest"):
        if word in versions:
            entry.complain(f"`{word}` is resolved before matching; write a version or a range")
    return tuple(parse_range(version.partition("+")[0]) for version in versions)


def _variant_range(entry: Entry, torches: list[str]) -> Range | None:
    """A cell's torch has no variant, so `+cu118` is matched against its cuda."""
    variant, *others = {torch.partition("+")[2] for torch in torches} or {""}
    if others:
        entry.complain("these versions differ in their +variant; write an entry for each")
    return parse_range(clean_version("cuda", variant)) if variant else None
