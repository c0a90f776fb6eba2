"""Made-up results for the tests of reports."""

from orchestrator.core.check import Check
from orchestrator.results.model import Report, Result, dump_report

HOSTILE = (
    '=cmd|"/c calc"!A1 </script><img src=x onerror=alert(1)> [a](http://b) \x1b[31m`x`\x00\n# h'
)


def result(verdict="pass", torch="2.4.1", cuda="cpu", gcc="12", python="3.11", target="op", **rest):
    toolkit = "cpu" if cuda == "cpu" else "cu" + cuda.replace(".", "")
    rest.setdefault("expected", verdict not in ("fail", "error"))
    cell = rest.pop("cell", f"torch{torch}-{toolkit}-gcc{gcc}-py{python}")
    return Result(cell, torch, cuda, gcc, python, target, verdict, **rest)


def report(*results, plan=None):
    return Report("0.1.0", results, plan)


def save(folder, *results, plan=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "results.json").write_text(dump_report(report(*results, plan=plan)))
    return folder / "results.json"


def one_of_each():
    trained = {"train": Check("pass"), "fp16": Check("fail", "found Float", "dtype-unsupported")}
    return (
        result(
            "pass", checks={"cpu": trained}, finished_at="2026-01-02T03:04:05Z", hardware="Xeon"
        ),
        result(
            "built",
            cuda="12.1",
            summary="no GPU",
            checks={"cpu": {"train": Check("pass")}, "cuda": {"train": Check("not-run", "no GPU")}},
            observed={"arch": ["8.0"]},
        ),
        result(
            "fail",
            torch="2.7.1",
            stage="build",
            cause="torch-api-removed",
            evidence="op.cpp:3: error: no THC",
            location="op.cpp:3",
            advice="Use ATen.",
            nearest="torch2.4.1-cpu-gcc12-py3.11",
        ),
        result("error", torch="2.6.0", stage="environment", cause="network"),
        result("skipped", cuda="12.1", gcc="13", status="unsupported", summary="gcc is too new"),
    )


def hostile():
    """A result with markup, a formula and control characters wherever text can be."""
    names = ("cell", "torch", "cuda", "gcc", "python", "target", "stage", "cause", "summary")
    names += ("evidence", "location", "advice", "nearest", "runner", "hardware", "reproduce")
    names += ("finished_at", "status", "log", "dockerfile")
    return result(
        "fail",
        **dict.fromkeys(names, HOSTILE),
        notes=(HOSTILE,),
        checks={HOSTILE: {HOSTILE: Check("fail", HOSTILE, HOSTILE)}},
        observed={"gpu": HOSTILE, "patches": [HOSTILE], "arch": HOSTILE, HOSTILE: {"a": 1}},
        packages={HOSTILE: HOSTILE},
    )
