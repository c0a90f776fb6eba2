"""Whether calls into the target launch GPU kernels of their own, as torch's profiler sees them."""

import importlib
import warnings
from collections import Counter

import torch

from .outcome import log

MYPY = False
if MYPY:
    from collections.abc import Callable  # noqa: F401
    from typing import Any  # noqa: F401

CALLS_FOR_EACH_FUNCTION = 3
_COPIES = ("Memcpy", "Memset")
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
        profiler = _start()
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
            profiler.__exit__(None, None, None)
        self._profiled[name] += 1
        self._read(name, profiler.events())
        return result

    def _read(self, name, events):
        # type: (str, list[Any]) -> None
        on_gpu = [each for each in events if str(each.device_type).endswith("CUDA")]
        launched = Counter(e.name for e in on_gpu if not getattr(e, "is_user_annotation", False))
        by_aten = Counter(k.name for e in events if e.name.startswith("aten::") for k in e.kernels)
        own = [kernel for kernel in launched - by_aten if not kernel.startswith(_COPIES)]
        if not by_aten:
            self._give_up()
        elif own:
            log("{} launched {}".format(name, own[0][:200]))
            self._searching = False

    def _give_up(self):
        # type: () -> None
        log(_BLIND)
        notes.append(_BLIND)
        self._searching = False


def _start():
    # type: () -> Any
    """None before torch 1.8.1, in a build without CUPTI, and under another profiler."""
    try:
        module = importlib.import_module("torch.profiler")
        wanted = [module.ProfilerActivity.CPU, module.ProfilerActivity.CUDA]
        if wanted[1] not in module.supported_activities() or torch.autograd._profiler_enabled():
            return None
        torch.cuda.synchronize()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return module.profile(activities=wanted).__enter__()
    except (ImportError, AttributeError):
        return None
