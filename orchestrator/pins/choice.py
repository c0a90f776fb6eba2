"""The cell to pin when none is named."""

from collections.abc import Sequence

from orchestrator.core.cell import Cell
from orchestrator.core.errors import Exit, TorchmatrixError
from orchestrator.results.model import Result
from orchestrator.search.model import Attempt, rank


class NothingToPin(TorchmatrixError):
    exit_status = Exit.INCONCLUSIVE


def newest_working(
    cells: Sequence[Cell],
    results: Sequence[Result],
    wanted: Sequence[str],
    accept: str,
    gpu: str | None = None,
) -> Cell:
    """`wanted` names the targets. A matrix of one cell needs no earlier result.

    With `gpu`, the answer is for that GPU, and a cpu cell is none.
    """
    if gpu and not (cells := [cell for cell in cells if cell.device == "cuda"]):
        raise NothingToPin(
            f"no cell of the matrix can run on `host.gpu: {gpu}`, and a cpu cell is no answer for "
            "it. `torchmatrix find` lists the cells that can. To pin a cpu cell, name it."
        )
    known = {result.job: result for result in results}
    for cell in sorted(cells, key=rank, reverse=True):
        found = [known[cell.id, name] for name in wanted if (cell.id, name) in known]
        if len(found) == len(wanted) and Attempt.of(cell, found, accept).outcome == "works":
            return cell
    if len(cells) == 1:
        return cells[0]
    built = accept == "pass" and any(result.verdict == "built" for result in results)
    hint = " `--accept built` pins what was built and never trained." if built else ""
    raise NothingToPin(
        f"no cell is known to work{f' for {gpu}' if gpu else ''} with --accept {accept}. "
        f"Name one, or run `torchmatrix find`.{hint}"
    )
