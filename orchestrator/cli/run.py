import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, run_options, running
from orchestrator.cli.progress import progress
from orchestrator.cli.slurm_options import slurm_options
from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import InputError, TorchmatrixError
from orchestrator.execute.assembly import Settings
from orchestrator.execute.matrix_run import MatrixRun, drop_stale
from orchestrator.execute.wheel_exchange import WheelExchange
from orchestrator.plan import frozen, select
from orchestrator.plan.model import ruled_out
from orchestrator.plan.shard import parse_shard, shard
from orchestrator.recipe.images import render_images
from orchestrator.report.store import ResultStore
from orchestrator.results.attachments import WHEELS
from orchestrator.results.outline import outline
from orchestrator.slurm.client import require_slurm
from orchestrator.slurm.cluster_run import ClusterRun
from orchestrator.slurm.request import Allocation, Request

Opened = Iterator[tuple[MatrixRun | ClusterRun, Sequence[Cell]]]  # a run, and its whole plan

_FOLDER = click.Path(path_type=Path, file_okay=False)


@click.command("run")
@options.matrix_file
@options.only
@run_options.target_names
@options.try_unsupported
@run_options.runner_options
@click.option("--plan", "plan_file", type=click.Path(path_type=Path), help="A plan from `plan -o`.")
@click.option("--shard", "part", metavar="I/N", help="Only this part of the plan, I from 1.")
@click.option("--save-wheels", is_flag=True, help="Keep the wheels in reports/, for another host.")
@click.option("--wheels-from", type=_FOLDER, help="Compile nothing: test these reports' wheels.")
@click.option("--reports", type=_FOLDER, help="Write reports here instead.")
# A Slurm task writes within its submitter's reports, and must see the same sources.
@click.option("--leave-out", multiple=True, hidden=True, type=click.Path(path_type=Path))
@options.accept("built")
@options.as_json
@slurm_options
def command(
    file: Path,
    only: tuple[str, ...],
    names: tuple[str, ...],
    try_unsupported: bool,
    plan_file: Path | None,
    part: str | None,
    save_wheels: bool,
    wheels_from: Path | None,
    reports: Path | None,
    leave_out: tuple[Path, ...],
    accept: str,
    as_json: bool,
    allocation: Allocation | None,
    **settings: Any,
) -> None:
    """Build and test every target in every cell, and write reports/."""
    matrix = running.load_with_targets(file, names)
    reports = reports or matrix.folder / "reports"
    plan = _frozen_plan(plan_file, matrix) if plan_file else None
    cells: Sequence[Cell] = plan.cells if plan else running.planned_cells(matrix)
    _choose(cells, only, part)  # bad usage is refused before an engine is asked for
    store = ResultStore(reports, outline(cells, matrix))
    handoff = WheelExchange(_wheels_folder(wheels_from), reports if save_wheels else None)
    outputs = tuple(path for path in (plan_file, reports, wheels_from, *leave_out) if path)
    revisions = plan.revisions if plan else {}
    wanted = Settings(**settings, handoff=handoff, revisions=revisions, outputs=outputs)

    if allocation:
        request = Request(allocation, wanted, try_unsupported, save_wheels, wheels_from)
        opened = _on_slurm(matrix, cells, store, request)
    else:
        # Wheels from elsewhere were compiled for the plan's arch, not for this host's GPU.
        opened = _here(matrix, cells, store, wanted, try_unsupported, not plan and not wheels_from)
    with opened as (run, cells):
        chosen = _choose(cells, only, part)
        try:
            render_images(matrix, cells, [c for c in chosen if not ruled_out(c, try_unsupported)])
        except OSError as error:  # no job reads them
            options.warn(
                f"images/ is not up to date: cannot write {error.filename}: {error.strerror}"
            )
        try:
            finished = run.run(chosen, names)
        finally:
            report = running.publish(store)
    running.conclude(report, finished, accept, as_json, idle_is_fine=part is not None)


@contextlib.contextmanager
def _here(
    matrix: Matrix,
    cells: Sequence[Cell],
    store: ResultStore,
    settings: Settings,
    try_unsupported: bool,
    may_replan: bool,
) -> Opened:
    with running.running(matrix, settings) as schedule:
        if schedule.stages.pool.gpus and may_replan:
            cells = running.for_this_host(matrix, schedule)
        drop_stale(store, matrix, schedule.jobs, cells)
        yield MatrixRun(schedule, store, try_unsupported), cells


@contextlib.contextmanager
def _on_slurm(
    matrix: Matrix, cells: Sequence[Cell], store: ResultStore, request: Request
) -> Opened:
    require_slurm()
    with running.stoppable(), progress() as events:
        try:
            yield ClusterRun(matrix, cells, store, request, events), cells
        except OSError as error:
            raise TorchmatrixError(f"cannot keep Slurm tasks in {store.folder}: {error}") from None


def _choose(cells: Sequence[Cell], only: Sequence[str], part: str | None) -> Sequence[Cell]:
    matching = select.only(cells, only)
    return shard(matching, *parse_shard(part)) if part else matching


def _frozen_plan(path: Path, matrix: Matrix) -> frozen.FrozenPlan:
    try:
        plan = frozen.parse(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read the plan {path}: {error}") from None
    if plan.matrix_digest != frozen.matrix_digest(matrix):
        raise InputError(
            f"{path} was made from another version of {matrix.file.name}. Check out the one that"
            " it was made from, or plan again."
        )
    return plan


def _wheels_folder(given: Path | None) -> Path | None:
    if given is None:
        return None
    for folder in (given, given / "reports"):
        if (folder / WHEELS).is_dir() or (folder / "results.json").is_file():
            return folder
    raise InputError(f"{given} holds no reports; `torchmatrix run --save-wheels` writes them")
