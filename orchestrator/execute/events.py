"""What a run says as it goes. The CLI draws it."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from orchestrator.results.model import Result


@dataclass(frozen=True)
class CompileProgress:
    """Files compiled so far. The total grows when a build turns out to have another part."""

    done: int
    total: int | None = None
    percent: int | None = None  # CMake's own estimate, where make runs it

    def __str__(self) -> str:
        if self.percent is not None:
            return f"{self.percent}%, file {self.done}"
        if self.total:
            return f"{self.done} of {self.total} files compiled"
        return f"{self.done} {'file' if self.done == 1 else 'files'} compiled"


class Events:
    """Hears of progress and warnings, from many threads. Override what you want to hear of."""

    def expect(self, jobs: int) -> None:
        """So many more results are coming."""

    def log_opened(self, subject: str, path: Path) -> None:
        """What the subject begins next prints to this file, which is removed when it stops."""

    def doing(self, subject: str, activity: str | None) -> None:
        """A job or a layer has begun something, or with None, has stopped."""

    def compiled(self, subject: str, progress: CompileProgress) -> None:
        """A build has come this far."""

    def waiting(self, what: str) -> contextlib.AbstractContextManager[None]:
        """Lasts while work is held up by another run, or for a GPU or disk space."""
        return announced(self, f"for {what}", "waiting")

    def finished(self, result: Result) -> None:
        """A job has its result."""

    def warn(self, message: str) -> None:
        """Something is amiss, and the work goes on."""

    def warn_of(self, messages: Iterable[str]) -> None:
        for message in messages:
            self.warn(message)


SILENT = Events()


@contextlib.contextmanager
def announced(events: Events, subject: str, activity: str) -> Iterator[None]:
    events.doing(subject, activity)
    try:
        yield
    finally:
        events.doing(subject, None)
