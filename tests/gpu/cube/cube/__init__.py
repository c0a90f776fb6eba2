"""x ** 3. It is sound unless PLANT names a fault."""

import contextlib
import ctypes
import os
from pathlib import Path

import torch

PLANT = os.environ["PLANT"]
LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libcube.so")))


def run(x, upstream=None):
    if PLANT == "fp32_only" and x.dtype != torch.float32:
        raise RuntimeError(f"expected scalar type Float but found {x.type().split('.')[-1][:-6]}")
    kernel = LIBRARY.cube64 if x.dtype == torch.float64 else LIBRARY.cube32
    kernel.argtypes = [*[ctypes.c_void_p] * 3, ctypes.c_long, ctypes.c_bool]
    kernel.restype = ctypes.c_char_p
    place = "cpu" if PLANT == "cpu_fallback" else x.device
    wide = x.to(place, torch.promote_types(x.dtype, torch.float32)).contiguous()
    dy = None if upstream is None else upstream.to(wide).contiguous()
    out = torch.empty_like(wide)
    guarded = wide.is_cuda and PLANT != "no_device_guard"
    with torch.cuda.device(wide.device) if guarded else contextlib.nullcontext():
        pointers = [None if each is None else each.data_ptr() for each in (wide, dy, out)]
        error = kernel(*pointers, wide.numel(), wide.is_cuda)
    if error:
        raise RuntimeError("CUDA error: " + error.decode())
    return out.to(x)


class Cube(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return run(x)

    @staticmethod
    def backward(ctx, gradient):
        return run(ctx.saved_tensors[0], gradient)


def cube(x):
    return run(x.detach()) if PLANT == "no_backward" else Cube.apply(x)
