"""File locks, which the kernel drops however their holder ends."""

import contextlib
import fcntl
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

_PATIENCE = 0.5  # seconds; a shorter wait is not worth a word

# Given what is waited for, and entered for as long as the wait lasts.
Announcer = Callable[[str], contextlib.AbstractContextManager[object]]

_announcers: list[Announcer] = []
_held: list[Path] = []  # by this process, whose threads also wait for each other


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
    with path.open("a+") as file:
        if not _take_at_once(file.fileno(), mode):
            if not wait:
                yield False
                return
            _wait_for(file.fileno(), mode, path, doing or f"using {path.parent}")
        with _noted_as_held(path):
            yield True


@contextlib.contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Leaves no file behind. Some network file systems cannot lock a folder, and go without."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):
            if not _take_at_once(descriptor, fcntl.LOCK_EX):
                _wait_for(descriptor, fcntl.LOCK_EX, folder, f"writing to {folder}")
        with _noted_as_held(folder):
            yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def _noted_as_held(path: Path) -> Iterator[None]:
    _held.append(path)
    try:
        yield
    finally:
        _held.remove(path)


def _take_at_once(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for(descriptor: int, mode: int, path: Path, doing: str) -> None:
    over = threading.Event()

    def announce() -> None:
        while not over.wait(_PATIENCE):
            if _announcers and path not in _held:
                with _announcers[-1](f"another run, which is {doing}"):
                    over.wait()

    announcing = threading.Thread(target=announce, daemon=True)
    announcing.start()
    try:
        fcntl.flock(descriptor, mode)
    finally:
        over.set()
        announcing.join()
