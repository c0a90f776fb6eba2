"""A run's progress, on stderr: live on a terminal, and plain lines elsewhere."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import click

from orchestrator.execute.events import CompileProgress, Events
from orchestrator.redact import redact
from orchestrator.results.model import Result

_COLOURS = {"pass": "green", "built": "blue", "fail": "red", "error": "magenta", "skipped": None}
PAUSE = 5.0  # the least seconds between two plain lines about one build


@dataclass
class _Step:
    activity: str
    log: Path | None
    progress: CompileProgress | None = None
    pause: threading.Timer | None = None
    since: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.since


class PlainProgress(Events):
    """A line for each thing that begins or ends, and now and then one for a build."""

    def __init__(self) -> None:
        self.total = self.done = 0
        self._lock = threading.RLock()
        self._logs: dict[str, Path] = {}
        self._active: dict[str, _Step] = {}
        self._unread = False

    def expect(self, jobs: int) -> None:
        self.total += jobs

    def log_opened(self, subject: str, path: Path) -> None:
        self._logs[subject] = path

    def doing(self, subject: str, activity: str | None) -> None:
        with self._lock:
            earlier = self._active.pop(subject, None)
            if earlier and earlier.pause:
                earlier.pause.cancel()
            if activity:
                self._active[subject] = step = _Step(activity, self._logs.pop(subject, None))
        if activity and not (earlier and earlier.activity == activity):
            self._begun(subject, step)

    def compiled(self, subject: str, progress: CompileProgress) -> None:
        with self._lock:
            if step := self._active.get(subject):
                step.progress = progress
                if step.pause is None:
                    self._update(subject, step, None)

    def finished(self, result: Result) -> None:
        with self._lock:
            self.done += 1
            count = f"[{self.done}/{self.total}]"
        if result.verdict != "skipped":
            verdict = click.style(result.verdict, fg=_COLOURS[result.verdict], bold=True)
            cause = f" ({result.cause})" if result.cause else ""
            took = "cached" if result.cached else f"{result.seconds:.0f} s"
            self.say(f"{count} {verdict}{cause} {result.cell} {result.target}, {took}")

    def warn(self, message: str) -> None:
        self.say(f"warning: {redact(message)}")

    def say(self, line: str) -> None:
        """Never raises: inside a job, that would become the job's `error`."""
        try:
            click.echo(line, err=True)
        except OSError as error:
            if isinstance(error, BrokenPipeError) and not self._unread:
                self._unread = True
                os.kill(os.getpid(), signal.SIGINT)

    def _begun(self, subject: str, step: _Step) -> None:
        self.say(f"{step.activity} {subject}" + (f", log: {step.log}" if step.log else ""))

    def _update(self, subject: str, step: _Step, said: CompileProgress | None) -> None:
        """Say what is new, then keep quiet for a while: the longer, the older the build."""
        with self._lock:
            step.pause = None
            if self._active.get(subject) is step and step.progress != said:
                self.say(f"{step.activity} {subject}: {step.progress}, {step.seconds:.0f} s")
                pause = min(max(PAUSE, step.seconds / 4), 24 * PAUSE)
                step.pause = threading.Timer(pause, self._update, (subject, step, step.progress))
                step.pause.daemon = True
                step.pause.start()


class LiveProgress(PlainProgress):
    """A board of what is under way, below the lines of what has finished."""

    def __init__(self) -> None:
        from rich.console import Console
        from rich.live import Live

        super().__init__()
        console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self.live = Live(
            console=console, get_renderable=self._board, transient=True, redirect_stdout=False
        )

    def say(self, line: str) -> None:
        from rich.text import Text

        with contextlib.suppress(OSError):  # the terminal was closed
            self.live.console.print(Text.from_ansi(line), soft_wrap=True)

    def _begun(self, subject: str, step: _Step) -> None:
        """The board shows it."""

    def _update(self, subject: str, step: _Step, said: CompileProgress | None) -> None:
        """The board shows it."""

    def _board(self) -> str:
        lines = [f"{self.done} of {self.total} jobs done"]
        for subject, step in list(self._active.items()):
            progress = f"  {step.progress}" if step.progress else ""
            lines.append(f"  {step.activity:<10} {subject}{progress}  {step.seconds:.0f} s")
            if step.log:
                lines.append(f"    {_short(step.log)}")
        return "\n".join(lines)


def _short(path: Path) -> Path:
    """As a shell would take it, so that it fits on one line to be copied."""
    home = os.environ.get("HOME", "").rstrip("/")
    return Path("~", path.relative_to(home)) if home and path.is_relative_to(home) else path


@contextlib.contextmanager
def progress() -> Iterator[Events]:
    if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        yield PlainProgress()
        return
    shown = LiveProgress()
    with shown.live:
        yield shown
