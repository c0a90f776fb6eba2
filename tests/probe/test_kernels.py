"""How the profiler's events are read. They are made up: no kernel runs here."""

# ruff: noqa: F811
import pytest

from tests.probe.cell import cell, model  # noqa: F401
from tests.probe.test_gpu import gpus

pytestmark = pytest.mark.toolchain

PROFILER = """
from types import SimpleNamespace
from unittest import mock
from torchmatrix_probe import kernels

def event(device, name, *launched):
    launched = [SimpleNamespace(name=each) for each in launched]
    return SimpleNamespace(device_type="DeviceType." + device, name=name, kernels=launched)

FILL = [event("CPU", "aten::fill_", "fill"), event("CUDA", "fill")]
kernels._start = lambda: mock.MagicMock(events=lambda: {events})
ones = torch.ones
torch.ones = lambda *size, device=None: ones(*size)
"""


@pytest.mark.parametrize(
    ("events", "status", "confirmed"),
    [
        ("FILL + [event('CPU', 'cudaLaunchKernel'), event('CUDA', 'square')]", "pass", True),
        ("FILL + [event('CPU', 'my::op', 'square'), event('CUDA', 'square')]", "pass", True),
        ("FILL", "not-run", True),
        ("FILL + [event('CUDA', 'Memcpy DtoH'), event('CUDA', 'Context Sync')]", "not-run", True),
        ("FILL + [event('CPU', 'my range'), event('CUDA', 'my range')]", "not-run", True),
        ("[event('CPU', 'aten::fill_')]", "pass", False),
        ("1 / 0", "pass", False),
    ],
)
def test_only_a_kernel_of_the_ops_own_counts(cell, events, status, confirmed):
    prelude = gpus() + PROFILER.format(events=events)
    train = cell.check("train", model(), device="cuda", prelude=prelude)
    assert train["status"] == status
    assert ("launched no kernel" in (train["reason"] or "")) == (status == "not-run")
    assert cell.log.count("was not confirmed") == (0 if confirmed else 1)
