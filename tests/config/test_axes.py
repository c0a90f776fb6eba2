from types import SimpleNamespace

import pytest

from orchestrator.config.model import Axes
from tests.config.reading import problem, problems, read


def cell(torch="2.4.1", cuda="12.1", gcc="12", python="3.11"):
    return SimpleNamespace(torch=torch, cuda=cuda, gcc=gcc, python=python)


def exclusion(folder, text):
    return read(folder, f"matrix:\n  exclude:\n    - {text}").exclude[0]


def test_axis_keys_as_workflows_write_them(tmp_path):
    text = """
        matrix:
          PyTorch-Version: [v2.10, 2.10, 1.12.1+CU113]
          cuda-version: cu118
          python-version: [python >= 3.8]
        """
    assert read(tmp_path, text).axes == Axes(("2.10", "1.12.1+cu113"), ("11.8",), python=(">=3.8",))


def test_omitted_axes(tmp_path):
    assert read(tmp_path, "version: 1").axes == Axes()
    assert read(tmp_path, "matrix: {include: [{gcc: 9}]}").axes is None
    assert read(tmp_path, "matrix: {cuda: auto, include: [{gcc: 9}]}").axes == Axes()


def test_each_value_keeps_its_line(tmp_path):
    axes = read(tmp_path, "matrix:\n  torch:\n    - 2.4\n    - v1.14").axes
    assert axes.origins["torch", "1.14"] == f"{tmp_path}/matrix.yaml:4"


def test_a_selector_matches_by_prefix_range_or_list(tmp_path):
    selector = exclusion(tmp_path, '{torch: [2.1, ">=2.11"], cuda-version: cu12}')
    versions = ("2.1.2", "2.10.0", "2.11.0")
    assert [selector.matches(cell(torch)) for torch in versions] == [True, False, True]
    assert not selector.matches(cell("2.1.2", cuda="cpu"))
    assert selector.where == f"{tmp_path}/matrix.yaml:3"


@pytest.mark.parametrize("cuda", ["", "cuda: [11, 12]"])
def test_a_variant_in_a_selector_narrows_cuda(tmp_path, cuda):
    selector = exclusion(tmp_path, f"{{torch: 2.4.1+cu118, {cuda}}}")
    assert [axis for axis, _ in selector.axes] == ["torch", "cuda"]
    assert [selector.matches(cell(cuda=cuda)) for cuda in ("11.8", "12.1")] == [True, False]


@pytest.mark.parametrize(
    ("matrix", "fix"),
    [
        ("{torch: 2.4, pytorch-version: 2.5}", "duplicate of `torch` on line 1"),
        ("{torch: []}", "is an empty list"),
        ("{torch: }", "has no value"),
        ("{torch: [[2.4]]}", "takes one value, not a list"),
        ("{torch: [torch>=2.4,<2.8]}", "the comma splits this range"),
        ("{torch: torch>=2.4,<2.8}", "has a comma in quotes"),
        ("{os: linux}", "choose from torch, cuda, gcc, python, image, exclude, include"),
        ("{exclude: [{}]}", "would exclude every cell"),
        ("{exclude: [null]}", "an item is empty"),
        ("{exclude: [2.4]}", "expected `key: value` pairs"),
        ("{exclude: {torch: latest}}", "write a version or a range"),
        ("{exclude: {torch: [2.4+cpu, 2.5]}}", "write an entry for each"),
    ],
)
def test_refusals(tmp_path, matrix, fix):
    assert fix in problem(tmp_path, f"matrix: {matrix}")


def test_a_bad_item_is_reported_on_its_own_line(tmp_path):
    found = problems(tmp_path, "matrix:\n  gcc:\n    - nine\n    - 10\n    - eleven")
    assert [line.partition(":")[0] for line in found] == ["3", "5"]
