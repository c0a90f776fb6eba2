"""Kills a job's processes. It imports nothing of ours, since it is also run as a script."""

import contextlib
import os
import signal
from pathlib import Path


def end_session(leader: int) -> None:
    """Not only the leader's group: ninja puts each compiler in a group of its own."""
    for _ in range(3):  # a process may start another while the list is gone through
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with contextlib.suppress(OSError):
                if os.getsid(pid) == leader and pid != os.getpid():
                    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":
    end_session(os.getsid(0))
