"""Options and output that several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from orchestrator.core.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])

matrix_file = click.option(
    "-f",
    "--file",
    type=click.Path(path_type=Path),
    default="matrix.yaml",
    show_default=True,
    help="The matrix. images/ and reports/ lie beside it.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and only JSON.")
only = click.option(
    "--only", multiple=True, metavar="GLOB", help="Cells by id, glob or torch=2.5,gcc=12."
)
try_unsupported = click.option(
    "--try-unsupported", is_flag=True, help="Run cells that a documented limit rules out."
)


def stacked(command: Command, *options: Callable[[Command], Command]) -> Command:
    """The command with these options, which its help lists in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def chosen_format(form: str | None, as_json: bool, default: str) -> str:
    if as_json and form not in (None, "json"):
        raise InputError(f"--json and --format {form} disagree; give one of them.")
    return "json" if as_json else form or default


def accept(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--accept",
        type=click.Choice(["pass", "built"]),
        default=default,
        show_default=True,
        help="The weakest verdict that counts as working.",
    )


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def warn(message: str) -> None:
    click.echo(f"warning: {message}", err=True)
