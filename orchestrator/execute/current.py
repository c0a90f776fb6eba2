"""The cell that a Python already is, for `check`."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from orchestrator.config.model import Matrix
from orchestrator.digests import digest
from orchestrator.errors import InputError
from orchestrator.execute.probing import probe
from orchestrator.plan.model import Cell
from orchestrator.results.keys import PROBE
from orchestrator.results.records import Record
from orchestrator.runners.current_runner import CurrentRunner
from orchestrator.runners.model import Gpu, Task
from orchestrator.versions import minor, parts

# What changes a build there without changing any version.
_BUILD_VARIABLES = (
    "CC",
    "CXX",
    "CFLAGS",
    "CXXFLAGS",
    "LDFLAGS",
    "CUDA_HOME",
    "CPATH",
    "PYTHONPATH",
)


def observe(python: str, scratch: Path) -> Record:
    task = Task({"action": "observe", "cuda": True, "env": []}, {"torchmatrix_probe": PROBE}, 600)
    start = partial(CurrentRunner(python, "", scratch).run, None)
    seen = probe(start, task, "environment", scratch)
    if seen.failure:
        last = seen.failure.output.strip().rpartition("\n")[2]
        raise InputError(
            f"torch does not import in {python} ({last}). Install torchmatrix beside torch,"
            " or name the Python that has it with --python."
        )
    return seen


def identity(python: str, seen: Record) -> str:
    variables = [os.environ.get(name) for name in _BUILD_VARIABLES]
    return digest(python, seen.observed, seen.packages, variables)


def current_cell(seen: Record, matrix: Matrix, gpus: Sequence[Gpu]) -> Cell:
    """A CUDA cell when torch is a CUDA build, and there is a toolkit or a GPU to use it with."""
    found = seen.observed
    cuda = found["torch_cuda"] and (found["cuda"] or (minor(found["torch_cuda"]) if gpus else None))
    capability = next((gpu.capability for gpu in gpus), None) or matrix.host.capability
    fallback = "8.0" if parts(cuda or "") >= (11,) else "6.0"
    return Cell(
        torch=".".join(map(str, parts(found["torch"]))),
        cuda=cuda or "cpu",
        gcc=(found["gcc"] or "0").partition(".")[0],
        python=minor(found["python"]),
        arch=(matrix.arch or (capability or fallback,)) if cuda else (),
    )
