"""Made-up plans, and targets that fail in them by rule."""

from itertools import product

from orchestrator.core.cell import Cell
from orchestrator.facts.api_breaks import ApiBreak
from orchestrator.results.model import Result
from orchestrator.search.newest import find_newest
from orchestrator.versions import parts

TORCHES = [f"2.{minor}.0" for minor in range(17)]
BREAKS = [ApiBreak("OLD_API", "2.6", None, "NEW_API", None, ("c++",), "report", ("OLD_API",))]
NAMED = "error: 'OLD_API' was not declared in this scope"


def grid(torch=TORCHES, cuda=("12.6",), gcc=("12",), python=("3.11",)):
    return [Cell(*values) for values in product(torch, cuda, gcc, python)]


def result(cell, verdict, cause=None, target="op", **more):
    axes = cell.torch, cell.cuda, cell.gcc, cell.python
    return Result(cell.id, *axes, target, verdict, cause=cause, **more)


def minor(cell):
    return parts(cell.torch)[1]


def failing(cause_in, evidence=None):
    """A target that fails wherever `cause_in(cell)` gives a cause."""

    def try_cell(cell):
        cause = cause_in(cell)
        return [result(cell, "fail", cause, evidence=evidence) if cause else result(cell, "pass")]

    return try_cell


def removed_in(first_bad, evidence=NAMED):
    return failing(lambda cell: minor(cell) >= first_bad and "torch-api-removed", evidence)


def search(cells, try_cell, accept="pass", **options):
    return find_newest(cells, try_cell, accept, breaks=BREAKS, **options)


def tried(answer, axis="torch"):
    return [getattr(attempt.cell, axis) for attempt in answer.tested]
