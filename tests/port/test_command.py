"""`torchmatrix port`, in real cells."""

import subprocess

import pytest

from tests.port.rewriting import write_tree
from tests.project import SMALL, SMALL_ID

LOCAL = ("--runner", "local", "--gpus", "none")
OLD_ID = "torch1.1.0-cpu-gcc7-py3.7"
BOTH = SMALL | {"torch": ["1.1.0", "1.7.0"]}
LAYER = {"layer": {"path": "layer", "modules": [], "smoke": "smoke.py"}}
SMOKE = """import torch
from scale import Scale

class Model(torch.nn.Linear):
    def forward(self, x):
        return Scale(3)(super().forward(x))

def build(device):
    return Model(4, 2).to(device), (torch.randn(5, 4, device=device),)
"""
SCALE = """import torch

class Scale(torch.autograd.Function):
    def __init__(self, factor):
        self.factor = factor

    def forward(self, x):
        return x * self.factor

    def backward(self, grad):
        return grad * self.factor
"""


def only(answer):
    (target,) = answer["targets"]
    return target


@pytest.mark.toolchain
def test_a_port_is_written_used_and_not_repeated(local_project):
    project = local_project.write_matrix(LAYER)
    write_tree(project.folder, {"layer/scale.py": SCALE, "smoke.py": SMOKE})

    ported = only(project.json("port", SMALL_ID, *LOCAL))
    assert (ported["verdict"], ported["proof"]) == ("pass", "trained")
    assert [change["rule"] for change in ported["changes"]] == ["legacy-function"]
    assert (project.folder / "layer/scale.py").read_text() == SCALE
    patch = project.folder / "patches/layer.patch"
    written = patch.read_bytes()
    subprocess.run(
        ["patch", "-p1", "--dry-run"], input=written, cwd=project.folder / "layer", check=True
    )

    assert 'patches: ["patches/layer.patch"]' in project.call("port", SMALL_ID, *LOCAL).stdout
    project.write_matrix({"layer": LAYER["layer"] | {"patches": ["patches/layer.patch"]}})
    assert "needs no further patch" in project.call("port", SMALL_ID, *LOCAL).stdout
    assert patch.read_bytes() == written
    assert "pass (patched)" in project.call("run", *LOCAL).stdout


@pytest.mark.slow
@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("gradient", "same"),
    [("grad * self.factor", True), ("grad * (self.factor + float(torch.__version__[:3]))", False)],
)
def test_results_are_held_against_the_old_cell(local_project, gradient, same):
    project = local_project.write_matrix(LAYER, BOTH)
    scale = SCALE.replace("grad * self.factor", gradient)
    # Each cell would start from other weights, were the first one's not carried over.
    smoke = SMOKE.replace(
        "    return Model", "    torch.manual_seed(hash(torch.__version__) % 99)\n    return Model"
    )
    write_tree(project.folder, {"layer/scale.py": scale, "smoke.py": smoke})
    ported = only(project.json("port", SMALL_ID, *LOCAL, status=0 if same else 1))
    compared = ported["comparison"]
    assert (compared["cell"], compared["same"], compared["patched_verdict"]) == (
        OLD_ID,
        same,
        "pass",
    )
    assert ported["proof"] == ("same-results" if same else "trained")


@pytest.mark.slow
@pytest.mark.toolchain
def test_backwards_to_uint8_masks_with_a_caution(example):
    project = example("bool-masks")
    shown = project.call("port", OLD_ID, "--target", "masks", "--from", "none", *LOCAL).stdout
    assert "This could change results" in shown
    assert 'when: {torch: "<1.2"}' in shown
    assert b"+MASK_TYPE = torch.uint8" in (project.folder / "patches/masks.patch").read_bytes()


@pytest.mark.slow
@pytest.mark.toolchain
def test_the_example_reaches_an_h100s_cell_in_one_build(example):
    ported = only(example("old-op").json("port", "torch=2.16", *LOCAL))
    assert (ported["builds"], ported["verdict"], ported["proof"]) == (1, "built", "same-results")
    assert ported["comparison"]["patched_verdict"] == "pass"


def test_ffi_needs_a_rewrite_and_no_cell(project):
    write_tree(
        project.folder,
        {"ffi/build.py": "import os\nfrom torch.utils.ffi import create_extension\n"},
    )
    project.write_matrix({"nms": {"path": "ffi"}})
    shown = project.call("port", SMALL_ID, *LOCAL, status=1).stdout
    assert "needs a rewrite by hand" in shown
    assert "build.py:2" in shown
    assert not (project.folder / "patches").exists()


def test_a_patch_for_other_cells_is_not_overwritten(project):
    write_tree(project.folder, {"patches/tiny.patch": "mine"})
    patches = [{"file": "patches/tiny.patch", "when": {"torch": "<1.2"}}]
    project.write_matrix({"tiny": {"path": "op", "patches": patches}})
    assert "-o" in project.call("port", SMALL_ID, *LOCAL, status=2).stderr
