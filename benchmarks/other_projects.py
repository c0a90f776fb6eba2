"""How many PyPI source distributions get a true verdict from `init` and `run`, with no edit.

Only the cell and `sources` are set. Usage: other_projects.py [--runner local] [NAME...]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from tabulate import tabulate

from orchestrator.config.model import Sources
from orchestrator.targets.pypi import fetch_pypi
from orchestrator.targets.store import Store

SOURCES = {"torch": "pypi", "base_image": "torchmatrix-base:bookworm"}
CUDA = {"torch": "2.4.1", "cuda": "12.1", "gcc": "12", "python": "3.11"}
OLD = {"torch": "1.1.0", "cuda": "cpu", "gcc": "7", "python": "3.7"}
# The cell, and the true outcome there with no GPU: model-labelled, from each project's source.
PROJECTS = {
    "dcnv4==1.0.0.post2": (CUDA, "built"),  # setup.py raises without a GPU
    "qtorch==0.3.0": (CUDA, "built"),  # compiles at import, its CUDA half only with a GPU
    # CMake, which downloads pybind11 from GitHub and sets C++14
    "fast-rnnt==1.3": (CUDA, "fail torch-api-removed"),
    "haste-pytorch==0.5.0rc0": (CUDA, "fail arch-unsupported"),  # a Makefile that names sm_37
    "torch-scatter==1.1.2": (OLD | {"torch": "1.0.1"}, "pass"),  # has tests
    "spatial-correlation-sampler==0.0.8": (CUDA, "fail torch-api-removed"),  # THC
    "inplace-abn==1.1.0": (OLD, "built"),  # setuptools_scm; no tests
}


def first_run(folder: Path, cell: dict[str, str], *options: str) -> list[dict[str, str]]:
    """What a new user gets in this folder, for one cell."""
    command = [sys.executable, "-m", "orchestrator"]
    subprocess.run([*command, "init"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    file = folder / "matrix.yaml"
    matrix = yaml.safe_load(file.read_text()) | {"matrix": cell, "sources": SOURCES}
    file.write_text(yaml.safe_dump(matrix, sort_keys=False))
    arguments = ["run", "--gpus", "none", "--json", *options]
    done = subprocess.run([*command, *arguments], cwd=folder, stdout=subprocess.PIPE)
    return json.loads(done.stdout)["results"] if done.stdout else []


def outcome(results: list[dict[str, str]]) -> str:
    found = {f"{each['verdict']} {each['cause'] or ''}".strip() for each in results}
    return ", ".join(sorted(found)) or "no result"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runner", default="docker")
    parser.add_argument("--keep", type=Path, help="a folder to leave the projects in")
    options = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(Path(scratch, "sources"))
        for requirement, (cell, true) in PROJECTS.items():
            name = requirement.partition("==")[0]
            if options.names and name not in options.names:
                continue
            folder = (options.keep or Path(scratch)) / name
            shutil.copytree(fetch_pypi(store, requirement, Sources()).tree, folder)
            started = time.monotonic()
            found = outcome(first_run(folder, cell, "--runner", options.runner))
            rows.append((requirement, cell["torch"], true, found, time.monotonic() - started))
    print(tabulate(rows, ["project", "torch", "true", "found", "seconds"], floatfmt=".0f"))
    print(f"{sum(row[2] == row[3] for row in rows)} of {len(rows)} got their true verdict")


if __name__ == "__main__":
    main()
