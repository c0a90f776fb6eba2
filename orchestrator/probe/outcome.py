"""What the probe reports: a stage's failure, or a check's status. Both travel as JSON."""

import os
import sys

MYPY = False
if MYPY:
    from typing import Any

    from .protocol import Failure, Outcome, Status

HEAD = 4000
TAIL = 8000
LINE = 500


class NotRun(Exception):
    """The check cannot say anything about the op; the message says why."""

    def __init__(self, reason, cause=None):
        # type: (str, str | None) -> None
        Exception.__init__(self, reason)
        self.cause = cause


class Failed(Exception):
    """The probe itself saw the check's condition broken."""

    def __init__(self, reason, cause=None, output=None):
        # type: (str, str | None, str | None) -> None
        Exception.__init__(self, reason)
        self.cause = cause
        self.output = output


def failure(stage, cause, summary, output=""):
    # type: (str, str | None, str, str) -> Failure
    return {
        "stage": stage,
        "cause": cause,
        "summary": one_line(summary),
        "output": bounded(output or summary),
    }


def check(status, reason=None, output=None, cause=None):
    # type: (Status, str | None, str | None, str | None) -> Outcome
    return {
        "status": status,
        "reason": reason and one_line(reason),
        "output": output and bounded(output),
        "cause": cause,
    }


def one_line(message):
    # type: (str) -> str
    return text(message).strip().split("\n")[0][:LINE].rstrip()


def bounded(message):
    # type: (str) -> str
    message = text(message)
    if len(message) <= HEAD + TAIL:
        return message
    return message[:HEAD] + "\n[...]\n" + message[-TAIL:]


def text(value):
    # type: (str | bytes) -> str
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else value


def native(value):
    # type: (Any) -> str
    """Python 2 reads JSON as `unicode`, which does not mix with paths that are not ASCII."""
    return value if isinstance(value, str) else value.encode("utf-8")


def log(message):
    # type: (str) -> None
    echo((text(message) + "\n").encode("utf-8", "replace"))


def echo(data):
    # type: (bytes) -> None
    """Write to the job's log, whatever the locale."""
    sys.stdout.flush()
    while data:
        data = data[os.write(1, data) :]
