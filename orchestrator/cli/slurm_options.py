"""The options of `run --executor slurm`."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any

import click

from orchestrator.cli.options import read_by, stacked
from orchestrator.core.errors import InputError
from orchestrator.slurm.request import Allocation, read_allocation, read_extra, read_time


def _gpus(text: str | None) -> tuple[str | None, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(?:([\w.-]+):)?([0-9]{1,4})", text)):
        raise ValueError("give a number, or a type and a number such as a100:1")
    return found[1], int(found[2])


_OPTIONS = (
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
    click.option("--settings", default="{}", hidden=True, callback=read_by(json.loads)),  # a task's
)


def slurm_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument for them all: `allocation`, which is None without Slurm."""

    @functools.wraps(command)
    def folded(executor: str, settings: dict[str, Any], **values: Any) -> None:
        names = ("partition", "slurm_gpus", "slurm_cpus", "time_limit", "sbatch")
        given = {name: value for name in names if (value := values.pop(name))}
        if given and executor != "slurm":
            raise InputError(f"--{next(iter(given)).replace('_', '-')} needs --executor slurm")
        allocation = _allocation(values["gpus"], **given) if executor == "slurm" else None
        command(allocation=allocation, **(values | settings))

    return stacked(folded, *_OPTIONS)


def _allocation(
    choice: str,
    partition: str | None = None,
    slurm_gpus: tuple[str | None, int] | None = None,
    slurm_cpus: int | None = None,
    time_limit: str | None = None,
    sbatch: tuple[str, ...] = (),
) -> Allocation:
    gpu_type, gpus = slurm_gpus or (None, int(choice == "required"))
    asked = Allocation(partition, gpus, gpu_type, slurm_cpus, time_limit, sbatch)
    return read_allocation(asked, choice)
