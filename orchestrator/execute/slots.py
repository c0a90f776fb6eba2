"""Which of the waiting jobs runs next."""

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterator


class Slots:
    """So many jobs at once.

    Builds of one kind can reuse each other's objects, but only finished ones. So while one runs,
    the others let any different work go first, even work whose cell is still being installed.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._coming: list[Hashable] = []
        self._running: list[Hashable] = []
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def booked(self, kind: Hashable) -> Iterator[Callable[[], None]]:
        """Enter before the cell is installed. Yields a call that waits for the slot."""
        place = self._coming

        def take() -> None:
            nonlocal place
            with self._changed:
                self._changed.wait_for(lambda: self._may_start(kind))
                place.remove(kind)
                place = self._running
                place.append(kind)
                self._changed.notify_all()

        with self._changed:
            place.append(kind)
        try:
            yield take
        finally:
            with self._changed:
                place.remove(kind)
                self._changed.notify_all()

    def _may_start(self, kind: Hashable) -> bool:
        if len(self._running) >= self._count:
            return False
        return kind not in self._running or all(each in self._running for each in self._coming)
