"""Time `torchmatrix report` in each format, as a whole process, on made-up results.

    python benchmarks/report_many_results.py [COUNT...]

Each result is as heavy as a real one: 14 checks, 100 packages, a log and a Dockerfile. Verdicts
are drawn at random, so that no format can fold them. Prints the best of three runs.
"""

import itertools
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from orchestrator.core.check import CHECKS, Check
from orchestrator.core.verdict import VERDICTS
from orchestrator.results.model import Report, Result, report_lines
from orchestrator.results.nearest import with_nearest

FORMATS = ("table", "markdown", "html", "junit", "csv", "json", "badge")
TARGETS = ("apex", "correlation", "roi", "abn")
COMPILER_OUTPUT = "".join(f"[{n}/200] c++ -MMD -O2 -fPIC -c src/op{n}.cpp\n" for n in range(200))


def made_up(folder: Path, axes: tuple[str, ...], target: str, rng: random.Random) -> Result:
    torch, cuda, gcc, python = axes
    cell = f"torch{torch}-cu{cuda.replace('.', '')}-gcc{gcc}-py{python}"
    verdict = rng.choices(VERDICTS, (4, 3, 2, 0.2, 1))[0]
    failed = verdict in ("fail", "error")
    evidence = f"op.cpp:{rng.randrange(999)}:3: error: 'AT_CHECK' was not declared in this scope"
    log, dockerfile = f"logs/{cell}-{target}.log", f"logs/{cell}.Dockerfile"
    (folder / log).write_text(f"{COMPILER_OUTPUT}{evidence if failed else 'done'}\n")
    (folder / dockerfile).write_text(
        "".join(f"RUN install {v} {n}\n" for v in axes for n in range(9))
    )
    return Result(
        cell,
        torch,
        cuda,
        gcc,
        python,
        target,
        verdict,
        expected=not failed,
        stage="build" if failed else None,
        cause="torch-api-removed" if failed else None,
        summary="a line about how the job ended",
        evidence=evidence if failed else None,
        advice="Write TORCH_CHECK in place of AT_CHECK." if failed else None,
        checks={device: dict.fromkeys(CHECKS, Check("pass")) for device in ("cpu", "cuda")},
        observed={"torch": torch, "cuda": cuda, "gcc": gcc, "python": python, "arch": ["8.0"]},
        packages={"pip:torch": torch, "conda:python": python, "conda:gcc": gcc}
        | {f"conda:library-{n}": f"{cuda}.{n}" for n in range(97)},
        seconds=rng.uniform(10, 300),
        finished_at="2026-01-01T00:00:00Z",
        log=log,
        dockerfile=dockerfile,
        reproduce=f"torchmatrix run --only {cell} --target {target}",
    )


def write_results(folder: Path, count: int) -> None:
    (folder / "logs").mkdir()
    rng = random.Random(0)
    cells = itertools.product(
        (f"2.{minor}.0" for minor in range(count // 400 + 1)),
        ("11.8", "12.1", "12.4", "12.8", "13.0"),
        ("10", "11", "12", "13"),
        ("3.9", "3.10", "3.11", "3.12", "3.13"),
    )
    jobs = itertools.islice(itertools.product(cells, TARGETS), count)
    results = with_nearest(made_up(folder, axes, target, rng) for axes, target in jobs)
    with (folder / "results.json").open("w") as file:
        file.writelines(report_lines(Report("benchmark", results)))


def measure(folder: Path, form: str) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "orchestrator", "report", str(folder), "--format", form]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"report --format {form} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("| results | format | wall s | CPU s | peak MB |\n| --- | --- | --- | --- | --- |")
    for count in map(int, sys.argv[1:] or ("1000", "10000")):
        with tempfile.TemporaryDirectory() as name:
            # In another process, because a child's peak memory starts at its parent's.
            writer = multiprocessing.Process(target=write_results, args=(Path(name), count))
            writer.start()
            writer.join()
            for form in FORMATS:
                wall, cpu, peak = min(measure(Path(name), form) for _ in range(3))
                print(f"| {count:,} | {form} | {wall:.2f} | {cpu:.2f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
