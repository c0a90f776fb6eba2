"""Ctrl-C, SIGTERM and a closed terminal, which all stop a command the same way.

Loaded before anything slow, so it imports next to nothing.
"""

import atexit
import contextlib
import os
import signal
from collections.abc import Callable, Iterator

from orchestrator.core.errors import Exit

Handler = Callable[[int, object], None]


class Interrupted(KeyboardInterrupt):
    """Python ends by SIGINT after a plain KeyboardInterrupt in an `exec`, even a handled one."""


def exit_at_once(number: int, frame: object) -> None:
    """For when there is nothing to clean up. An import may swallow or garble an exception."""
    with contextlib.suppress(OSError):
        os.write(2, b"error: interrupted\n")
    os._exit(Exit.ERROR)


def unwind(number: int, frame: object) -> None:
    raise Interrupted


def take_over() -> None:
    """From now until the process ends. Once the exit status is settled, it stands."""
    for each in _stopping_signals():
        signal.signal(each, exit_at_once)
        atexit.register(signal.signal, each, signal.SIG_IGN)


@contextlib.contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    before = {}
    with contextlib.suppress(ValueError):  # only the main thread has signals
        before = {each: signal.signal(each, handler) for each in _stopping_signals()}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)


def _stopping_signals() -> list[signal.Signals]:
    # Under nohup, a closed terminal is meant to change nothing.
    hangup = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hangup]
