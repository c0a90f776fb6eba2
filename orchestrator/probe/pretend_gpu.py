"""Makes torch.cuda describe the GPUs that a build compiles for, one for each `arch`.

In a CPU cell there are none, and a torch that was built with CUDA passes for one that was not.

Every Python that the build starts imports a copy of this file, so it stands alone.
"""

import os
import re
import sys

MYPY = False
if MYPY:
    from collections.abc import Callable, Sequence
    from typing import Any

CAPABILITIES = "TORCHMATRIX_PRETEND_GPUS"
QUESTIONS = "TORCHMATRIX_GPU_QUESTIONS"
# The rest of torch gets the truth, or it would go on to use the device.
_BUILD_HELPERS = ("torch.utils.cpp_extension", "torch.utils.ffi")
# Some builds choose their flags by the name. By capability: name, processors, KiB shared, GiB.
_MODELS = {
    (3, 5): ("Tesla K40m", 15, 48, 12),
    (3, 7): ("Tesla K80", 13, 48, 12),
    (5, 2): ("Tesla M40", 24, 48, 12),
    (6, 0): ("Tesla P100-PCIE-16GB", 56, 48, 16),
    (6, 1): ("GeForce GTX 1080 Ti", 28, 48, 11),
    (7, 0): ("Tesla V100-SXM2-16GB", 80, 96, 16),
    (7, 5): ("Tesla T4", 40, 64, 16),
    (8, 0): ("NVIDIA A100-SXM4-40GB", 108, 163, 40),
    (8, 6): ("NVIDIA GeForce RTX 3090", 82, 99, 24),
    (8, 9): ("NVIDIA GeForce RTX 4090", 128, 99, 24),
    (9, 0): ("NVIDIA H100 80GB HBM3", 132, 227, 80),
    (10, 0): ("NVIDIA B200", 148, 227, 180),
    (12, 0): ("NVIDIA GeForce RTX 5090", 170, 99, 32),
}


def variables(archs, questions):
    # type: (Sequence[str], str) -> dict[str, str]
    """The oldest GPU first: a build that asks about one then has the best chance to serve all."""
    capabilities = sorted({str(re.split(r"[^\d.]", arch)[0]) for arch in archs}, key=float)
    return {CAPABILITIES: " ".join(capabilities), QUESTIONS: questions}


class _Properties(object):
    def __init__(self, capability):
        # type: (str) -> None
        self.major, self.minor = map(int, capability.split("."))
        usual = ("NVIDIA GPU", 64, 48, 16)
        self.name, processors, shared, memory = _MODELS.get((self.major, self.minor), usual)
        self.multi_processor_count = processors
        self.total_memory = memory << 30
        self.shared_memory_per_block = 48 << 10
        self.shared_memory_per_block_optin = self.shared_memory_per_multiprocessor = shared << 10
        self.max_threads_per_multi_processor = 2048
        self.regs_per_multiprocessor = 65536
        self.warp_size = 32
        self.is_integrated = self.is_multi_gpu_board = 0


def _answers(torch):
    # type: (Any) -> dict[str, Callable[..., object]]
    gpus = [_Properties(each) for each in os.environ[CAPABILITIES].split()]
    current = [0]

    def index(device):
        # type: (Any) -> int
        if device is not None and not isinstance(device, int):
            device = torch.device(device).index
        return current[0] if device is None or device < 0 else int(device)

    def properties(device=None):
        # type: (Any) -> _Properties
        return gpus[index(device)]

    def capability(device=None):
        # type: (Any) -> tuple[int, int]
        return properties(device).major, properties(device).minor

    return {
        "is_available": lambda: True,
        "device_count": lambda: len(gpus),
        "current_device": lambda: current[0],
        "set_device": lambda device: current.__setitem__(0, index(device)),
        "get_device_properties": properties,
        "get_device_capability": capability,
        "get_device_name": lambda device=None: properties(device).name,
        "get_arch_list": lambda: (torch._C._cuda_getArchFlags() or "").split(),
        "is_bf16_supported": lambda *_, **__: capability() >= (8, 0),
        "is_tf32_supported": lambda: capability() >= (8, 0),
        "mem_get_info": lambda device=None: (properties(device).total_memory,) * 2,
        "init": lambda: None,
    }


class _VersionWithoutCuda(object):
    def __init__(self, version):
        # type: (Any) -> None
        self._version = version

    def __getattr__(self, name):
        # type: (str) -> Any
        hidden = name == "cuda" and _caller().split(".")[0] != "torch"
        return None if hidden else getattr(self._version, name)


def _caller():
    # type: () -> str
    return sys._getframe(2).f_globals.get("__name__") or ""


def pretend(torch):
    # type: (Any) -> None
    if CAPABILITIES not in os.environ:
        return
    if not os.environ[CAPABILITIES]:
        torch.has_cuda, torch.version = False, _VersionWithoutCuda(torch.version)
        if hasattr(getattr(torch.backends, "cuda", None), "is_built"):
            torch.backends.cuda.is_built = lambda: False
        return
    for name, answer in _answers(torch).items():
        _replace(torch.cuda, name, answer)
        if name in ("is_available", "device_count") and hasattr(torch, "accelerator"):
            _replace(torch.accelerator, name, answer)


def _replace(module, name, answer):
    # type: (Any, str, Callable[..., object]) -> None
    real = getattr(module, name, None)  # type: Any
    questions = os.environ[QUESTIONS]

    def ask(*arguments, **options):
        # type: (*Any, **Any) -> object
        caller = _caller()
        if caller.split(".")[0] != "torch":
            with open(questions, "a") as file:
                file.write("%s.%s\n" % (module.__name__, name))
        elif not caller.startswith(_BUILD_HELPERS):
            return real(*arguments, **options)
        return answer(*arguments, **options)

    if real:
        ask.__dict__.update(getattr(real, "__dict__", {}))
        ask.__name__, ask.__module__ = name, module.__name__
        if hasattr(real, "cache_clear"):
            ask.__dict__["cache_clear"] = real.cache_clear
        setattr(module, name, ask)
