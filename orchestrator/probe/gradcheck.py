"""The `gradcheck` check: backward against finite differences, in double.

Both are compared along random directions, so the cost does not grow with the number of elements.
"""

import math

import torch

from . import calls, tensors
from .outcome import MYPY, Failed, NotRun

if MYPY:
    from .subject import Device, Smoke, Subject

    Pair = tuple[torch.Tensor, torch.Tensor]

MAX_GROUPS = 12
DIRECTIONS = 2
# One agreeing step is enough: a short one avoids kinks, a long one an op's inner fp32 rounding.
STEPS = (1e-6, 1e-8, 1e-4, 1e-3)
TOLERANCE = 2e-3
ROUNDING = 1e-13
NUDGE = 1e-3


def gradcheck(smoke, device):
    # type: (Smoke, Device) -> None
    if smoke.forward_only:
        raise NotRun("the target is `forward_only`")
    subject = smoke.build(device)
    subject.cast(torch.float64)
    with calls.Watch(device) as watch:
        function = _Projection(subject)
        function.leave_kinks()
        slopes = function.gradients()
    mismatch = _first_mismatch(function, slopes)
    if mismatch:
        _require_double(smoke, device)
        raise Failed(mismatch, "wrong-result")
    watch.require_ran()
    if watch.ops and not watch.passed_gradient:
        raise NotRun("no gradient comes through the op, so there is none to compare")


class _Projection(object):
    """The model as a repeatable function from its weights to a random sum of its outputs."""

    def __init__(self, subject):
        # type: (Subject) -> None
        self._subject = subject
        self._weights = subject.weights(with_inputs=True)
        self._random = torch.Generator()
        self._random.manual_seed(1)
        subject.forward()  # lazy modules make their weights and buffers
        self._buffers = [(buffer, buffer.clone()) for buffer in subject.buffers()]
        outputs = self._outputs()
        if not outputs or any(output.dtype != torch.float64 for output in outputs):
            raise NotRun("the model does not return double")
        if any(tensors.is_complex(weight) for _, weight in self._weights):
            raise NotRun("the model has complex weights")
        if not all(map(tensors.finite, outputs)):
            raise Failed("the output is not finite", "non-finite")
        if tensors.difference(outputs, self._outputs(), 1e-10):
            raise NotRun("the output changes from call to call, even when seeded")
        self._mix = [self.noise(output) for output in outputs]
        self.size = _norm(outputs)

    def noise(self, like):
        # type: (torch.Tensor) -> torch.Tensor
        numbers = torch.zeros(like.shape, dtype=torch.float64).normal_(generator=self._random)
        return numbers.to(like.device)

    def leave_kinks(self):
        # type: () -> None
        """Zeros, whole numbers and ties, where many ops have no derivative, are common values."""
        for _, weight, _ in self.gradients():
            weight.data.add_(self.noise(weight).abs() * NUDGE * (tensors.largest(weight) or 1.0))

    def gradients(self):
        # type: () -> list[tuple[str, torch.Tensor, torch.Tensor]]
        total = sum((output * mix).sum() for output, mix in zip(self._outputs(), self._mix))  # type: torch.Tensor
        if not total.requires_grad:
            raise Failed(
                "the output has no gradient: autograd does not record the op", "no-gradient"
            )
        for _, weight in self._weights:
            weight.grad = None
        total.backward()
        self._subject.device.synchronize()
        # An input with no gradient is declared not differentiable, as boxes and labels are.
        return [
            (
                name,
                weight,
                torch.zeros_like(weight) if weight.grad is None else tensors.dense(weight.grad),
            )
            for name, weight in self._weights
            if weight.grad is not None or isinstance(weight, torch.nn.Parameter)
        ]

    def slope(self, moves, step):
        # type: (list[Pair], float) -> float
        """The central difference along a direction for each of some weights."""
        origins = [weight.data.clone() for weight, _ in moves]
        sides = []
        for distance in (step, -step):
            for (weight, direction), origin in zip(moves, origins):
                weight.data.copy_(origin + direction * distance)
            sides.append([output.detach().clone() for output in self._outputs()])
        for (weight, _), origin in zip(moves, origins):
            weight.data.copy_(origin)
        if any([t.shape for t in side] != [t.shape for t in self._mix] for side in sides):
            raise NotRun("the output's shape changes with the input's values")
        return _dot([(a - b, mix) for a, b, mix in zip(sides[0], sides[1], self._mix)]) / (2 * step)

    def _outputs(self):
        # type: () -> list[torch.Tensor]
        for buffer, original in self._buffers:
            buffer.data.copy_(original)
        tensors.seed()  # the same dropout mask each time
        return [tensors.real(output) for output in tensors.floating(self._subject.forward())]


def _first_mismatch(function, slopes):
    # type: (_Projection, list[tuple[str, torch.Tensor, torch.Tensor]]) -> str | None
    if not slopes:
        raise Failed("backward gives no input a gradient", "no-gradient")
    for start in list(range(min(len(slopes), MAX_GROUPS))) * DIRECTIONS:
        names, weights, gradients = zip(*slopes[start::MAX_GROUPS])
        directions = [function.noise(weight) for weight in weights]
        analytic = _dot(list(zip(gradients, directions)))
        allowed = TOLERANCE * _norm(list(gradients))
        numeric = []
        for step in STEPS:
            numeric.append(function.slope(list(zip(weights, directions)), step))
            if abs(numeric[-1] - analytic) <= allowed + ROUNDING * function.size / step:
                break
        else:
            return "backward gives {:.6g} for {}, and finite differences {:.6g}".format(
                analytic, ", ".join(names), numeric[0]
            )
    return None


def _require_double(smoke, device):
    # type: (Smoke, Device) -> None
    """An op that reads any tensor as fp32 raises nothing in double, and returns nonsense."""
    outputs = []
    for dtype in (torch.float32, torch.float64):
        subject = smoke.build(device)
        subject.cast(dtype)
        subject.model.eval()
        outputs.append(tensors.floating(subject.forward()))
    if tensors.difference(outputs[0], outputs[1], 1e-2):
        raise NotRun("the op does not support double: its output is far from that in fp32")


def _dot(pairs):
    # type: (list[Pair]) -> float
    return float(sum((one * other).sum().item() for one, other in pairs))


def _norm(parts):
    # type: (list[torch.Tensor]) -> float
    return math.sqrt(_dot([(part, part) for part in parts]))
