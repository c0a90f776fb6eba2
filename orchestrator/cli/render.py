from pathlib import Path

import click

from orchestrator.cli import options, running
from orchestrator.config.load import load_matrix
from orchestrator.files import require_writable
from orchestrator.plan import select
from orchestrator.plan.model import ruled_out
from orchestrator.recipe.images import render_images


@click.command("render")
@options.matrix_file
@options.only
@options.try_unsupported
@options.as_json
def command(file: Path, only: tuple[str, ...], try_unsupported: bool, as_json: bool) -> None:
    """Write images/<cell>/Dockerfile for each cell that can run. Needs no engine."""
    matrix = load_matrix(file)
    cells = running.planned_cells(matrix)
    chosen = select.only(cells, only)
    runnable = [cell for cell in chosen if not ruled_out(cell, try_unsupported)]
    require_writable(
        matrix.folder / "images", "Make it writable, or work in a copy of the project."
    )
    paths = [
        str(file.parent / path.relative_to(matrix.folder))
        for path in render_images(matrix, cells, runnable)
    ]
    if as_json:
        options.print_json({"dockerfiles": paths})
    else:
        click.echo("\n".join(paths) or "No cell can run; `torchmatrix plan` says why.")
