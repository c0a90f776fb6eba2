from pathlib import Path
from typing import Any

import click

from orchestrator.cli import options, running
from orchestrator.cli.slurm_options import slurm_options
from orchestrator.slurm.request import Allocation

_FOLDER = click.Path(path_type=Path, file_okay=False)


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
@click.option("--leave-out", "outputs", multiple=True, hidden=True)  # in 3b294bd's Slurm scripts
@options.accept("built")
@options.as_json
@slurm_options
def command(
    file: Path,
    only: tuple[str, ...],
    names: tuple[str, ...],
    plan_file: Path | None,
    part: str | None,
    save_wheels: bool,
    wheels_from: Path | None,
    reports: Path | None,
    accept: str,
    as_json: bool,
    allocation: Allocation | None,
    **settings: Any,
) -> None:
    """Build and test every target in every cell, and write reports/."""
    with running.session(file, **settings) as session:
        report = session.run(
            only=only,
            targets=names,
            shard=part or None,
            plan=plan_file,
            reports=reports,
            save_wheels=save_wheels,
            wheels_from=wheels_from,
            slurm=allocation,
        )
    running.conclude(report, None, accept, as_json, idle_is_fine=part is not None)
