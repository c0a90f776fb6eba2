from pathlib import Path

import click

from orchestrator.cli import options, running
from orchestrator.config.load import load_matrix
from orchestrator.plan import select
from orchestrator.plan.scope import ruled_out
from orchestrator.recipe.book import RecipeBook
from orchestrator.recipe.images import remove_images, write_images


@click.command("render")
@options.matrix_file
@click.option("--only", multiple=True, metavar="GLOB", help="Only the cells that match.")
@running.try_unsupported
@options.as_json
def command(file: Path, only: tuple[str, ...], try_unsupported: bool, as_json: bool) -> None:
    """Write images/<cell>/Dockerfile for each cell that can run. Needs no engine."""
    matrix = load_matrix(file)
    cells = running.planned_cells(matrix)
    chosen = select.only(cells, only) if only else cells
    images = matrix.folder / "images"
    remove_images(images, keep={cell.id for cell in cells})
    runnable = [cell for cell in chosen if not ruled_out(cell, try_unsupported)]
    paths = [
        str(file.parent / path.relative_to(matrix.folder))
        for path in write_images(images, RecipeBook(matrix), runnable)
    ]
    if as_json:
        options.print_json({"dockerfiles": paths})
    else:
        click.echo("\n".join(paths) or "No cell can run; `torchmatrix plan` says why.")
