"""From a matrix and the facts to cells, each with a status."""

from collections.abc import Sequence
from itertools import product
from math import prod

from orchestrator.config.model import MAX_CELLS, Axes, Matrix
from orchestrator.core.cell import AXES, Cell
from orchestrator.core.errors import InputError
from orchestrator.facts.model import Facts
from orchestrator.plan.image_cells import image_cell
from orchestrator.plan.matching import match
from orchestrator.plan.model import Plan
from orchestrator.plan.remedies import Planner
from orchestrator.plan.values import Spelt, spell_out
from orchestrator.plan.warnings import about_targets, about_values, matches_nothing

Block = list[list[str]]  # a cross product: the values of each axis


def make_plan(matrix: Matrix, facts: Facts, found_capability: str | None = None) -> Plan:
    """`found_capability` only sets `arch`: the cells and statuses are the same on any machine."""
    written = ([matrix.axes] if matrix.axes else []) + list(matrix.include)
    said = dict.fromkeys(
        (axis, value) for axes in written for axis in AXES for value in getattr(axes, axis)
    )
    spelt = {(axis, value): spell_out(axis, value, matrix.sources, facts) for axis, value in said}
    blocks = [_block(axes, spelt) for axes in written]
    _refuse_too_many(blocks, matrix)
    planner = Planner(matrix, facts, found_capability)
    first_include = len(written) - len(matrix.include)
    crossed = _cells(blocks[:first_include], planner)
    excluded, idle_excludes = match(matrix.exclude, crossed)
    kept = [cell for cell, is_excluded in zip(crossed, excluded, strict=True) if not is_excluded]
    images = [image_cell(name, matrix, found_capability) for name in matrix.images]
    cells = _distinct(kept + _cells(blocks[first_include:], planner) + images)
    warnings = (
        *(warning for axes in written for warning in about_values(axes, spelt, facts)),
        *(matches_nothing("this exclude", selector) for selector in idle_excludes),
        *about_targets(matrix, cells),
    )
    return Plan(cells, tuple(dict.fromkeys(warnings)))


def _block(axes: Axes, spelt: Spelt) -> Block:
    return [
        list(dict.fromkeys(value for said in getattr(axes, axis) for value in spelt[axis, said]))
        for axis in AXES
    ]


def _refuse_too_many(blocks: Sequence[Block], matrix: Matrix) -> None:
    count = sum(prod(map(len, block)) for block in blocks)
    if count > MAX_CELLS:
        raise InputError(
            f"{matrix.file.name}: the matrix has {count:,} cells before `exclude`, and the limit "
            f"is {MAX_CELLS:,}. Shorten an axis, or split the matrix into several files."
        )


def _cells(blocks: Sequence[Block], planner: Planner) -> list[Cell]:
    return [planner.cell(*values) for block in blocks for values in product(*block)]


def _distinct(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    by_id: dict[str, Cell] = {}
    for cell in cells:
        name = cell.id
        # 1.12.1+cu113 is impossible with CUDA 11.6, and 1.12.1+cu116 makes a real cell of that id.
        if name not in by_id or by_id[name].status == "impossible":
            by_id[name] = cell
    return tuple(by_id.values())
