import subprocess
import sys

import pytest

from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.model import Context
from orchestrator.probe import build
from tests.probe.cell import write

REQUEST = {"arch": ["10.0a", "8.6+PTX"], "env": [], "compile_jobs": 1, "subdir": "", "cuda": True}
TORCH = {
    "torch/__init__.py": "from . import cuda\ndef own_question(): return cuda.is_available()",
    "torch/cuda.py": "is_available = device_count = get_device_capability = lambda: False",
    "sitecustomize.py": "import os; os.environ['THEIRS'] = 'ran'",
}


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """What a build's Python prints, with a stand-in for torch."""
    write(tmp_path / "site", TORCH)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.delenv("CCACHE_DIR", raising=False)

    def run(code, **request):
        env = build.environment(str(tmp_path), REQUEST | request, {})
        argv = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, code]
        return subprocess.check_output(argv, env=env, text=True).strip()

    return run


def test_a_build_sees_one_gpu_for_each_arch_and_the_result_says_so(printed, tmp_path):
    ask = "from torch.cuda import *; print(device_count(), *map(get_device_capability, [None, 1]))"
    assert printed(ask) == "2 (8, 6) (10, 0)"
    (note,) = build.notes(str(tmp_path))
    assert "torch.cuda.device_count, torch.cuda.get_device_capability" in note


@pytest.mark.parametrize("request_", [{"real_gpu": True}, {"arch": []}])
def test_nothing_is_pretended_with_a_real_gpu_or_for_the_cpu(printed, tmp_path, request_):
    assert printed("import torch; print(torch.cuda.is_available())", **request_) == "False"
    assert build.notes(str(tmp_path)) == []


def test_a_cpu_cell_hides_that_its_torch_has_cuda(printed, tmp_path):
    write(tmp_path / "site/torch", {"version.py": "cuda, hip = '12.1', 'kept'", "backends.py": ""})
    with (tmp_path / "site/torch/__init__.py").open("a") as file:
        file.write("\nfrom . import backends, version\nhas_cuda = True")
    code = "import torch; print(torch.has_cuda, torch.version.cuda, torch.version.hip)"
    assert printed(code, cuda=False, arch=[]) == "False None kept"


def test_torch_itself_is_told_the_truth(printed, tmp_path):
    assert printed("import torch; print(torch.own_question())") == "False"
    assert build.notes(str(tmp_path)) == []


def test_python_starts_as_it_would_have(printed):
    assert printed("import os, sys; print('torch' in sys.modules, os.environ['THEIRS'])") == (
        "False ran"
    )


def test_looking_for_torch_does_not_use_up_the_hook(printed):
    code = "import importlib.util as u; u.find_spec('torch'); import torch.cuda as c"
    assert printed(code + "; print(c.is_available())") == "True"


@pytest.mark.parametrize(
    "line",
    [
        "RuntimeError: Found no NVIDIA driver on your system. Please check that you have a GPU",
        "FileNotFoundError: [Errno 2] No such file or directory: 'nvidia-smi'",
        'CMake Error at x.cmake:9:\n  CUDA_ARCHITECTURES is set to "native", but no GPU was detected.',  # noqa: E501
    ],
)
def test_a_build_that_uses_the_device_is_told_to_ask_for_one(line):
    found = diagnose(line, Context(stage="build", cuda="12.1"))
    assert (found.cause, "`build_gpu: true`" in found.advice) == ("gpu-runtime-missing", True)


def test_only_a_pasted_log_is_advised_to_force_cuda():
    log = "RuntimeError: Not compiled with GPU support"
    assert "FORCE_CUDA" in diagnose(log).advice
    assert "FORCE_CUDA" not in diagnose(log, Context(stage="smoke")).advice
