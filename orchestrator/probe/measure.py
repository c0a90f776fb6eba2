"""A smoke file's outputs and gradients as plain numbers, to hold one cell's against another's.

One seed gives each torch different weights, so the second cell starts from the first one's.
"""

import json
import os

import torch

from . import agreement, contents, tensors
from .outcome import MYPY, NotRun

if MYPY:
    from .protocol import Json
    from .subject import Device, Smoke, Subject

MOST_VALUES = 4 * 10**6


def measure(smoke, device):
    # type: (Smoke, Device) -> None
    """Starts from `numbers.json` in the job's folder, if it is there; writes `out/numbers.json`."""
    work = os.path.dirname(smoke.site)
    agreement.forbid_tf32()
    subject = smoke.build(device)
    subject.model.eval()
    subject.forward()  # lazy modules make their weights
    start = _start(subject)
    given = os.path.join(work, "numbers.json")
    if os.path.exists(given):
        _load(start, json.loads(contents.read(given))["start"])
    numbers = {"start": _plain(start), "results": _plain(_results(smoke, subject))}
    contents.write(os.path.join(work, "out", "numbers.json"), json.dumps(numbers))


def _start(subject):
    # type: (Subject) -> dict[str, torch.Tensor]
    found = {"input {}".format(n): each for n, each in enumerate(tensors.within(subject.inputs))}
    for prefix, module in subject.model.named_modules():
        for group in (module._parameters, module._buffers, vars(module)):
            found.update((prefix + "." + n, t) for n, t in group.items() if torch.is_tensor(t))
    return found


def _load(start, given):
    # type: (dict[str, torch.Tensor], Json) -> None
    for name, tensor in start.items():
        if name not in given or given[name]["shape"] != list(tensor.shape):
            raise NotRun("the two cells build different models: " + name.lstrip("."))
        values = torch.tensor(given[name]["values"], dtype=torch.float64)
        if tensors.is_complex(tensor):
            values = torch.view_as_complex(values.view(-1, 2))
        tensor.data = values.view(tensor.shape).to(device=tensor.device, dtype=tensor.dtype)


def _results(smoke, subject):
    # type: (Smoke, Subject) -> dict[str, torch.Tensor]
    weights = [] if smoke.forward_only else subject.weights(with_inputs=True)
    state = torch.get_rng_state()
    output = subject.forward()
    if not torch.equal(state, torch.get_rng_state()):
        raise NotRun("the model draws random numbers, which differ between releases of torch")
    found = {"output {}".format(n): each for n, each in enumerate(tensors.within(output))}
    if weights:
        smoke.loss(output).backward()
    for name, weight in weights:
        gradient = torch.zeros_like(weight) if weight.grad is None else weight.grad
        found["the gradient of " + name] = gradient
    return found


def _plain(named):
    # type: (dict[str, torch.Tensor]) -> Json
    if sum(tensor.numel() for tensor in named.values()) > MOST_VALUES:
        raise NotRun("the model has over {:,} values".format(MOST_VALUES))
    return {
        name: {
            "shape": list(tensor.shape),
            "dtype": str(tensor.dtype),
            "values": tensors.values(tensor).contiguous().view(-1).tolist(),
        }
        for name, tensor in named.items()
    }
