"""Whether torch can use a GPU, and which. This starts CUDA, so it runs in a forked process."""

import ctypes
import re

import torch

from .raised import Raised

MYPY = False
if MYPY:
    from .protocol import Json


def describe():
    # type: () -> Json
    """The facts for `observed`, or torch's complaint as `error` with its `cause`."""
    try:
        torch.cuda.init()
        # Copies, not kernels: a GPU that torch has no code for is the combination's fault.
        torch.ones(1).to("cuda:0").cpu()
        return {
            "gpu": torch.cuda.get_device_name(0),
            "gpu_count": torch.cuda.device_count(),
            "capability": "{}.{}".format(*torch.cuda.get_device_capability(0)),
            "driver": _driver_from_nvml() or _driver_from_proc(),
        }
    except Exception:
        complaint = Raised().message
        return {"error": complaint, "cause": _cause_of(complaint)}


def _cause_of(complaint):
    # type: (str) -> str
    if re.search("out of memory|busy or unavailable", complaint):
        return "gpu-busy"
    # CUDA also calls an absent driver insufficient.
    too_old = "is too old" in complaint or (
        "driver version is insufficient" in complaint and _driver_from_nvml()
    )
    return "driver-too-old" if too_old else "gpu-runtime-missing"


def _driver_from_nvml():
    # type: () -> str | None
    try:
        nvml = ctypes.CDLL("libnvidia-ml.so.1")
    except OSError:
        return None
    version = ctypes.create_string_buffer(80)
    if nvml.nvmlInit_v2() or nvml.nvmlSystemGetDriverVersion(version, len(version)):
        return None
    return version.value.decode("ascii")


def _driver_from_proc():
    # type: () -> str | None
    try:
        with open("/proc/driver/nvidia/version") as stream:
            match = re.search(r"\s(\d{3,}(\.\d+)+)\s", stream.readline())
    except EnvironmentError:
        return None
    return match.group(1) if match else None
