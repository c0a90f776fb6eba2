"""Slurm's own commands. Arrays go by name, which is known even when sbatch's answer is lost."""

import os
import re
import shutil
import subprocess
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.core.errors import InputError, TorchmatrixError

_DEFAULT_ARRAY_SIZE = 1001
_TIMEOUT = 120
_ENDED = {
    *("BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED"),
    *("NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT"),
}
_NONZERO_EXIT = ("FAILED", "NonZeroExitCode")
_NO_ANSWER = re.compile(r"no answer|timed out|unable to contact|temporarily", re.IGNORECASE)
# Filters that would hide our tasks, and what is true of this host but would reach the nodes.
_WITHHELD = re.compile(
    r"SQUEUE_\w+|SCANCEL_\w+|SBATCH_WAIT|CUDA_VISIBLE_DEVICES|GITHUB_STEP_SUMMARY"
)
_ROW = re.compile(r"(?P<name>[^|]+)\|(?P<job>\d+)\|(?P<index>\d+)\|(?P<state>\w+)\|(?P<reason>.*)")


class SlurmFault(TorchmatrixError):
    """A command of Slurm's failed or gave no answer."""


@dataclass(frozen=True)
class Listed:
    """A task as squeue shows it."""

    job: str  # the id of its array
    state: str
    reason: str

    @property
    def ended(self) -> bool:
        return self.state in _ENDED

    @property
    def exited(self) -> bool:
        """Whether the script ended by itself."""
        return self.state == "COMPLETED" or (self.state, self.reason) == _NONZERO_EXIT


def require_slurm() -> None:
    if absent := [name for name in ("sbatch", "squeue", "scancel") if not shutil.which(name)]:
        raise InputError(
            f"--executor slurm needs {', '.join(absent)} on PATH. Run it on a login node of the"
            " cluster, or load the cluster's slurm module."
        )


def largest_array() -> int:
    try:
        config = _call("scontrol", "show", "config")
    except SlurmFault:
        return _DEFAULT_ARRAY_SIZE
    limits = re.findall(r"(?:MaxArraySize|max_array_tasks)\s*=\s*(\d+)", config)
    return max(1, min(map(int, limits), default=_DEFAULT_ARRAY_SIZE))


def submit(name: str, script: Path, tasks: int, options: Sequence[str]) -> None:
    """Each task's output goes to INDEX.out beside the script."""
    folder = str(script.parent)
    if "\\" in folder:
        raise InputError(f"Slurm cannot write to a path with a backslash, as {folder} has")
    ours = [f"--job-name={name}", f"--array=0-{tasks - 1}", f"--chdir={folder}"]
    output = f"--output={folder.replace('%', '%%')}/%a.out"
    try:
        _call("sbatch", "--export=ALL", *options, *ours, output, str(script))
    except SlurmFault as fault:
        if _NO_ANSWER.search(str(fault)):
            raise
        raise InputError(
            f"{fault}\nIt was asked for an array of {tasks}, with"
            f" {' '.join(options) or 'the defaults of the cluster'}. Change --partition,"
            " --slurm-gpus, --slurm-cpus, --memory, --time-limit or --sbatch to suit the cluster,"
            " or submit fewer cells at once with --shard."
        ) from None


def queue(names: Collection[str]) -> dict[tuple[str, int], Listed]:
    """By name and index. Slurm forgets a task some minutes after it has ended."""
    listing = _call(
        *("squeue", "--noheader", "--all", "--array", "--states=all"),
        *(f"--name={','.join(names)}", "--format=%j|%F|%K|%T|%r"),
    )
    rows = filter(None, map(_ROW.fullmatch, listing.splitlines()))
    return {
        (row["name"], int(row["index"])): Listed(row["job"], row["state"], row["reason"])
        for row in rows
    }


def cancel(name: str) -> None:
    _call("scancel", f"--name={name}")


def _call(*argv: str) -> str:
    env = {name: value for name, value in os.environ.items() if not _WITHHELD.fullmatch(name)}
    try:
        done = subprocess.run(
            argv,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise SlurmFault(f"{argv[0]} gave no answer in {_TIMEOUT} s") from None
    except OSError as error:
        raise SlurmFault(f"cannot start {argv[0]}: {error.strerror}") from None
    if done.returncode:
        said = " ".join(done.stderr.split()) or f"exit status {done.returncode}"
        raise SlurmFault(f"{argv[0]} failed: {said}")
    return done.stdout
