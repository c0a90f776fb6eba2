"""Cutting a plan into shards of about equal cost, at the seams between shared layers."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError
from orchestrator.versions import parts

# Rough ratios. They are constants, since a measured cost would differ from host to host.
_LAYER_COSTS = (1, 2, 1, 0)  # as `layers` lists them
_JOB_COSTS = {"cuda": 6, "cpu": 4}


def parse_shard(text: str) -> tuple[int, int]:
    """`2/8` is (2, 8)."""
    written = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not written or not 1 <= int(written[1]) <= int(written[2]):
        raise InputError(f"--shard {text}: write I/N with I from 1 to N, as in 2/8.")
    return int(written[1]), int(written[2])


def shard(cells: Iterable[Cell], index: int, count: int) -> tuple[Cell, ...]:
    """Shard `index` of `count`, counted from 1."""
    filled = split(cells, count)
    return filled[index - 1] if index <= len(filled) else ()


def split(cells: Iterable[Cell], count: int) -> list[tuple[Cell, ...]]:
    """The shards that hold a cell; with too few cells, the rest are empty."""
    ordered = by_shared_layers(cells)
    shards: list[list[Cell]] = [[] for _ in range(min(count, len(ordered)))]
    # Each status is spread on its own, so that the work is even with --try-unsupported and without.
    for status in {cell.status for cell in ordered}:
        alike = [cell for cell in ordered if cell.status == status]
        for members, (start, end) in zip(shards, pairwise(_cuts(alike, count)), strict=False):
            members += alike[start:end]
    return [by_shared_layers(members) for members in shards if members]


def _cuts(cells: Sequence[Cell], count: int) -> list[int]:
    """Where each shard starts, and the end.

    A cut is charged its distance from an even share, plus the layers that both sides must build.
    """
    shared = [0, *(_shared_cost(*pair) for pair in pairwise(map(layers, cells))), 0]
    own = (
        _JOB_COSTS[cell.device] + sum(_LAYER_COSTS) - shared[at] for at, cell in enumerate(cells)
    )
    before = [0, *accumulate(own)]
    cuts = [0]
    for left in range(min(count, len(cells)), 1, -1):
        start = cuts[-1]
        spent = before[start] - shared[start]
        even = spent + (before[-1] - spent) / left
        charges = {}
        for end in range(start + 1, len(cells) - left + 2):
            charges[end] = abs(before[end] - even) + shared[end]
            if before[end] > even + sum(_LAYER_COSTS):
                break
        cuts.append(min(charges, key=charges.__getitem__))
    return [*cuts, len(cells)]


def _shared_cost(one: Sequence[object], other: Sequence[object]) -> int:
    cost = 0
    for mine, theirs, layer_cost in zip(one, other, _LAYER_COSTS, strict=True):
        if mine != theirs:
            break
        cost += layer_cost
    return cost


def layers(cell: Cell) -> tuple[object, object, object, object]:
    """What a cell installs, from the bottom up: toolkit, torch, Python, gcc."""
    return (
        (parts(cell.cuda), cell.base_image),
        (parts(cell.torch), cell.variant or ""),
        parts(cell.python),
        parts(cell.gcc),
    )


def by_shared_layers(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells, key=layers))
