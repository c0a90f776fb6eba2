import torch

from . import _C


def _scaled(x):
    y = x.double().cpu().contiguous().clone()
    _C.scale(y.data_ptr(), y.numel())
    return y.to(x)


class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return _scaled(x)

    @staticmethod
    def backward(ctx, gradient):
        return _scaled(gradient)


scale = Scale.apply
