import json
from pathlib import Path

import click

from orchestrator.cli.options import emit, output_file
from orchestrator.config.schema import matrix_schema
from orchestrator.results.schema import results_schema

SCHEMAS = {"matrix": matrix_schema, "results": results_schema}


@click.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS)), default="matrix")
@click.option("--json", is_flag=True, expose_value=False, help="A schema is JSON in any case.")
@output_file
def command(kind: str, output: Path | None) -> None:
    """Print the JSON Schema of matrix.yaml or of results.json."""
    emit([json.dumps(SCHEMAS[kind](), indent=2), "\n"], output)
