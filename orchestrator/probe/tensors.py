"""Tensor arithmetic that every torch can do: old ones compute almost nothing in half."""

import copy
import random
import sys

import torch

MYPY = False
if MYPY:
    from collections.abc import Callable
    from typing import Any


def seed():
    # type: () -> None
    random.seed(0)
    torch.manual_seed(0)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(0)


def within(value):
    # type: (Any) -> list[torch.Tensor]
    """Every tensor in a nest of tuples, lists and dicts."""
    if torch.is_tensor(value):
        return [value]
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=str)]
    if isinstance(value, (tuple, list)):
        return [tensor for item in value for tensor in within(item)]
    return []


def mapped(function, value):
    # type: (Callable[[torch.Tensor], torch.Tensor], Any) -> Any
    """The same nest, with `function` applied to each tensor."""
    if torch.is_tensor(value):
        return function(value)
    if not within(value):
        return value
    if isinstance(value, dict):
        result = copy.copy(value)
        for key in value:
            result[key] = mapped(function, value[key])
        return result
    items = [mapped(function, item) for item in value]
    return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)


def is_complex(tensor):
    # type: (torch.Tensor) -> bool
    return bool(getattr(tensor.dtype, "is_complex", False))


def is_floating(tensor):
    # type: (torch.Tensor) -> bool
    return tensor.dtype.is_floating_point or is_complex(tensor)


def floating(value):
    # type: (Any) -> list[torch.Tensor]
    return [tensor for tensor in within(value) if is_floating(tensor)]


def widened(tensor):
    # type: (torch.Tensor) -> torch.Tensor
    """At least fp32, if it is floating."""
    narrow = tensor.dtype.is_floating_point and tensor.dtype != torch.float64
    return tensor.float() if narrow else tensor


def dense(tensor):
    # type: (torch.Tensor) -> torch.Tensor
    return tensor if tensor.layout == torch.strided else tensor.to_dense()


def real(tensor):
    # type: (torch.Tensor) -> torch.Tensor
    """Dense, with a complex number as two real ones."""
    tensor = dense(tensor)
    return torch.stack([tensor.real, tensor.imag], -1) if is_complex(tensor) else tensor


def values(tensor):
    # type: (torch.Tensor) -> torch.Tensor
    """A copy to measure: real, in double, on the CPU."""
    return real(tensor.detach()).cpu().double().clone()


def finite(tensor):
    # type: (torch.Tensor) -> bool
    numbers = values(tensor)
    return float((numbers - numbers).sum()) == 0


def largest(tensor):
    # type: (torch.Tensor) -> float
    return float(values(tensor).abs().max()) if tensor.numel() else 0.0


def difference(expected, actual, tolerance):
    # type: (list[torch.Tensor], list[torch.Tensor], float) -> str | None
    """How two lists of outputs differ by more than `tolerance` of their size, if they do."""
    shapes = [[tuple(tensor.shape) for tensor in side] for side in (expected, actual)]
    if shapes[0] != shapes[1]:
        return "the shapes are {} and {}".format(*shapes)
    for index, (one, other) in enumerate(zip(map(values, expected), map(values, actual))):
        if not (finite(one) and finite(other)):
            return "output {} is not finite".format(index)
        gap, size = largest(one - other), largest(one)
        if gap > tolerance * max(size, tolerance):
            return "output {} differs by {:.3g}, where values reach {:.3g}".format(index, gap, size)
    return None
