"""The HTML report: one file, which loads nothing and runs no script but its own."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from orchestrator.core.cell import AXES
from orchestrator.core.check import Checks
from orchestrator.core.verdict import VERDICTS
from orchestrator.report import wording
from orchestrator.report.excerpts import Excerpt, Excerpts
from orchestrator.report.picker import Picker, tested_gpu
from orchestrator.results.bulk import once_per_object
from orchestrator.results.model import Report, Result

_SCRIPTS = ("dom.js", "fit.js", "views.js", "details.js", "controls.js")
_STYLES = ("base.css", "results.css")
_TEXTS = (
    *("cell", *AXES, "target", "stage", "cause", "summary", "evidence", "location", "advice"),
    *("nearest", "reproduce", "runner", "hardware", "finished_at"),
)
_MOST_NEEDED_FIRST = ("fail", "error", "built", "pass", "skipped")


def html(report: Report, folder: Path | None = None) -> str:
    """`folder` is where the results' logs and Dockerfiles are; without it the page has none."""
    results = report.results
    script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
    targets = list(dict.fromkeys(result.target for result in results))
    data = _data(results, folder)
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    return environment.from_string(_asset("page.html.j2")).render(
        stamp=wording.STAMP,
        title=wording.line(wording.some(targets, 3)) or "No results",
        size=f"{wording.count(len(targets), 'target')} in "
        + wording.count(len({result.cell for result in results}), "cell"),
        provenance=wording.provenance(results),
        version=wording.line(report.tool_version),
        counts=Counter(result.verdict for result in results),
        verdicts=VERDICTS,
        meanings=_meanings(results),
        never_trained=wording.never_trained(results).replace("`", ""),
        plain="\n".join(map(_plain, data["jobs"])),
        style="\n".join(map(_asset, _STYLES)),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, separators=(",", ":"), check_circular=False).replace("<", "\\u003c"),
    )


def _meanings(results: Sequence[Result]) -> dict[str, str]:
    passes = [meaning for verdict, _, meaning in wording.legend(results) if verdict == "pass"]
    return wording.MEANINGS | ({"pass": ", or ".join(passes)} if passes else {})


def _asset(name: str) -> str:
    return (files("orchestrator.report") / "assets" / name).read_text(encoding="utf-8")


def _plain(job: dict[str, Any]) -> str:
    """A job as a browser without JavaScript shows it."""
    said = (job.get("cell"), job.get("target"), job["verdict"], *job["labels"], job["remark"])
    return "  ".join(filter(None, said))


def _data(results: Sequence[Result], folder: Path | None) -> dict[str, Any]:
    picker, shared = Picker(results), _Shared()
    jobs = [shared.job(result) | {"needs": picker.needs(result)} for result in results]
    return {
        "jobs": jobs,
        "tables": list(shared.tables),
        "lines": _attach_files(results, jobs, folder) if folder else [],
        "picker": picker.to_json(),
        "meanings": wording.MEANINGS,
        "weaker": wording.WEAKER_PASSES,
        "precisions": wording.PRECISIONS,
    }


class _Shared:
    """Jobs repeat each other's words and tables, so each is cleaned and stored once."""

    def __init__(self) -> None:
        self.tables: dict[tuple[tuple[str, ...], ...], int] = {}
        self._line = cache(wording.line)
        self._known_checks: dict[tuple[object, ...], int] = {}
        self._checks = once_per_object(self._place_of_checks)

    def job(self, result: Result) -> dict[str, Any]:
        clean = self._line
        observed = tuple(
            (clean(name), clean(", ".join(map(str, value)) if type(value) is list else str(value)))
            for name, value in result.observed.items()
            if value is not None and value != []
        )
        return {
            **{name: clean(value) for name in _TEXTS if (value := getattr(result, name))},
            "verdict": result.verdict,
            "labels": wording.qualifiers(result),
            "remark": wording.remark(result),
            "notes": [clean(note) for note in result.notes],
            "gpu": tested_gpu(result),
            "seconds": round(result.seconds),
            "checks": self._checks(result.checks),
            "observed": self.tables.setdefault(observed, len(self.tables)),
        }

    def _place_of_checks(self, checks: Checks) -> int:
        # Equal checks read from a file are one object, and identity is far quicker to hash.
        key = tuple((device, *found, *map(id, found.values())) for device, found in checks.items())
        if key not in self._known_checks:
            rows = tuple(
                tuple(map(self._line, (device, name, check.status, check.cause, check.reason)))
                for device, found in checks.items()
                for name, check in found.items()
            )
            self._known_checks[key] = self.tables.setdefault(rows, len(self.tables))
        return self._known_checks[key]


def _attach_files(results: Sequence[Result], jobs: list[dict[str, Any]], folder: Path) -> list[str]:
    excerpts = Excerpts(folder)
    pairs = zip(results, jobs, strict=True)
    for result, job in sorted(pairs, key=lambda pair: _MOST_NEEDED_FIRST.index(pair[0].verdict)):
        if result.log:
            job["log"] = _file(result.log, excerpts.log(result.log, result.evidence))
        if result.dockerfile:
            job["dockerfile"] = _file(result.dockerfile, excerpts.dockerfile(result.dockerfile))
    return list(excerpts.lines)


def _file(relative: str, excerpt: Excerpt | None) -> dict[str, Any]:
    return {"path": wording.line(relative), **(vars(excerpt) if excerpt else {})}
