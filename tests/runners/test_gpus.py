"""Which GPUs a run takes, from what a stand-in for nvidia-smi says."""

import pytest

from orchestrator.execute.resources import choose_gpus
from orchestrator.runners.gpus import host_gpus
from tests.runners import nvidia_smi
from tests.runners.nvidia_smi import gpu

DIVIDED = [
    gpu("NVIDIA A100 80GB PCIe", "8.0", slices=[("1g.10gb", "MIG-aa11"), ("1g.10gb", "MIG-aa22")]),
    gpu(slices=[("3g.40gb", "MIG-bb11")]),
]


@pytest.mark.parametrize("wanted", ["MIG-bb11", "MIG-bb", "MIG-GPU-1abc/2/0", "1:0", "GPU-1a"])
def test_a_slice_has_its_parents_capability_however_it_is_named(programs, monkeypatch, wanted):
    nvidia_smi.install(programs, DIVIDED)
    chosen = choose_gpus(wanted, host_gpus)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", wanted)
    assert choose_gpus("auto", host_gpus) == chosen
    assert [(g.id, g.capability, g.driver) for g in chosen] == [(wanted, "9.0", "550.54.14")]


def test_a_slice_that_is_not_listed_is_known_when_every_gpu_is_alike(programs):
    nvidia_smi.install(programs, [gpu(), gpu()])
    assert choose_gpus("MIG-cc", host_gpus)[0].capability == "9.0"
    nvidia_smi.install(programs, DIVIDED)
    assert choose_gpus("MIG-cc", host_gpus)[0].capability is None


def test_auto_takes_the_slices_of_a_divided_gpu(programs):
    nvidia_smi.install(programs, DIVIDED)
    chosen = choose_gpus("auto", host_gpus)
    assert [each.id for each in chosen] == ["MIG-aa11", "MIG-aa22"]
    assert chosen[0].name == "NVIDIA A100 80GB PCIe MIG 1g.10gb"


@pytest.mark.parametrize(
    ("gpus", "ids"),
    [
        ([gpu(free=300), gpu(free=20000), gpu(free=79990), gpu()], "2,3,1"),
        ([gpu(free=70000, mode="Exclusive_Process"), gpu(mode="Exclusive_Process")], "1"),
        ([gpu(mode="Prohibited"), gpu(free=9000)], "1"),
        ([gpu(free=10), gpu(free=1200)], "1,0"),
        ([gpu(free=10), gpu("Tesla T4", "7.5")], "0"),
        ([gpu("GeForce GTX 1080 Ti", None, 100), gpu("GeForce GTX 1080 Ti", None)], "1"),
    ],
)
def test_auto_takes_the_emptiest_of_one_model(programs, gpus, ids):
    nvidia_smi.install(programs, gpus)
    assert [each.id for each in choose_gpus("auto", host_gpus)] == ids.split(",")
    assert choose_gpus("0", host_gpus)[0].id == "0"
