"""Rewrite docs/commands.md from the command line's own help."""

import inspect
from pathlib import Path

import click

from orchestrator.cli.main import COMMANDS, main

PAGE = Path(__file__).parents[1] / "docs/commands.md"
HEADER = """\
# Commands

<!-- Written by scripts/write_command_reference.py. Edit the help in orchestrator/cli/. -->

`torchmatrix COMMAND --help` prints the same text, and `torchmatrix --version` the version.
[Results](results.md#exit-statuses) explains the exit statuses.
"""


def escaped(text: str) -> str:
    """Outside backticks, Markdown would take these characters for markup."""
    parts = text.split("`")
    parts[::2] = (part.replace("<", "&lt;").replace("*", r"\*") for part in parts[::2])
    return "`".join(parts)


def table(heading: str, rows: list[tuple[str, str]]) -> str:
    cells = [(heading, "does"), ("---", "---"), *rows]
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in cells)
    return "".join(f"| {line} |\n" for line in lines)


def section(name: str) -> str:
    command = main.get_command(click.Context(main), name)
    context = click.Context(command, info_name=name)
    usage = " ".join(["torchmatrix", name, *command.collect_usage_pieces(context)])
    about = escaped(inspect.cleandoc(command.help).replace("\b\n", ""))
    records = [p.get_help_record(context) for p in command.params if isinstance(p, click.Option)]
    rows = [(f"`{option}`", escaped(does)) for option, does in filter(None, records)]
    options = f"\n{table('option', rows)}" if rows else ""
    return f"## {name}\n\n```\n{usage}\n```\n\n{about}\n{options}"


def reference() -> str:
    index = table("command", [(f"[`{name}`](#{name})", does) for name, does in COMMANDS.items()])
    return "\n".join([HEADER, index, *map(section, COMMANDS)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
