from pathlib import Path

import click

from orchestrator.api.host import clean
from orchestrator.cli import options


@click.command("clean")
@options.matrix_file
@click.option("--images", "rendered", is_flag=True, help="Also our files in images/.")
@options.as_json
def command(file: Path, rendered: bool, as_json: bool) -> None:
    """Remove torchmatrix's layers, containers, compiler caches and cached results.

    Base images, reports/ and whatever torchmatrix did not make are left alone.
    """
    removed = clean(images=file.parent / "images" if rendered else None, events=options.Warnings())
    if as_json:
        options.print_json({"removed": removed})
    else:
        counts = (f"{count} {kind.replace('_', ' ')}" for kind, count in removed.items())
        click.echo(f"Removed {', '.join(counts)}.")
