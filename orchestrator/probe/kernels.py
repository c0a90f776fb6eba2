"""Whether calls into the target launch GPU kernels of their own, as torch's profiler sees them."""

import importlib
import os
import warnings
from collections import Counter
from functools import partial

import torch

from .outcome import MYPY, log

if MYPY:
    from collections.abc import Callable
    from typing import Any

CALLS_FOR_EACH_FUNCTION = 3
_NOT_KERNELS = ("Memcpy", "Memset", "Context Sync", "Stream Sync", "Stream Wait", "Event Sync")
_BLIND = "torch's profiler sees no kernels here, so the op's own launch was not confirmed"

notes = []  # type: list[str]  # for the result, from this check's process


class Launches(object):
    """Profiles calls until one launches a kernel that is not that of an ATen operator."""

    def __init__(self, on_gpu):
        # type: (bool) -> None
        self._searching = on_gpu
        self._busy = False
        self._profiled = Counter()  # type: Counter[str]

    @property
    def ruled_out(self):
        # type: () -> bool
        return self._searching and bool(self._profiled)

    def during(self, name, call):
        # type: (str, Callable[[], Any]) -> Any
        if not self._searching or self._busy or self._profiled[name] >= CALLS_FOR_EACH_FUNCTION:
            return call()
        if _is_capturing():  # waiting for the GPU would spoil the graph
            return call()
        profiler = _quietly(_start)
        if profiler is None:
            self._give_up()
            return call()
        self._busy = True
        try:
            result = call()
            torch.ones(1, device="cuda")  # a kernel that a working profiler must see
            torch.cuda.synchronize()
        finally:
            self._busy = False
            events = _quietly(partial(_stop, profiler))
        self._profiled[name] += 1
        self._read(name, events or [])
        return result

    def _read(self, name, events):
        # type: (str, list[Any]) -> None
        on_gpu = [each.name for each in events if str(each.device_type).endswith("CUDA")]
        # A `record_function` range shows on both devices, and a kernel on the GPU alone.
        ranges = {each.name for each in events if str(each.device_type).endswith("CPU")}
        launched = Counter(each for each in on_gpu if each not in ranges)
        by_aten = Counter(k.name for e in events if e.name.startswith("aten::") for k in e.kernels)
        own = [kernel for kernel in launched - by_aten if not kernel.startswith(_NOT_KERNELS)]
        if not by_aten:
            self._give_up()
        elif own:
            log("{} launched {}".format(name, own[0][:200]))
            self._searching = False

    def _give_up(self):
        # type: () -> None
        if _BLIND not in notes:
            log(_BLIND)
            notes.append(_BLIND)
        self._searching = False


def _is_capturing():
    # type: () -> bool
    return bool(_quietly(getattr(torch.cuda, "is_current_stream_capturing", bool)))


def _quietly(function):
    # type: (Callable[[], Any]) -> Any
    """Neither a warning nor an error of the profiler's is the op's. An error gives None."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return function()
        except Exception:
            return None


def _start():
    # type: () -> Any
    """None in a build without CUPTI and under another profiler. An old torch raises."""
    module = importlib.import_module("torch.profiler")
    wanted = [module.ProfilerActivity.CPU, module.ProfilerActivity.CUDA]
    if wanted[1] not in module.supported_activities() or torch.autograd._profiler_enabled():
        return None
    os.environ.setdefault("KINETO_LOG_LEVEL", "5")  # or it reports each start and stop
    torch.cuda.synchronize()
    return module.profile(activities=wanted).__enter__()


def _stop(profiler):
    # type: (Any) -> Any
    profiler.__exit__(None, None, None)
    return profiler.events()
