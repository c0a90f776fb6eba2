from collections.abc import Iterable
from pathlib import Path

import click

from orchestrator.cli import options
from orchestrator.core.errors import InputError
from orchestrator.markers import END, START
from orchestrator.report import markdown
from orchestrator.report.badge import badge
from orchestrator.report.junit import junit
from orchestrator.report.spreadsheet import spreadsheet
from orchestrator.results.model import RESULTS_FILE, Report, report_lines
from orchestrator.results.reading import read_report, results_file

FORMATS = ("table", "markdown", "html", "junit", "csv", "json", "badge")


@click.command("report")
@click.argument("results", required=False, type=click.Path(path_type=Path))
@options.matrix_file
@click.option("--format", "form", type=click.Choice(FORMATS), help="[default: table]")
@options.as_json
@options.output_file
@click.option(
    "--update",
    type=click.Path(path_type=Path),
    metavar="README.md",
    help=f"Put the Markdown table in this file, between {START} and {END}.",
)
def command(
    results: Path | None,
    file: Path,
    form: str | None,
    as_json: bool,
    output: Path | None,
    update: Path | None,
) -> None:
    """Print the compatibility table.

    RESULTS is a results.json or its folder; by default, reports/ beside the matrix.
    """
    form = options.chosen_format(form, as_json, "markdown" if update and not output else "table")
    beside = file if file.is_dir() else file.parent
    path = results_file(results) if results else beside / "reports" / RESULTS_FILE
    report = read_report(path)
    if update:
        changed = markdown.update(update, markdown.markdown(report))
        click.echo(f"{'Updated' if changed else 'Nothing to change in'} {update}", err=True)
        if not output and form == "markdown":
            return
    if output and output.exists() and output.samefile(path):
        raise InputError(f"{output} holds the results themselves; give -o another file")
    options.emit(_render(form, report, path.parent), output)


def _render(form: str, report: Report, folder: Path) -> Iterable[str]:
    # Jinja, the facts and tabulate take as long to import as the other formats take to run.
    if form == "html":
        from orchestrator.report.page import html

        return [html(report, folder)]
    if form == "table":
        from orchestrator.report.terminal import table

        return [table(report.results), "\n"]
    if form == "json":
        return report_lines(report)
    plain = {"markdown": markdown.markdown, "junit": junit, "csv": spreadsheet, "badge": badge}
    return [plain[form](report)]
