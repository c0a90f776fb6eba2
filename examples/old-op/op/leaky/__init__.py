"""A leaky ReLU, as extensions were written in 2019."""

import torch

from . import _C


class LeakyFunction(torch.autograd.Function):
    def __init__(self, slope):
        self.slope = slope

    def forward(self, x):
        self.save_for_backward(x)
        return _C.gate(x, x, self.slope)

    def backward(self, grad):
        (x,) = self.saved_tensors
        return _C.gate(grad.contiguous(), x, self.slope)


class Leaky(torch.nn.Module):
    def __init__(self, slope):
        super().__init__()
        self.slope = slope

    def forward(self, x):
        return LeakyFunction(self.slope)(x.contiguous())
