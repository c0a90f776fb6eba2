"""Where the whole machine's cores go while something runs, containers and the engine included."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

GROUPS = {
    "compilers": ("cc1", "cudafe", "cicc", "ptxas", "nvcc", "ccache", "x86_64-conda", "as", "ld"),
    "engine": ("dockerd", "containerd", "exe", "runc"),
    "installers": ("uv", "micromamba", "apt", "dpkg"),
    "Python": ("python",),
}
_TICKS = os.sysconf("SC_CLK_TCK")


@contextmanager
def cpu_profile() -> Iterator[dict[str, int]]:
    """Core-seconds by group, filled in at the end. What falls between samples is `other`."""
    seconds: dict[str, int] = {}
    before, first, stop = _machine(), _processes(), threading.Event()
    last = dict(first)

    def sample() -> None:
        while not stop.wait(1):
            last.update(_processes())

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    try:
        yield seconds
    finally:
        stop.set()
        sampler.join()
    ticks = _machine() - before
    for process, (name, used) in last.items():
        if group := next((g for g, names in GROUPS.items() if name.startswith(names)), None):
            spent = used - first.get(process, (name, 0))[1]
            ticks[group] += spent
            ticks["other"] -= spent
    seconds.update({group: round(count / _TICKS) for group, count in ticks.items()})


def _machine() -> Counter[str]:
    user, nice, system, idle, disk, *rest = map(int, Path("/proc/stat").read_text().split()[1:9])
    other = user + nice + system + sum(rest)
    return Counter({"other": other, "idle": idle, "waiting for the disk": disk})


def _processes() -> dict[tuple[str, str], tuple[str, int]]:
    """Each one's name and CPU ticks, by its id and start time."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            head, _, tail = path.read_text().rpartition(") ")
            pid, _, name = head.partition(" (")
            fields = tail.split()
            found[pid, fields[19]] = name, int(fields[11]) + int(fields[12])
    return found
