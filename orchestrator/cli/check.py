import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.core.errors import InputError
from orchestrator.execute import current
from orchestrator.execute.assembly import Settings
from orchestrator.execute.matrix_run import MatrixRun
from orchestrator.report.store import ResultStore
from orchestrator.runners.current_runner import CurrentRunner


@click.command("check")
@options.matrix_file
@click.option("--python", help="The Python to test, if not the one that runs torchmatrix.")
@run_options.target_names
@run_options.job_options
@options.accept("built")
@options.as_json
def command(
    file: Path, python: str | None, names: tuple[str, ...], accept: str, as_json: bool, **more: Any
) -> None:
    """Build and test the targets against the torch of the current Python.

    Installs nothing into it, needs no engine, and isolates nothing. Writes reports/check/.
    """
    matrix = running.load_with_targets(file, names)
    if not (found := shutil.which(python or sys.executable)):
        raise InputError(f"--python {python} is not a program")
    program = str(Path(found).absolute())
    store = ResultStore(matrix.folder / "reports" / "check", None)
    with tempfile.TemporaryDirectory() as scratch:
        seen = current.observe(program, Path(scratch))
    with (
        current.watched_identity(program, seen, matrix) as identity,
        running.running(
            matrix, Settings(**more), lambda _, scratch: CurrentRunner(program, identity, scratch)
        ) as schedule,
    ):
        cell = current.current_cell(seen, matrix, schedule.stages.pool.gpus)
        if cell.cuda == "cpu" and seen.observed["torch_cuda"]:
            options.warn("there is no nvcc and no GPU here, so this is checked as a cpu cell")
        store.drop(lambda result: True)
        finished = MatrixRun(schedule, store).run([cell], names)
    running.conclude(running.publish(store), finished, accept, as_json)
