from dataclasses import asdict

import click
from tabulate import tabulate

from orchestrator.api.host import doctor
from orchestrator.cli import options


@click.command("doctor")
@click.option("--pull", is_flag=True, help="Pull the default base image if it is not here.")
@options.as_json
def command(pull: bool, as_json: bool) -> None:
    """Say what this host can do, and what to do about the rest.

    Starts a container as a job does, with a GPU if there is one, and removes it.
    """
    abilities = doctor(pull=pull)
    if as_json:
        options.print_json({each.subject: asdict(each) for each in abilities})
    else:
        rows = [(each.subject, "yes" if each.ready else "no", each.detail) for each in abilities]
        click.echo(tabulate(rows, tablefmt="plain"))
