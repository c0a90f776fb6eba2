"""Stopping the work of many threads at once."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from orchestrator.core.errors import RunFault
from orchestrator.runners.model import Cancelled


class Cancellation:
    """Stops every piece of work that it guards, from any thread."""

    def __init__(self) -> None:
        self._cancelled = False
        self._stops: set[Callable[[], object]] = set()
        self._lock = threading.Lock()

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            stops = list(self._stops)
        for stop in stops:
            threading.Thread(target=_quietly, args=[stop], daemon=True).start()

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    @contextlib.contextmanager
    def guard(self, stop: Callable[[], object], timeout: float) -> Iterator[None]:
        """Call `stop` on cancellation or after `timeout`, then raise Cancelled or a RunFault."""
        late = threading.Event()

        def expire() -> None:
            late.set()
            _quietly(stop)

        timer = threading.Timer(min(timeout, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        with self._lock:
            self.check()
            self._stops.add(stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            with self._lock:
                self._stops.discard(stop)
            self.check()
            if late.is_set():
                raise RunFault("timeout", f"stopped after {timeout:g} s")


def _quietly(stop: Callable[[], object]) -> None:
    # The work may have ended, or the engine died, a moment ago. Its own thread reports that.
    with contextlib.suppress(Exception):
        stop()
