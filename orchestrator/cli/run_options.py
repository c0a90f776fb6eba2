"""The options of the commands that run jobs."""

import re

import click

from orchestrator.cli.options import Command, stacked
from orchestrator.execute.assembly import RUNNERS

_GPU_ID = r"(\d+|(GPU|MIG)-[0-9A-Za-z/-]+)"


def _size(ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt])(?:i?b)?", text.lower())
    if not found or not float(found[1]):
        raise click.BadParameter("give a size such as 500M or 30G")
    return int(float(found[1]) * 2 ** {"m": 20, "g": 30, "t": 40}[found[2]])


def _gpus(ctx: click.Context, option: click.Parameter, text: str) -> str:
    ids = text.replace(" ", "").split(",")
    listed = all(re.fullmatch(_GPU_ID, each) for each in ids) and len(set(ids)) == len(ids)
    if text not in ("auto", "none", "required") and not listed:
        raise click.BadParameter("give auto, none, required, or indexes or UUIDs such as 0,1")
    return ",".join(ids)


def job_options(command: Command) -> Command:
    """Options named after the fields of Settings."""
    return stacked(
        command,
        click.option(
            "--gpus",
            default="auto",
            show_default=True,
            metavar="auto|none|required|0,1",
            callback=_gpus,
            help="The GPUs to train on.",
        ),
        click.option("--jobs", "-j", type=click.IntRange(1), help="Jobs to run at once."),
        click.option("--memory", metavar="SIZE", callback=_size, help="Memory for each job."),
        click.option("--force", is_flag=True, help="Build and test even what is unchanged."),
    )


def runner_options(command: Command) -> Command:
    budget = click.option(
        "--disk-budget",
        metavar="SIZE",
        callback=_size,
        help="Evict our least recently used layers to stay under this.",
    )
    runner = click.option(
        "--runner",
        type=click.Choice(list(RUNNERS)),
        default="docker",
        show_default=True,
        help="`local` needs no engine, and isolates nothing.",
    )
    return runner(budget(job_options(command)))


target_names = click.option(
    "--target", "names", multiple=True, metavar="NAME", help="Only this target, and its needs."
)
