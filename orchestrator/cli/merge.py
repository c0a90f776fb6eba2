from pathlib import Path

import click

from orchestrator.api.results import merge
from orchestrator.cli import options
from orchestrator.report.markdown import markdown
from orchestrator.report.publish import append_job_summary
from orchestrator.report.terminal import table
from orchestrator.results.model import exit_status
from orchestrator.results.writing import report_lines


@click.command("merge")
@click.argument("folders", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder for the joined reports.",
)
@options.accept("built")
@options.as_json
def command(folders: tuple[Path, ...], output: Path, accept: str, as_json: bool) -> None:
    """Join the reports of several shards or hosts.

    All must come from one plan. A job that none of them holds becomes an `error`.
    """
    report = merge(folders, output, events=options.Warnings())
    append_job_summary(markdown(report))
    options.emit(report_lines(report) if as_json else [table(report.results), "\n"], None)
    click.get_current_context().exit(exit_status(report.results, accept))
