"""What each task asks of Slurm, and the settings that it is given."""

import json
import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.core.errors import InputError
from orchestrator.execute.assembly import Settings

# With any of these, the tasks could not be followed or their output found.
_OURS = {
    *("--array", "--chdir", "--clusters", "--cluster", "--error", "--job-name", "--output"),
    *("--test-only", "--wait", "--wrap", "--help", "--usage", "--version"),
}


@dataclass(frozen=True)
class Allocation:
    """What to ask of Slurm for each cell. Only CUDA cells ask for the GPUs."""

    partition: str | None = None
    gpus: int = 0
    gpu_type: str | None = None
    cpus: int | None = None
    time_limit: str | None = None
    extra: tuple[str, ...] = ()  # further sbatch options, which come last and so win


@dataclass(frozen=True)
class Request:
    """A run on Slurm: its allocation, and the settings of its tasks."""

    allocation: Allocation
    settings: Settings
    try_unsupported: bool = False
    save_wheels: bool = False
    wheels_from: Path | None = None

    def sbatch_options(self, on_gpu: bool) -> list[str]:
        asked, memory = self.allocation, self.settings.memory
        gres = ":".join(filter(None, ["gpu", asked.gpu_type, str(asked.gpus)]))
        values = {
            "--partition": asked.partition,
            "--gres": gres if on_gpu and asked.gpus else None,
            "--cpus-per-task": asked.cpus,
            "--mem": memory and f"{math.ceil(memory * (self._jobs or 1) / 2**20)}M",
            "--time": asked.time_limit,
        }
        return [*(f"{name}={value}" for name, value in values.items() if value), *asked.extra]

    def run_options(self, on_gpu: bool) -> list[str]:
        """One option that holds every field of the settings and of this request, by its name."""
        gpus = self.settings.gpus if on_gpu else "none"
        values = vars(replace(self.settings, gpus=gpus, jobs=self._jobs)) | vars(self)
        for name in ("allocation", "settings", "handoff", "revisions"):
            del values[name]  # a task makes its own exchange, and reads the revisions in the plan
        values["leave_out"] = values.pop("outputs")
        return [f"--settings={json.dumps(values, default=lambda path: str(path.absolute()))}"]

    @property
    def _jobs(self) -> int | None:
        """Memory is for each job, so a task that asks for it must know how many it runs."""
        return self.settings.jobs or (1 if self.settings.memory else None)


def read_allocation(asked: Allocation, gpus: str) -> Allocation:
    """As sbatch takes it. `gpus` is the run's own choice, with which it must agree."""
    if gpus not in ("auto", "none", "required"):
        raise InputError(
            f"--gpus {gpus} names GPUs, and on Slurm a task uses those that it is granted."
            " Ask for a number of them with --slurm-gpus N."
        )
    if gpus == ("none" if asked.gpus else "required"):
        raise InputError(f"--gpus {gpus} and --slurm-gpus {asked.gpus} contradict each other")
    try:
        if asked.gpus < 0 or (asked.cpus is not None and asked.cpus < 1):
            raise ValueError("give 0 or more GPUs, and 1 or more cores")
        return replace(asked, time_limit=read_time(asked.time_limit), extra=read_extra(asked.extra))
    except ValueError as error:
        raise InputError(f"{asked}: {error}") from None


def read_time(text: str | None) -> str | None:
    if text is None or re.fullmatch(r"([0-9]+-)?[0-9]+(:[0-9]+){0,2}", text):
        return text
    if found := re.fullmatch(r"([0-9]+)([mhd])", text):
        return str(int(found[1]) * {"m": 1, "h": 60, "d": 24 * 60}[found[2]])
    raise ValueError("give a time such as 90m, 2h, or Slurm's own 1-12:00:00")


def read_extra(given: tuple[str, ...]) -> tuple[str, ...]:
    for text in given:
        if not re.fullmatch(r"--[a-z][a-z-]*(=.*)?", text):
            raise ValueError(f"write {text!r} as one long option: --sbatch=--account=NAME")
        if (name := text.partition("=")[0]) in _OURS:
            raise ValueError(f"with {name}, torchmatrix could not follow its tasks")
    return given
