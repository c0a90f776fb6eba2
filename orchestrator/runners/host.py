"""The cores and memory that this process may really use, container limits included."""

import math
import os
import platform
import re
from pathlib import Path

from orchestrator.runners.model import Machine


def this_machine(root: Path = Path("/")) -> Machine:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    cores = len(allowed) or os.cpu_count() or 1
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for group in _control_groups(root):
        quota = _numbers(group / "cpu.max") or (
            _numbers(group / "cpu.cfs_quota_us") + _numbers(group / "cpu.cfs_period_us")
        )
        if len(quota) == 2:
            cores = min(cores, math.ceil(quota[0] / quota[1]))
        limits = _numbers(group / "memory.max") + _numbers(group / "memory.limit_in_bytes")
        memory = min([memory, *limits])
    model = re.search(r"^model name\s*: (.+)", _read(root / "proc/cpuinfo"), re.MULTILINE)
    return describe(model[1] if model else platform.machine(), cores, memory)


def describe(processor: str, cores: int, memory: int) -> Machine:
    return Machine(cores, memory, f"{processor}, {cores} cores, {memory / 2**30:.0f} GiB")


def _control_groups(root: Path) -> list[Path]:
    """This process's groups and their parents, under cgroup v1 or v2."""
    mount = root / "sys/fs/cgroup"
    groups = [mount]
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        own = Path(path.lstrip("/"))
        groups += [mount / controllers / each for each in (own, *own.parents)]
    return groups


def _numbers(path: Path) -> list[int]:
    return [int(word) for word in _read(path).split() if word.isdigit()]


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
