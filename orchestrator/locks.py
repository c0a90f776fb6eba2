"""File locks, which the kernel drops however their holder ends."""

import contextlib
import fcntl
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from weakref import WeakValueDictionary

_PATIENCE = 0.5  # seconds; a shorter wait is not worth a word

# Given what is waited for, and entered for as long as the wait lasts.
Announcer = Callable[[str], contextlib.AbstractContextManager[object]]

_announcers: list[Announcer] = []
_turns: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()
_finding_turn = threading.Lock()


@contextlib.contextmanager
def announcing_waits(announcer: Announcer) -> Iterator[None]:
    """Have every thread's waits for another process announced. The innermost announcer speaks."""
    _announcers.append(announcer)
    try:
        yield
    finally:
        _announcers.remove(announcer)


@contextlib.contextmanager
def locked(
    path: Path, *, shared: bool = False, wait: bool = True, doing: str | None = None
) -> Iterator[bool]:
    """Yields whether the lock was taken, which without `wait` it may not be.

    `doing` is what another holder would be doing, such as "installing torch".
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    with contextlib.ExitStack() as turn:
        our_turn = turn.enter_context(_turn(path, wait=wait))
        with path.open("a+") as file:
            taken = our_turn and _take_at_once(file.fileno(), mode)
            if wait and not taken:
                _wait_for(file.fileno(), mode, doing or f"using {path.parent}")
            if shared or not (taken or wait):
                turn.close()
            yield taken or wait


@contextlib.contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Leaves no file behind. Some network file systems cannot lock a folder, and go without."""
    with _turn(folder, wait=True):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with contextlib.suppress(OSError):
                if not _take_at_once(descriptor, fcntl.LOCK_EX):
                    _wait_for(descriptor, fcntl.LOCK_EX, f"writing to {folder}")
            yield
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def _turn(path: Path, *, wait: bool) -> Iterator[bool]:
    """Our own threads queue here, so that a wait for the file is a wait for another process."""
    with _finding_turn:
        turn = _turns.setdefault(path, threading.Lock())
    taken = turn.acquire(blocking=wait)
    try:
        yield taken
    finally:
        if taken:
            turn.release()


def _take_at_once(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for(descriptor: int, mode: int, doing: str) -> None:
    over = threading.Event()

    def announce() -> None:
        if not over.wait(_PATIENCE) and _announcers:
            with _announcers[-1](f"another run, which is {doing}"):
                over.wait()

    announcing = threading.Thread(target=announce, daemon=True)
    announcing.start()
    try:
        fcntl.flock(descriptor, mode)
    finally:
        over.set()
        announcing.join()
