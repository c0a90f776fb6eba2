"""x * sigmoid(x), in CUDA and in C++."""

import torch

from . import _C


class _Swish(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return _C.forward(x)

    @staticmethod
    def backward(ctx, grad_output):
        (x,) = ctx.saved_tensors
        return _C.backward(x, grad_output)


class Swish(torch.nn.Module):
    def forward(self, x):
        if x.dtype == getattr(torch, "bfloat16", None):  # the kernels have no such type
            return _Swish.apply(x.float()).to(x.dtype)
        return _Swish.apply(x)
