import functools
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from orchestrator.api.session import Session
from orchestrator.cli import options, running
from orchestrator.cli.options import read_by, stacked
from orchestrator.core.errors import InputError
from orchestrator.slurm.request import Allocation, read_allocation, read_extra, read_time

_FOLDER = click.Path(path_type=Path, file_okay=False)


def _gpus(text: str | None) -> tuple[str | None, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(?:([\w.-]+):)?([0-9]{1,4})", text)):
        raise ValueError("give a number, or a type and a number such as a100:1")
    return found[1], int(found[2])


_SLURM_OPTIONS = (
    click.option(
        "--executor",
        type=click.Choice(["local", "slurm"]),
        default="local",
        show_default=True,
        help="`slurm` submits a task for each cell.",
    ),
    click.option("--partition", metavar="NAME", help="Slurm: the partition."),
    click.option(
        "--slurm-gpus",
        metavar="[TYPE:]N",
        callback=read_by(_gpus),
        help="Slurm: GPUs for each CUDA cell.",
    ),
    click.option(
        "--slurm-cpus", metavar="N", type=click.IntRange(1), help="Slurm: cores for each cell."
    ),
    click.option(
        "--time-limit",
        metavar="TIME",
        callback=read_by(read_time),
        help="Slurm: time for each cell.",
    ),
    click.option(
        "--sbatch",
        multiple=True,
        metavar="OPTION",
        callback=read_by(read_extra),
        help="Slurm: any other option, as in --sbatch=--account=NAME. Repeatable.",
    ),
    click.option("--settings", default="{}", hidden=True),  # a task's, from `Request`
)


def slurm_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument for them all: `allocation`, which is None without Slurm."""

    @functools.wraps(command)
    def folded(executor: str, settings: str = "{}", **values: Any) -> None:
        names = ("partition", "slurm_gpus", "slurm_cpus", "time_limit", "sbatch")
        given = {name: value for name in names if (value := values.pop(name))}
        if given and executor != "slurm":
            raise InputError(f"--{next(iter(given)).replace('_', '-')} needs --executor slurm")
        gpu_type, gpus = given.get("slurm_gpus") or (None, int(values["gpus"] == "required"))
        partition, _, cpus, time_limit, extra = map(given.get, names)
        asked = Allocation(partition, gpus, gpu_type, cpus, time_limit, extra or ())
        allocation = read_allocation(asked, values["gpus"]) if executor == "slurm" else None
        command(allocation=allocation, **(values | json.loads(settings)))

    return stacked(folded, *_SLURM_OPTIONS)


@click.command("run")
@options.matrix_file
@options.only
@running.target_names
@options.try_unsupported
@running.runner_options
@click.option("--plan", "plan_file", type=click.Path(path_type=Path), help="A plan from `plan -o`.")
@click.option("--shard", "part", metavar="I/N", help="Only this part of the plan, I from 1.")
@click.option("--save-wheels", is_flag=True, help="Keep the wheels in reports/, for another host.")
@click.option("--wheels-from", type=_FOLDER, help="Compile nothing: test these reports' wheels.")
@click.option("--reports", type=_FOLDER, help="Write reports here instead.")
@click.option("--leave-out", multiple=True, hidden=True)  # in 3b294bd's Slurm scripts
@options.accept("built")
@options.as_json
@slurm_options
def command(part: str | None, accept: str, as_json: bool, **given: Any) -> None:
    """Build and test every target in every cell, and write reports/."""
    plan, slurm = given.pop("plan_file"), given.pop("allocation")
    report = running.call(Session.run, shard=part or None, plan=plan, slurm=slurm, **given)
    running.conclude(report, None, accept, as_json, idle_is_fine=part is not None)
