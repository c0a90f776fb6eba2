"""apex's smoke file against a stand-in in pure torch. It proves the file, and nothing of apex."""

# ruff: noqa: F811
import pytest

from tests.probe.cell import cell, statuses  # noqa: F401
from tests.probe.test_gpu import gpus
from tests.project import ROOT

pytestmark = pytest.mark.toolchain

SMOKE = (ROOT / "orchestrator/targets/apex_smoke.py").read_text()
LAYER = """
import torch

class FusedLayerNorm(torch.nn.LayerNorm):
    def forward(self, x):
        y = super().forward(x)
        return {}
"""
ON_THE_CPU = """
randn, move = torch.randn, torch.nn.Module.to
torch.randn = lambda *size, device=None: randn(*size)
torch.nn.Module.to = lambda module, device: module
"""


def apex(output="y"):
    return {
        "apex/__init__.py": "",
        "apex/normalization.py": LAYER.format(output),
        "apex/optimizers.py": "from torch.optim import Adam as FusedAdam",
    }


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("y", None),
        ("y + 0.01", "FusedLayerNorm's output is off"),
        ("y + x - x.detach()", "FusedLayerNorm's input gradient is off"),
    ],
)
def test_it_trains_and_holds_the_layer_to_torchs(cell, output, reason):
    report = cell.test(apex(output), SMOKE, gpus() + ON_THE_CPU, devices=["cuda"])
    train = report["checks"]["cuda"]["train"]
    assert (train["status"], train["cause"]) == (
        ("fail", "wrong-result") if reason else ("pass", None)
    )
    assert reason is None or reason in train["reason"]


def test_it_claims_nothing_on_the_cpu(cell):
    assert set(statuses(cell.test(apex(), SMOKE)["checks"]["cpu"]).values()) == {"not-run"}
