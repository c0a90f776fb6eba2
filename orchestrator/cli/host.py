"""The commands that look after this host."""

from dataclasses import asdict
from pathlib import Path

import click
from tabulate import tabulate

from orchestrator.api.host import base, clean, doctor
from orchestrator.cli import options


@click.command("base")
@click.option("--force", is_flag=True, help="Build it even if it is there.")
def base_command(force: bool) -> None:
    """Build a base image from Debian's packages, for a host that reaches no registry.

    Needs mmdebstrap. Name the image in matrix.yaml as `sources.base_image`.
    """
    click.echo(base(force=force))


@click.command("doctor")
@click.option("--pull", is_flag=True, help="Pull the default base image if it is not here.")
@options.as_json
def doctor_command(pull: bool, as_json: bool) -> None:
    """Say what this host can do, and what to do about the rest.

    Starts a container as a job does, with a GPU if there is one, and removes it.
    """
    abilities = doctor(pull=pull)
    rows = [(each.subject, "yes" if each.ready else "no", each.detail) for each in abilities]
    data = {each.subject: asdict(each) for each in abilities}
    options.show(as_json, data, tabulate(rows, tablefmt="plain"))


@click.command("clean")
@options.matrix_file
@click.option("--images", "rendered", is_flag=True, help="Also our files in images/.")
@options.as_json
def clean_command(file: Path, rendered: bool, as_json: bool) -> None:
    """Remove torchmatrix's layers, containers, compiler caches and cached results.

    Base images, reports/ and whatever torchmatrix did not make are left alone.
    """
    removed = clean(images=file.parent / "images" if rendered else None, events=options.Warnings())
    counts = (f"{count} {kind.replace('_', ' ')}" for kind, count in removed.items())
    options.show(as_json, {"removed": removed}, f"Removed {', '.join(counts)}.")
