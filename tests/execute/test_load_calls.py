"""Which calls of `load` are found, and which smoke files therefore count towards a build."""

import pytest

from orchestrator.probe import load_calls
from tests.probe.cell import write

LOAD = "from torch.utils.cpp_extension import load\n"
WRAPPER = LOAD + "def get(name):\n    return load(name, ['a.cpp'])\n"


def found(folder, files):
    write(folder, files)
    return [(call.function, call.open) for call in load_calls.find([str(folder)])]


@pytest.mark.parametrize(
    "code",
    [
        LOAD + "load('a', [])",
        "import torch.utils.cpp_extension\ntorch.utils.cpp_extension.load_inline('a', '')",
        "import torch.utils.cpp_extension as ext\next.load('a', [])",
        "from torch.utils import cpp_extension as ext\next.load('a', [])",
        "from torch.utils.cpp_extension import load as jit\njit('a', [])",
        "from torch.utils.cpp_extension import *\nload('a', [])",
        ("\ufeff" + LOAD + "load('é', [])\n").replace("\n", "\r\n"),
    ],
)
def test_a_call_is_found_under_any_name(tmp_path, code):
    assert found(tmp_path, {"op.py": code}) == [(None, False)]


def test_other_loads_and_other_peoples_code_are_not(tmp_path):
    files = {
        "a.py": "import torch.utils.cpp_extension\nfrom json import load\nload(f); torch.load(f)",
        "b.py": LOAD + "load(",
        "setup.py": LOAD + "load('a', [])",
        ".venv/c.py": LOAD + "load('a', [])",
    }
    assert found(tmp_path, files) == []


def test_a_wrapper_waits_for_arguments_until_something_calls_it(tmp_path):
    assert found(tmp_path, {"jit.py": WRAPPER}) == [("get", True)]
    caller = "from . import jit\ndef forward(x):\n    name = 'a'\n    return jit.get(name).f(x)"
    assert found(tmp_path, {"op.py": caller}) == [("get", False), ("forward", False)]
    by_size = caller.replace("'a'", "'a%d' % len(x)")
    assert found(tmp_path, {"op.py": by_size}) == [("get", False), ("forward", True)]


@pytest.mark.parametrize(
    ("op", "smoke", "builds"),
    [
        ("", "import os; os.environ\n", 0),
        (LOAD + "load('a', [])", "", 0),
        (LOAD + "load('a', [])", "import os; os.environ['SIZE'] = '64'\n", 1),
        (WRAPPER, "", 1),
        ("", LOAD + "load('a', [])\n", 1),
    ],
)
@pytest.mark.parametrize(
    "target",
    [{"path": "op", "smoke": "smoke.py"}, {"smoke": {"file": "smoke.py", "files": ["op"]}}],
)
def test_a_smoke_edit_builds_only_if_it_can_matter(runner, project, target, op, smoke, builds):
    write(project.folder, {"op/jit.py": op, "smoke.py": smoke})
    runner.run_matrix(project.write_matrix({"op": target}))
    assert runner.count("build") == bool("path" in target or op or LOAD in smoke)
    project.append("smoke.py", "# edited\n")
    runner.run_matrix(project)
    assert (runner.count("build"), runner.count("test")) == (builds, 1)
