"""What a run says as it goes. The CLI draws it."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from orchestrator.execute.compile_count import CompileProgress
from orchestrator.results.model import Result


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

    @contextlib.contextmanager
    def waiting(self, what: str) -> Iterator[None]:
        """Lasts while work is held up by another run, or for a GPU or disk space."""
        self.doing(f"for {what}", "waiting")
        try:
            yield
        finally:
            self.doing(f"for {what}", None)

    def finished(self, result: Result) -> None:
        """A job has its result."""

    def warn(self, message: str) -> None:
        """Something is amiss, and the work goes on."""

    def warn_of(self, messages: Iterable[str]) -> None:
        for message in messages:
            self.warn(message)


SILENT = Events()
