"""JUnit XML: a suite for each target and a case for each cell. Only `pass` is a passing case."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from xml.sax.saxutils import escape

from orchestrator.report import wording
from orchestrator.results.model import Report, Result


def junit(report: Report) -> str:
    by_target = defaultdict(list)
    for result in report.results:
        by_target[result.target].append(result)
    jobs = wording.by_job(report.results)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', wording.STAMP]
    lines.append(f'<testsuites name="torchmatrix" {_totals(report.results)}>')
    for target, results in by_target.items():
        lines.append(f'  <testsuite name="{_text(target)}" {_totals(results)}>')
        lines += (_case(result, jobs) for result in results)
        lines.append("  </testsuite>")
    return "\n".join([*lines, "</testsuites>", ""])


def _element(result: Result) -> str | None:
    if result.verdict == "error":
        return "error"
    if result.verdict != "skipped" and not result.expected:
        return "failure"
    return None if result.verdict == "pass" else "skipped"


def _totals(results: Sequence[Result]) -> str:
    found = Counter(map(_element, results))
    return (
        f'tests="{len(results)}" failures="{found["failure"]}" errors="{found["error"]}" '
        f'skipped="{found["skipped"]}" time="{sum(result.seconds for result in results):.3f}"'
    )


def _case(result: Result, jobs: wording.Jobs) -> str:
    # Most viewers show nothing of a passing case but its name.
    labels = [word for word in wording.qualifiers(result) if word in ("patched", "command smoke")]
    name = f"{result.cell} ({', '.join(labels)})" if labels else result.cell
    start = f'<testcase classname="{_text(result.target)}" name="{_text(name)}"'
    outcome = _text(wording.outcome(result))
    rows = wording.explanation(result, jobs)
    rows += [(check, found.reason or "failed") for check, found in wording.failed_checks(result)]
    body = "\n".join([outcome, *(_text(f"{heading}: {text}") for heading, text in rows)])
    if element := _element(result):
        message = f"{outcome}: {_text(result.summary)}" if result.summary else outcome
        kind = _text(result.cause) or result.verdict
        inner = f'<{element} type="{kind}" message="{message}">{body}</{element}>'
    else:
        inner = f"<system-out>{body}</system-out>"
    return f'    {start} time="{result.seconds:.3f}">{inner}</testcase>'


def _text(text: str | None) -> str:
    return escape(wording.line(text), {'"': "&quot;"})
