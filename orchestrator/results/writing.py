"""Results as JSON."""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from orchestrator.core.check import Check
from orchestrator.results.model import SCHEMA, Report, Result

_LONG_FIELDS = ("checks", "packages")  # last on a result's line
_SHORT_FIELDS = tuple(each.name for each in fields(Result) if each.name not in _LONG_FIELDS)


def dump_report(report: Report) -> str:
    return "".join(report_lines(report))


def report_lines(report: Report) -> Iterator[str]:
    """One result to a line, which suits `git diff`."""
    yield f'{{"schema": {SCHEMA}, "tool_version": {json.dumps(report.tool_version)},\n'
    if plan := report.plan:
        outline = {"digest": plan.digest, "targets": plan.targets, "cells": plan.cells}
        yield f' "plan": {json.dumps(outline)},\n'
    yield ' "results": [\n'
    for number, result in enumerate(report.results, 1):
        comma = "," if number < len(report.results) else ""
        yield f"  {json.dumps(result_to_json(result))}{comma}\n"
    yield "]}\n"


def result_to_json(result: Result) -> dict[str, Any]:
    checks = {
        device: {name: _check_to_json(check) for name, check in found.items()}
        for device, found in result.checks.items()
    }
    names = (name for name in _SHORT_FIELDS if name != "image" or result.image is not None)
    return {name: getattr(result, name) for name in names} | {
        "observed": dict(result.observed),
        "notes": list(result.notes),
        "checks": checks,
        "packages": dict(result.packages),
    }


def _check_to_json(check: Check) -> dict[str, str]:
    data = {"status": check.status, "reason": check.reason, "cause": check.cause}
    return {name: value for name, value in data.items() if value is not None}
