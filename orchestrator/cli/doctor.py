from dataclasses import asdict

import click
from tabulate import tabulate

from orchestrator.cli import options
from orchestrator.execute.health import examine


@click.command("doctor")
@options.as_json
def command(as_json: bool) -> None:
    """Say what this host can do, and what to do about the rest. Changes nothing."""
    abilities = examine()
    if as_json:
        options.print_json({each.subject: asdict(each) for each in abilities})
    else:
        rows = [(each.subject, "yes" if each.ready else "no", each.detail) for each in abilities]
        click.echo(tabulate(rows, tablefmt="plain"))
