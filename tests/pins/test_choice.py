import pytest

from orchestrator.pins.choice import NothingToPin, newest_working
from tests.search.world import grid, result

CELLS = grid()[:3]


def test_the_newest_cell_where_every_target_worked():
    results = [result(cell, "pass") for cell in CELLS]
    results += [result(cell, "pass", target="other") for cell in CELLS[:2]]
    assert newest_working(CELLS, results, ["op", "other"], "pass") == CELLS[1]


def test_a_cell_that_was_only_built_needs_asking_for():
    results = [result(CELLS[0], "built")]
    with pytest.raises(NothingToPin, match="`--accept built` pins"):
        newest_working(CELLS, results, ["op"], "pass")
    assert newest_working(CELLS, results, ["op"], "built") == CELLS[0]
