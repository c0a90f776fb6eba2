from pathlib import Path

import click

from orchestrator.cli import options
from orchestrator.core.errors import RunFault
from orchestrator.execute.cleaning import clean_cache, clean_engine, require_no_active_runs
from orchestrator.recipe.images import remove_images


@click.command("clean")
@options.matrix_file
@click.option("--images", "rendered", is_flag=True, help="Also our files in images/.")
@options.as_json
def command(file: Path, rendered: bool, as_json: bool) -> None:
    """Remove torchmatrix's layers, containers, compiler caches and cached results.

    Base images, reports/ and whatever torchmatrix did not make are left alone.
    """
    require_no_active_runs()
    removed = {"cache_folders": clean_cache()}
    try:
        removed |= clean_engine()
    except RunFault as fault:
        options.warn(f"nothing was removed from an engine: {fault}")
    if rendered:
        remove_images(file.parent / "images")
    if as_json:
        options.print_json({"removed": removed})
    else:
        counts = (f"{count} {kind.replace('_', ' ')}" for kind, count in removed.items())
        click.echo(f"Removed {', '.join(counts)}.")
