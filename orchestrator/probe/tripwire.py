"""Whether any instruction of some libraries runs, however they are called.

Their code is made non-executable, so the first call into it faults. The handler notes that and
makes the code executable again, and the call goes on. This tells whether a call of torch.ops ends
in the libraries, on any thread, and is not set off by the loader or the unwinder reading one.
"""

import ctypes
import gc
import mmap
import os
import signal

from .outcome import MYPY, NotRun

if MYPY:
    from collections.abc import Callable
    from typing import Any

SIGACTION_BYTES = 256  # at least sizeof(struct sigaction)
HANDLER = ctypes.CFUNCTYPE(None, ctypes.c_int)


class Tripwire(object):
    """Enter it once the libraries are loaded and warm: loading one runs its code too."""

    def __init__(self, libraries):
        # type: (list[str]) -> None
        self._libraries = libraries
        self.tripped = False
        self._ranges = []  # type: list[tuple[int, int, int]]
        self._libc = ctypes.PyDLL(None)
        self._handler = HANDLER(self._trip)
        self._previous = ctypes.create_string_buffer(SIGACTION_BYTES)

    def __enter__(self):
        # type: () -> Tripwire
        self._ranges = _code_ranges(self._libraries)
        if not self._protect(mmap.PROT_EXEC):
            raise NotRun("cannot tell whether the target's compiled code runs: mprotect is refused")
        gc.disable()  # a collection visits the library's types, which runs its code
        self._libc.sigaction(int(signal.SIGSEGV), None, self._previous)
        self._libc.signal(int(signal.SIGSEGV), self._handler)
        self._protect(0)
        return self

    def __exit__(self, *_):
        # type: (*object) -> None
        self._disarm()
        gc.enable()

    def around(self, function):
        # type: (Callable[[], Any]) -> Any
        with self:
            return function()

    def require_tripped(self):
        # type: () -> None
        if self._libraries and not self.tripped:
            raise NotRun("the step never reached the target's compiled code")

    def _trip(self, _signal):
        # type: (int) -> None
        # A real segmentation fault lands here too: it recurs, and meets the previous handler.
        self.tripped = True
        self._disarm()

    def _disarm(self):
        # type: () -> None
        self._protect(mmap.PROT_EXEC)
        self._libc.sigaction(int(signal.SIGSEGV), self._previous, None)

    def _protect(self, execute):
        # type: (int) -> bool
        errors = [
            self._libc.mprotect(ctypes.c_void_p(start), ctypes.c_size_t(size), access | execute)
            for start, size, access in self._ranges
        ]
        return not any(errors)


def _mapped_code():
    # type: () -> list[tuple[bytes, bytes, bytes]]
    """The address range, permissions and path of each executable mapping of a file."""
    with open("/proc/self/maps", "rb") as stream:
        rows = [line.rstrip(b"\n").split(None, 5) for line in stream]
    return [
        (r[0], r[1], r[5]) for r in rows if len(r) == 6 and b"x" in r[1] and os.path.isfile(r[5])
    ]


def _code_ranges(libraries):
    # type: (list[str]) -> list[tuple[int, int, int]]
    wanted = {_identity(library) for library in libraries}
    ranges = []
    for addresses, permissions, path in _mapped_code():
        if _identity(path) in wanted:
            start, end = (int(address, 16) for address in addresses.split(b"-"))
            access = mmap.PROT_READ | (mmap.PROT_WRITE if b"w" in permissions else 0)
            ranges.append((start, end - start, access))
    return ranges


def _identity(path):
    # type: (str | bytes) -> tuple[int, int]
    status = os.stat(path)
    return status.st_dev, status.st_ino
