"""docs/tutorial.md, followed as a reader would: its files are written and its commands are run."""

import os
import re
import subprocess
import sys

import pytest

from tests.project import ROOT, Project

# A block of commands, or one whose introduction ends with the name of the file that it is.
BLOCK = re.compile(r"(?ms)(?:`(?P<file>[\w./]+)`:\n\n```\w+|^```console)\n(?P<text>.*?)^```")
PRELUDE = 'torchmatrix() { "$PYTHON" -m orchestrator "$@"; }\n'


def comparable(line):
    """Without column widths, times, and the newest versions, which change with the facts."""
    line = re.sub(r"torch2\.\S+", "CELL", re.sub(r"\b[\d.]+ s\b", "TIME", line))
    return " ".join(line.split())


@pytest.mark.toolchain
def test_the_tutorial_prints_what_it_shows(tmp_path, local_cache):
    project = Project.copy_of(ROOT / "examples/tutorial", tmp_path / "softplus", local_cache)
    env = project.env | {"PYTHON": sys.executable, "PYTHONPATH": os.fspath(ROOT)}
    seen = []
    for block in BLOCK.finditer((ROOT / "docs/tutorial.md").read_text(encoding="utf-8")):
        if block["file"]:
            (project.folder / block["file"]).write_text(block["text"])
            continue
        lines = block["text"].splitlines()
        script = PRELUDE + "\n".join(line[2:] for line in lines if line.startswith("$ "))
        done = subprocess.run(
            ["sh", "-c", script], cwd=project.folder, env=env, capture_output=True, text=True
        )
        printed = set(map(comparable, done.stdout.splitlines()))
        shown = [line for line in lines if line not in ("", "...") and not line.startswith("$ ")]
        missing = [line for line in shown if comparable(line) not in printed]
        assert missing == [], done.stdout + done.stderr
        if "torchmatrix run" in script:
            seen += [(r["verdict"], r["cause"]) for r in project.saved() if r["python"] == "3.7"]
    assert seen == [("built", None), ("fail", "torch-api-missing"), ("pass", None)]
