import json
from pathlib import Path

import click

from orchestrator.api.results import diff
from orchestrator.cli import options
from orchestrator.report.changes import comparison_json, comparison_markdown, comparison_text
from orchestrator.report.publish import append_job_summary


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "json"]), help="[default: text]"
)
@options.as_json
@options.accept("pass")
@options.output_file
def command(
    old: Path, new: Path, form: str | None, as_json: bool, accept: str, output: Path | None
) -> None:
    """Compare two runs, job by job.

    OLD and NEW are each a results.json or its folder. Exits 1 on a regression, 3 if NEW holds an
    error, and 4 if the comparison is inconclusive.
    """
    form = options.chosen_format(form, as_json, "text")
    comparison = diff(old, new, accept=accept)
    summary = comparison_markdown(comparison)
    if form == "json":
        options.emit([json.dumps(comparison_json(comparison), indent=2), "\n"], output)
    else:
        options.emit(
            [summary] if form == "markdown" else [comparison_text(comparison), "\n"], output
        )
    append_job_summary(summary)
    click.get_current_context().exit(comparison.exit_status)
