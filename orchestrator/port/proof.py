"""Holding the ported target against the unpatched one, in a cell where that still works."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from orchestrator.config.model import SmokeFile, Target
from orchestrator.core.cell import Cell
from orchestrator.port.rewriter import Change
from orchestrator.port.workbench import NotMeasured, Workbench
from orchestrator.results.model import Result
from orchestrator.versions import parts

_MOST_CELLS = 2
# Relative to a tensor's largest value. Two releases of torch add in different orders.
_TOLERANCES = {"torch.float16": 1e-2, "torch.bfloat16": 5e-2}
_TOLERANCE = 1e-4
_NOISE = 1e-3  # a tensor that is this much smaller than the largest may be all rounding


@dataclass(frozen=True)
class Comparison:
    """What the old cell showed."""

    summary: str
    cell: str | None = None
    same: bool | None = None  # None: the numbers were not compared
    error: float | None = None  # the largest relative difference
    patched: Result | None = None  # the patched target, in the old cell


def trained_on(result: Result) -> list[str]:
    """The GPU first."""
    checks = (result.checks.get(device, {}).get("train") for device in ("cuda", "cpu"))
    pairs = zip(("cuda", "cpu"), checks, strict=True)
    return [device for device, check in pairs if check and check.status == "pass"]


def likely_old_cells(cells: Iterable[Cell], changes: Sequence[Change], device: str) -> list[Cell]:
    """Those that need the least of the patch; then the cheaper, and the newer."""

    def rank(cell: Cell) -> tuple[object, ...]:
        needed = sum(change.rule.when.matches(cell) for change in changes)
        return needed, cell.device != device, [-number for number in parts(cell.torch)]

    sure = [change.rule.when for change in changes if change.always_compiled]
    possible = (cell for cell in cells if not any(when.matches(cell) for when in sure))
    return sorted(possible, key=rank)[:_MOST_CELLS]


def compare(
    bench: Workbench, old_cells: Sequence[Cell], old: Target, cell: Cell, new: Target
) -> Comparison:
    tried = []
    for each in old_cells:
        before = bench.run(each, old, ported_needs=False).result
        if before.works("built"):
            found = _numbers(bench, each, old, cell, new, before)
            return replace(found, cell=each.id, patched=bench.run(each, new).result)
        tried.append(f"{each.id} ({before.cause or before.summary})")
    return Comparison(f"the unpatched code does not work in {' or '.join(tried)}")


def _numbers(
    bench: Workbench, old_cell: Cell, old: Target, cell: Cell, new: Target, before: Result
) -> Comparison:
    after = bench.run(cell, new).result
    devices = [device for device in trained_on(after) if device in trained_on(before)]
    if not devices:
        return Comparison("the two cells did not both train on one device")
    if not isinstance(bench.source(cell, new).target.smoke, SmokeFile):
        return Comparison("only a smoke file has numbers to compare")
    try:
        first = bench.measure(old_cell, old, devices[0], None, ported_needs=False)
        second = bench.measure(cell, new, devices[0], first)
        return judge_numbers(*(json.loads(each)["results"] for each in (first, second)))
    except NotMeasured as reason:
        return Comparison(str(reason))
    except (ValueError, KeyError, TypeError, AttributeError):  # the target's code can write there
        return Comparison("a cell's numbers could not be read")


def judge_numbers(expected: Mapping[str, Any], actual: Mapping[str, Any]) -> Comparison:
    shapes = [{name: each["shape"] for name, each in side.items()} for side in (expected, actual)]
    if odd := [
        name for name in shapes[0] | shapes[1] if shapes[0].get(name) != shapes[1].get(name)
    ]:
        was, now = (side.get(odd[0], "absent") for side in shapes)
        return Comparison(f"{odd[0]} was {was} in shape, and is {now}", same=False)
    sizes = {name: max(map(abs, _finite(each)), default=0.0) for name, each in expected.items()}
    if not any(any(each["values"]) for side in (expected, actual) for each in side.values()):
        return Comparison("every value is zero, so a match would show nothing")
    floor = _NOISE * max(sizes.values()) or 1.0
    errors = {
        name: _gap(each["values"], actual[name]["values"]) / max(sizes[name], floor)
        for name, each in expected.items()
    }
    worst = max(errors, key=errors.__getitem__)
    allowed = max(_TOLERANCES.get(each["dtype"], _TOLERANCE) for each in expected.values())
    error = errors[worst] if math.isfinite(errors[worst]) else None
    if errors[worst] > allowed:
        return Comparison(f"{worst} differs by {errors[worst]:.2g} of its size", None, False, error)
    what = "outputs and gradients" if any("gradient" in name for name in errors) else "outputs"
    return Comparison(f"the same {what} (relative error {errors[worst]:.1g})", None, True, error)


def _finite(tensor: Mapping[str, Any]) -> Iterable[float]:
    return filter(math.isfinite, tensor["values"])


def _gap(expected: Sequence[float], actual: Sequence[float]) -> float:
    pairs = zip(expected, actual, strict=True)
    gaps = (abs(a - b) for a, b in pairs if a != b and not (math.isnan(a) and math.isnan(b)))
    return max((math.inf if math.isnan(gap) else gap for gap in gaps), default=0.0)
