"""Results as JSON."""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from orchestrator.results.model import SCHEMA, Check, Report, Result

_FIELDS = tuple(field.name for field in fields(Result))


def dump_report(report: Report) -> str:
    return "".join(report_lines(report))


def report_lines(report: Report) -> Iterator[str]:
    """One result to a line, which suits both `git diff` and ten thousand results."""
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
    data = {name: getattr(result, name) for name in _FIELDS}
    data["checks"] = {
        device: {name: _check_to_json(check) for name, check in checks.items()}
        for device, checks in result.checks.items()
    }
    data.update(
        observed=dict(result.observed), packages=dict(result.packages), notes=list(result.notes)
    )
    return data


def _check_to_json(check: Check) -> dict[str, str]:
    data: dict[str, str] = {"status": check.status}
    if check.reason is not None:
        data["reason"] = check.reason
    if check.cause is not None:
        data["cause"] = check.cause
    return data
