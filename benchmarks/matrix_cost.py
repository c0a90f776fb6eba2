"""What an eight-cell matrix costs with torchmatrix, with a Dockerfile loop, and with nox.

    python benchmarks/matrix_cost.py [--tool NAME]... [--cells 2|4|8] [--folder DIR]

Takes hours on two cores, and wants the machine to itself. Figures are saved in the folder as they
come, so a stopped benchmark carries on. It starts with `torchmatrix clean`, on the current engine.
With --cells the alternatives run only so many, and their totals are estimates.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

import docker
import yaml
from alternatives import BASE, layer_bytes, loop_cell, nox_cell, remove_loop_images
from cpu_profile import cpu_profile
from tabulate import tabulate
from workload import CASES, CELLS, SAMPLES, bytes_on_disk, call, cases, timed

from orchestrator.config.model import PypiSource, Sources, Target
from orchestrator.core.cell import Cell
from orchestrator.runners.host import this_machine
from orchestrator.targets.fetch import Fetcher

ALTERNATIVES = {"loop": loop_cell, "nox": nox_cell}
Figures = dict[str, dict[str, dict[str, float]]]  # by tool, by part, by case


def pristine_source(folder: Path) -> Path:
    target = Target("correlation", PypiSource("spatial-correlation-sampler==0.5.0"))
    tree = (
        Fetcher(folder / "fetched", Sources())
        .prepare(target, Cell("2.4.1", "12.1", "12", "3.11"))
        .tree
    )
    assert tree
    return tree


def torchmatrix(pristine: Path, folder: Path) -> dict[str, float]:
    axes = {axis: sorted({getattr(cell, axis) for cell in CELLS}) for axis in CELLS[0]._fields}
    matrix = {"matrix": axes, "arch": ["8.0"], "sources": {"torch": "pypi", "base_image": BASE}}
    matrix["targets"] = {"correlation": {"path": "source", "smoke": "smoke.py"}}
    (folder / "matrix.yaml").write_text(yaml.safe_dump(matrix))
    env = os.environ | {"TORCHMATRIX_CACHE": str(folder / "cache")}
    command = [sys.executable, "-m", "orchestrator"]
    call([*command, "clean"], folder, env)
    before, figures = engine_bytes(), {}
    for case in cases(pristine, folder):
        with cpu_profile() as spent:
            figures[case] = timed(lambda: call([*command, "run", "--gpus", "none"], folder, env))
        figures |= {f"{case}: core-seconds, {group}": count for group, count in spent.items()}
        results = json.loads((folder / "reports/results.json").read_text())["results"]
        assert {result["checks"]["cpu"]["train"]["status"] for result in results} == {"pass"}
        figures[f"{case}: files compiled"] = sum(result["compiled"] for result in results)
        if case == "cold":
            figures["disk"] = engine_bytes() - before + bytes_on_disk(folder / "cache")
    call([*command, "clean"], folder, env)
    return figures


def engine_bytes() -> int:
    volumes = docker.from_env(timeout=600).df()["Volumes"] or []
    return layer_bytes() + sum(volume["UsageData"]["Size"] for volume in volumes)


def measure(tool: str, cells: int, folder: Path, figures: Figures) -> None:
    pristine, work = pristine_source(folder), folder / tool
    work.mkdir(exist_ok=True)
    for cell in SAMPLES[cells] if tool in ALTERNATIVES else [None]:
        name = " ".join(cell or ["all"])
        if name not in figures.get(tool, {}):
            found = (
                ALTERNATIVES[tool](cell, pristine, work) if cell else torchmatrix(pristine, work)
            )
            figures.setdefault(tool, {})[name] = found
            (folder / "figures.json").write_text(json.dumps(figures, indent=2))
            print(tool, name, found, flush=True)
    if tool == "loop":
        remove_loop_images()


def summary(figures: Figures) -> str:
    rows = []
    for case in (*CASES, "disk"):
        unit, label = (1e9, "GB") if case == "disk" else (1, "s")
        totals = {tool: total(tool, parts, case) / unit for tool, parts in figures.items()}
        others = [each for tool, each in totals.items() if tool in ALTERNATIVES]
        gain = min(others) / totals["torchmatrix"] if others and "torchmatrix" in totals else None
        rows.append([f"{case}, {label}", *totals.values(), gain])
    headers = [
        f"{tool}, from {len(parts)} cells" if tool in ALTERNATIVES else tool
        for tool, parts in figures.items()
    ]
    table = tabulate(rows, ["case", *headers, "times better"], "github", floatfmt=".1f")
    ours = figures.get("torchmatrix", {}).get("all", {})
    return "\n".join([table, *(f"{name}: {value}" for name, value in ours.items() if ":" in name)])


def total(tool: str, parts: dict[str, dict[str, float]], case: str) -> float:
    measured = sum(part[case] for part in parts.values())
    return measured * len(CELLS) / len(parts) if tool in ALTERNATIVES else measured


def main() -> None:
    tools = ["torchmatrix", *ALTERNATIVES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", action="append", choices=tools)
    parser.add_argument("--cells", type=int, choices=list(SAMPLES), default=len(CELLS))
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "torchmatrix-bench")
    )
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    saved = folder / "figures.json"
    figures = json.loads(saved.read_text()) if saved.exists() else {}
    for tool in arguments.tool or tools:
        measure(tool, arguments.cells, folder, figures)
    print(this_machine().description, summary(figures), sep="\n")


if __name__ == "__main__":
    main()
