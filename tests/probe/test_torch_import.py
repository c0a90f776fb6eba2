"""Checks fork from the process that imported torch, so that import must not start CUDA."""

import subprocess
import sys

from tests.probe.cell import write
from tests.project import ROOT

# As in 1.12.0, which asks while it is imported.
TORCH = {
    "torch/__init__.py": "from . import _C, cuda\nFOUND_AT_IMPORT = cuda.is_available()",
    "torch/_C.py": "counts = []\ndef _cuda_getDeviceCount(): return counts.append(1) or 2",
    "torch/cuda.py": "import torch\ndef is_available(): return torch._C._cuda_getDeviceCount() > 0",
}
PROGRAM = f"""
import sys
sys.path.append({str(ROOT)!r})
from orchestrator.probe import smoke
finders = list(sys.meta_path)
assert smoke._import_torch() is None and sys.meta_path == finders
import torch
print(len(torch._C.counts), torch.cuda.is_available())
"""


def test_gpus_are_counted_only_after_the_import(tmp_path):
    write(tmp_path, TORCH)
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, text=True)
    assert printed.splitlines()[-1] == "0 True"
