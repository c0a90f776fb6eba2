"""Results as JSON."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from operator import attrgetter
from typing import Any

from orchestrator.core.check import Check, Checks
from orchestrator.results.bulk import once_per_object
from orchestrator.results.model import SCHEMA, Report, Result
from orchestrator.results.parsing import CHECKS, END, PACKAGES, START

_SHORT_FIELDS = tuple(f.name for f in fields(Result) if f.name not in ("checks", "packages"))
_short_values = attrgetter(*_SHORT_FIELDS)


def dump_report(report: Report) -> str:
    return "".join(report_lines(report))


def report_lines(report: Report) -> Iterator[str]:
    """One result to a line, which suits both `git diff` and ten thousand results."""
    yield f'{{"schema": {SCHEMA}, "tool_version": {json.dumps(report.tool_version)},\n'
    if plan := report.plan:
        outline = {"digest": plan.digest, "targets": plan.targets, "cells": plan.cells}
        yield f' "plan": {json.dumps(outline)},\n'
    yield START
    checks, packages = once_per_object(_checks_text), once_per_object(_packages_text)
    for number, result in enumerate(report.results, 1):
        short = json.dumps(_short(result)).removesuffix("}")
        shared = f"{CHECKS}{checks(result.checks)}{PACKAGES}{packages(result.packages)}"
        yield f"  {short}{shared}}}{',' if number < len(report.results) else ''}\n"
    yield END


def result_to_json(result: Result) -> dict[str, Any]:
    shared = {"checks": _checks_to_json(result.checks), "packages": dict(result.packages)}
    return _short(result) | shared


def _short(result: Result) -> dict[str, Any]:
    data = dict(zip(_SHORT_FIELDS, _short_values(result), strict=True))
    data.update(observed=dict(result.observed), notes=list(result.notes))
    return data


def _packages_text(packages: Mapping[str, str]) -> str:
    return json.dumps(dict(packages))


def _checks_text(checks: Checks) -> str:
    return json.dumps(_checks_to_json(checks))


def _checks_to_json(checks: Checks) -> dict[str, Any]:
    return {
        device: {name: _check_to_json(check) for name, check in found.items()}
        for device, found in checks.items()
    }


def _check_to_json(check: Check) -> dict[str, str]:
    data: dict[str, str] = {"status": check.status}
    if check.reason is not None:
        data["reason"] = check.reason
    if check.cause is not None:
        data["cause"] = check.cause
    return data
