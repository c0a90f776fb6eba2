"""The options of `run --executor slurm`."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from orchestrator.cli.options import stacked
from orchestrator.core.errors import InputError
from orchestrator.slurm.request import Allocation

# With any of these, the tasks could not be followed or their output found.
_OURS = {
    *("--array", "--chdir", "--clusters", "--cluster", "--error", "--job-name", "--output"),
    *("--test-only", "--wait", "--wrap", "--help", "--usage", "--version"),
}


def _time_limit(ctx: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is None or re.fullmatch(r"([0-9]+-)?[0-9]+(:[0-9]+){0,2}", text):
        return text
    if found := re.fullmatch(r"([0-9]+)([mhd])", text):
        return str(int(found[1]) * {"m": 1, "h": 60, "d": 24 * 60}[found[2]])
    raise click.BadParameter("give a time such as 90m, 2h, or Slurm's own 1-12:00:00")


def _gpus(
    ctx: click.Context, option: click.Parameter, text: str | None
) -> tuple[str | None, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(?:([\w.-]+):)?([0-9]{1,4})", text)):
        raise click.BadParameter("give a number, or a type and a number such as a100:1")
    return found[1], int(found[2])


def _extra(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    for text in given:
        if not re.fullmatch(r"--[a-z][a-z-]*(=.*)?", text):
            raise click.BadParameter(f"write {text!r} as one long option: --sbatch=--account=NAME")
        if (name := text.partition("=")[0]) in _OURS:
            raise click.BadParameter(f"with {name}, torchmatrix could not follow its tasks")
    return given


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
        "--slurm-gpus", metavar="[TYPE:]N", callback=_gpus, help="Slurm: GPUs for each CUDA cell."
    ),
    click.option(
        "--slurm-cpus", metavar="N", type=click.IntRange(1), help="Slurm: cores for each cell."
    ),
    click.option(
        "--time-limit", metavar="TIME", callback=_time_limit, help="Slurm: time for each cell."
    ),
    click.option(
        "--sbatch",
        multiple=True,
        metavar="OPTION",
        callback=_extra,
        help="Slurm: any other option, as in --sbatch=--account=NAME. Repeatable.",
    ),
)


def slurm_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument for them all: `allocation`, which is None without Slurm."""

    @functools.wraps(command)
    def folded(executor: str, **values: Any) -> None:
        names = ("partition", "slurm_gpus", "slurm_cpus", "time_limit", "sbatch")
        given = {name: value for name in names if (value := values.pop(name))}
        if given and executor != "slurm":
            raise InputError(f"--{next(iter(given)).replace('_', '-')} needs --executor slurm")
        allocation = _allocation(values["gpus"], **given) if executor == "slurm" else None
        command(allocation=allocation, **values)

    return stacked(folded, *_OPTIONS)


def _allocation(
    choice: str,
    partition: str | None = None,
    slurm_gpus: tuple[str | None, int] | None = None,
    slurm_cpus: int | None = None,
    time_limit: str | None = None,
    sbatch: tuple[str, ...] = (),
) -> Allocation:
    if choice not in ("auto", "none", "required"):
        raise InputError(
            f"--gpus {choice} names GPUs, and on Slurm a task uses those that it is granted."
            " Ask for a number of them with --slurm-gpus N."
        )
    gpu_type, gpus = slurm_gpus or (None, int(choice == "required"))
    if choice == ("none" if gpus else "required"):
        raise InputError(f"--gpus {choice} and --slurm-gpus {gpus} contradict each other")
    return Allocation(partition, gpus, gpu_type, slurm_cpus, time_limit, sbatch)
