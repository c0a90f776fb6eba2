"""Parses, calls and prints: the only package that prints or exits."""

import sys

from orchestrator.cli import signals

# The script imports click before it calls `main`. A program that imports us keeps its handlers.
if sys.argv and sys.argv[0].endswith(("bin/torchmatrix", "orchestrator/__main__.py")):
    signals.take_over()
