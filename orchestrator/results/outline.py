"""Every job of a plan, for a shard's report to carry."""

import hashlib
from collections.abc import Iterable

from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.plan.digest import matrix_digest
from orchestrator.results.model import Outline


def outline(cells: Iterable[Cell], matrix: Matrix) -> Outline:
    """Give it the cells before they are sharded. The digest is the same on every host."""
    rows = tuple((cell.id, cell.torch, cell.cuda, cell.gcc, cell.python) for cell in cells)
    identity = " ".join([matrix_digest(matrix), *sorted(row[0] for row in rows)])
    return Outline(
        digest=hashlib.sha256(identity.encode()).hexdigest(),
        cells=rows,
        targets=tuple(target.name for target in matrix.targets),
    )
