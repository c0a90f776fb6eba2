"""The command group. Commands are imported when called, so that `--help` stays instant."""

import contextlib
import importlib
import sys
from collections.abc import Iterator
from typing import Any

import click

from orchestrator import __version__
from orchestrator.cli import failures, signals
from orchestrator.locks import announcing_waits

COMMANDS = {
    "init": "Write a matrix.yaml from what a repo holds.",
    "plan": "List the cells, and say which cannot work and why.",
    "render": "Write a Dockerfile for each cell.",
    "run": "Build and test every target in every cell.",
    "check": "Build and test against the torch of the current Python.",
    "report": "Print the compatibility table.",
    "explain": "Find the cause of a failure in any log.",
    "find": "Find the newest combination where every target works.",
    "pin": "Write a working cell's Dockerfile, packages and wheels.",
    "upgrade": "Run two cells and say what the move would break.",
    "port": "Write and prove the patch that makes each target work in a cell.",
    "diff": "Compare two runs.",
    "merge": "Join the reports of several shards.",
    "shell": "Open a shell in a job's environment.",
    "schema": "Print the JSON Schema of matrix.yaml or of results.",
    "base": "Build a base image from Debian's packages, with no registry.",
    "doctor": "Say what this host can do.",
    "clean": "Remove what torchmatrix made.",
}
# The files that hold several commands, each as NAME_command. The rest are NAME.py's `command`.
_SHARED_FILES = {
    "host": ("base", "doctor", "clean"),
    "jobs": ("check", "find", "pin", "upgrade", "port", "shell"),
    "planning": ("plan", "render"),
    "results": ("diff", "merge"),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        file = next((file for file, names in _SHARED_FILES.items() if cmd_name in names), None)
        with signals.handled_by(signals.exit_at_once):
            module = importlib.import_module(f"orchestrator.cli.{file or cmd_name}")
        command: click.Command = getattr(module, f"{cmd_name}_command" if file else "command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with failures.reported():  # --help and --version print here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with failures.reported(), signals.handled_by(signals.unwind), announcing_waits(_waiting):
            return super().invoke(ctx)


@contextlib.contextmanager
def _waiting(what: str) -> Iterator[None]:
    print(f"waiting for {what}", file=sys.stderr)  # a live board redraws around this stream
    yield


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="torchmatrix")
def main() -> None:
    """Find the torch, CUDA, gcc and Python versions on which compiled extensions work."""
