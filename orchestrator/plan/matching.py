"""Many selectors against many cells, in time that is linear in each."""

from collections.abc import Sequence
from functools import cache

from orchestrator.config.model import Selector
from orchestrator.core.cell import Cell


def match(
    selectors: Sequence[Selector], cells: Sequence[Cell]
) -> tuple[list[bool], list[Selector]]:
    """Whether each cell is matched, and the selectors that match none.

    A bit stands for a selector. Each is tried once on each value, rather than on each cell.
    """
    ranges = [dict(selector.axes) for selector in selectors]

    @cache
    def accepting(axis: str, value: str) -> int:
        return sum(
            1 << bit
            for bit, by_axis in enumerate(ranges)
            if axis not in by_axis or any(allowed.holds(value) for allowed in by_axis[axis])
        )

    matched, used = [], 0
    for cell in cells:
        bits = accepting("torch", cell.torch) & accepting("cuda", cell.cuda)
        bits &= accepting("gcc", cell.gcc) & accepting("python", cell.python)
        matched.append(bool(bits))
        used |= bits
    return matched, [selector for bit, selector in enumerate(selectors) if not used >> bit & 1]
