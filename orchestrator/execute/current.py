"""The cell that a Python already is, for `check`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError
from orchestrator.digests import digest
from orchestrator.execute.job import PROBE
from orchestrator.execute.probing import probe
from orchestrator.execute.surroundings import Surroundings
from orchestrator.results.records import Record, cache_folder
from orchestrator.runners.current_runner import CurrentRunner, inherited
from orchestrator.runners.model import Gpu, ProbeTask
from orchestrator.targets.path import own_files
from orchestrator.versions import minor, parts, release

# An agent's socket and a ticket's file have another name at each login.
_CREDENTIALS = ("SSH_AUTH_SOCK", "SSH_AGENT_PID", "KRB5CCNAME")


def observe(python: str, scratch: Path) -> Record:
    task = ProbeTask(
        {"action": "observe", "cuda": True, "env": []}, {"torchmatrix_probe": PROBE}, 600
    )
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
    """Of the variables only this one digest is kept, since their values may be secrets."""
    variables = {name: value for name, value in inherited().items() if name not in _CREDENTIALS}
    return digest(python, seen.observed, seen.packages, variables)


@contextmanager
def watched_identity(python: str, seen: Record, matrix: Matrix) -> Iterator[str]:
    """Everything of this host that can change a verdict, for the length of a run."""
    cache = cache_folder()
    ours = {path.resolve() for path in (cache, *own_files(matrix.file))}
    with Surroundings(python, inherited(), matrix, ours).watched(cache / "surroundings") as files:
        yield digest(identity(python, seen), files)


def current_cell(seen: Record, matrix: Matrix, gpus: Sequence[Gpu]) -> Cell:
    """A CUDA cell when torch is a CUDA build, and there is a toolkit or a GPU to use it with."""
    found = seen.observed
    cuda = found["torch_cuda"] and (found["cuda"] or (minor(found["torch_cuda"]) if gpus else None))
    capability = next((gpu.capability for gpu in gpus), None) or matrix.host.capability
    fallback = "8.0" if parts(cuda or "") >= (11,) else "6.0"
    return Cell(
        torch=release(found["torch"]),
        cuda=cuda or "cpu",
        gcc=(found["gcc"] or "0").partition(".")[0],
        python=minor(found["python"]),
        arch=(matrix.arch or (capability or fallback,)) if cuda else (),
    )
