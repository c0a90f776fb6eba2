"""Softplus, with its forward pass in C++."""

import torch

from . import _C


class _Softplus(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        y = x.double().cpu().contiguous().clone()
        _C.forward(y.data_ptr(), y.numel())
        return y.to(x)

    @staticmethod
    def backward(ctx, gradient):
        (x,) = ctx.saved_tensors
        return gradient * torch.special.expit(x)


class Softplus(torch.nn.Module):
    def forward(self, x):
        return _Softplus.apply(x)
