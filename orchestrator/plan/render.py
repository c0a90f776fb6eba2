"""A plan as a table, and as the matrix of a GitHub Actions job."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from orchestrator.core.cell import Cell, Status
from orchestrator.plan.shard import split

MAX_GITHUB_JOBS = 256


def table(cells: Sequence[Cell]) -> str:
    # tabulate would take a second over 10,000 rows.
    rows = [("cell", "status", "reason"), *((c.id, c.status, c.reason or "") for c in cells)]
    id_width, status_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(
        f"{name:{id_width}}  {status:{status_width}}  {reason}".rstrip()
        for name, status, reason in rows
    )


def summary(cells: Sequence[Cell]) -> str:
    counts = Counter(cell.status for cell in cells)
    by_status = ", ".join(
        f"{counts[status]} {status}" for status in get_args(Status) if counts[status]
    )
    return f"{len(cells)} cell{'' if len(cells) == 1 else 's'}: {by_status or 'nothing to run'}"


def github_matrix(cells: Sequence[Cell], count: int | None = None) -> str:
    """One job a shard; by default one shard a planned cell. GitHub refuses a matrix of no jobs."""
    planned = sum(cell.status == "planned" for cell in cells)
    count = count or min(max(planned, 1), MAX_GITHUB_JOBS)
    shards = split(cells, count)
    shards += [()] * (count - len(shards))
    jobs = [
        {"shard": f"{index}/{count}", "name": _job_name(members)}
        for index, members in enumerate(shards, 1)
    ]
    return json.dumps({"include": jobs})


def _job_name(cells: Sequence[Cell]) -> str:
    ids = [cell.id for cell in cells if cell.status == "planned"]
    if not ids:
        return "nothing planned"
    return ids[0] if len(ids) == 1 else f"{ids[0]} and {len(ids) - 1} more"
