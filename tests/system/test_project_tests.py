import pytest

pytestmark = [pytest.mark.toolchain, pytest.mark.slow]

TESTS = """
import torch
from tiny import _C, scale

def test_gradient():
    x = torch.ones(2, requires_grad=True)
    scale(x).sum().backward()
    assert x.grad.tolist() == [_C.factor()] * 2

def test_wrong():
    assert scale(torch.ones(1)).item() == -1
"""


def test_a_projects_tests_decide_its_verdict(local_project):
    for folder in ("op/tests", "checks"):
        (local_project.folder / folder).mkdir()
        local_project.append(f"{folder}/test_it.py", TESTS)
    local_project.append("op/conftest.py", "")  # puts the unbuilt package first on pytest's path
    steps = {
        "inside": "tests -k gradient",
        "beside": "checks/test_it.py::test_gradient",
        "wrong": "op/tests",
        "missing": "tests/test_it.py::test_absent",
    }
    local_project.write_matrix(
        {
            name: {"path": "op", "smoke": {"pytest": tests}, "require": ["gradcheck", "fp16"]}
            for name, tests in steps.items()
        }
    )
    results = local_project.run("--runner", "local", status=None)
    assert {name: (each["verdict"], each["cause"]) for name, each in results.items()} == {
        "inside": ("pass", None),
        "beside": ("pass", None),
        "wrong": ("fail", "wrong-result"),
        "missing": ("error", "tests-unavailable"),
    }
