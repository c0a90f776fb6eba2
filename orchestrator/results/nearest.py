"""For each failure, the closest cell where the same target worked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from orchestrator.core.cell import AXES
from orchestrator.results.model import Result
from orchestrator.versions import parts

Point = tuple[int, ...]  # on each axis, a version's place among those in the results
_CPU = -1


def with_nearest(results: Iterable[Result]) -> tuple[Result, ...]:
    """Set `nearest` on each `fail`, and clear it elsewhere.

    A `pass` beats a `built`; then come the fewest axes changed, the fewest steps along them, and
    the newer cell. Someone on a GPU is sent to a cpu cell only when no CUDA cell worked.
    """
    results = tuple(results)
    points = _points(results)
    working: dict[tuple[str, bool, str], dict[Point, str]] = defaultdict(dict)
    for result, point in zip(results, points, strict=True):
        if result.works("built"):
            working[result.target, result.cuda == "cpu", result.verdict][point] = result.cell
    groups = {key: _Cells(cells) for key, cells in working.items()}

    def nearest(result: Result, point: Point) -> str | None:
        if result.verdict != "fail":
            return None
        cpu = result.cuda == "cpu"
        keys = ((result.target, kind, v) for kind in (cpu, not cpu) for v in ("pass", "built"))
        return next((groups[key].closest(point) for key in keys if key in groups), None)

    return tuple(
        result if result.nearest == cell else replace(result, nearest=cell)
        for result, cell in zip(results, map(nearest, results, points), strict=True)
    )


def _points(results: Sequence[Result]) -> list[Point]:
    columns = []
    for axis in AXES:
        values = [getattr(result, axis) for result in results]
        ordered = sorted(set(values) - {"cpu"}, key=lambda version: (parts(version), version))
        places = {version: place for place, version in enumerate(ordered)}
        columns.append([places.get(value, _CPU) for value in values])
    return list(zip(*columns, strict=True))


class _Cells:
    """Working cells, indexed by what they share, so that a search sees only close ones."""

    def __init__(self, cells: dict[Point, str]) -> None:
        self._cells = cells
        self._indexes: dict[tuple[int, ...], dict[Point, list[Point]]] = {}

    def closest(self, point: Point) -> str:
        candidates: list[Point] = []
        for shared in range(len(AXES), -1, -1):
            for axes in combinations(range(len(AXES)), shared):
                candidates += self._index(axes).get(tuple(point[axis] for axis in axes), ())
            if candidates:
                break
        return self._cells[max(candidates, key=lambda other: (-_steps(point, other), other))]

    def _index(self, axes: tuple[int, ...]) -> dict[Point, list[Point]]:
        if axes not in self._indexes:
            index = self._indexes[axes] = defaultdict(list)
            for point in self._cells:
                index[tuple(point[axis] for axis in axes)].append(point)
        return self._indexes[axes]


def _steps(one: Point, other: Point) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))
