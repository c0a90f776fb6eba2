"""What `init` finds in the Python code around an op: packages, siblings, tests and wrappers."""

import ast
import re
import runpy
import sys
import unittest
from unittest.mock import MagicMock

import pytest

from orchestrator.versions import parts
from tests.survey.repos import init, setup_py

WRAPPER = """\
import torch
import op

class PoolFunction(torch.autograd.Function):
    @staticmethod
    def forward(ctx, features, boxes, size): return op.forward(features, boxes, size)
    @staticmethod
    def backward(ctx, gradient): return op.backward(gradient)

class Pool(torch.nn.Module):
    def __init__(self, size: int, scale=1.0): ...
    def forward(self, features, boxes, mode="é"): return PoolFunction.apply(features, boxes, 1)

def unrelated(): ...
"""
PROJECT = {
    "setup.py": setup_py(keywords="name='roi', packages=find_packages()"),
    "roi/__init__.py": "from .pool import Pool, unrelated",
    "roi/pool.py": WRAPPER,
}
USES = "from roi import Pool\ndef test_it(): Pool(2)(x, y).backward()"


def importing(code):
    return PROJECT | {"roi/__init__.py": "from . import io", "roi/io.py": code}


@pytest.mark.parametrize(
    ("code", "listed", "wanted"),
    [
        ("from skimage.io import imread", "tensorflow==1.4", ["scikit-image"]),
        ("import cv2, yaml", "opencv-python==3.4.2", ["opencv-python-headless", "PyYAML"]),
        ("import einops", "einops==0.3.0 --hash=sha256:00", ["einops==0.3.0"]),
        ("import torchvision", "torchvision==0.5.0", ["torchvision"]),
        ("import rare_thing", "Rare.Thing>=2  # why", ["Rare.Thing>=2"]),
        ("import sklearn", "sklearn", ["scikit-learn"]),
        ("import pkg_resources", "", ["setuptools<81"]),
        ("import numpy as np\nkind = np.float", "numpy", ['numpy<1.24; python_version < "3.12"']),
        ("from external.bert import Model", "", []),
        ("import os, cPickle, torch.nn", "", []),
        ("try:\n    import scipy\nexcept ImportError:\n    pass", "scipy", []),
        ("def plot():\n    import matplotlib", "matplotlib", []),
        ("if on_mac():\n    import op_metal", "", []),
    ],
)
def test_what_the_op_imports_is_installed(tmp_path, code, listed, wanted):
    others = {"train.py": "import tensorflow", "external/bert.py": ""}
    files = importing(code) | others | {"requirements.txt": listed}
    drafted = init(tmp_path, files)
    assert (list(drafted.target.requirements), drafted.warnings) == (wanted, "")


def test_an_exact_pin_holds_for_the_pythons_that_have_its_wheel(tmp_path):
    files = importing("import scipy") | {"requirements.txt": "scipy==1.4.1"}
    assert init(tmp_path, files).target.requirements == (
        'scipy==1.4.1; python_version >= "3.5" and python_version <= "3.8"',
        'scipy; python_version < "3.5" or python_version > "3.8"',
    )


@pytest.mark.parametrize(
    ("name", "advice"), [("mystery", "`requirements` of roi"), ("torch_scatter", "`needs` of roi")]
)
def test_a_package_that_cannot_simply_be_installed_is_named(tmp_path, name, advice):
    drafted = init(tmp_path, importing(f"import {name}"))
    assert drafted.target.requirements == ()
    assert f"roi/io.py:1 imports {name}" in drafted.warnings
    assert advice in drafted.warnings


@pytest.mark.parametrize(
    ("files", "newest"),
    [
        ({"setup.py": setup_py(keywords="install_requires=['numpy<1.20']")}, (3, 9)),
        (importing("from collections import Iterable"), (3, 9)),
        (importing("import importlib\nimportlib.find_loader('op')"), (3, 11)),
    ],
)
def test_the_python_is_one_that_the_code_and_its_requirements_allow(tmp_path, files, newest):
    assert max(parts(cell.python) for cell in init(tmp_path, files).cells) == newest


def test_a_sibling_that_the_op_imports_is_needed(tmp_path):
    plug = {
        "plug/setup.py": setup_py(keywords="name='plug', packages=['more']").replace("'op'", "'b'"),
        "plug/more/__init__.py": "import roi",
        "tools/demo.py": "import more, apex",
    }
    targets = init(tmp_path, PROJECT | plug).targets
    assert (targets["plug"].needs, targets["roi"].needs) == (("roi",), ())
    assert (targets["plug"].source.path, targets["plug"].requirements) == (tmp_path / "plug", ())


@pytest.mark.parametrize(
    "test",
    [
        USES,
        "import roi\nclass Case(unittest.TestCase):\n    def test_it(self): roi.pool.Pool(2)",
        "from roi import *\ndef test_it(): Pool(2)",
        "import op\ndef test_it(): op.forward()",
        "import roi, pytest\ndef test_it(name): getattr(roi, name)()",
    ],
)
def test_the_tests_that_use_the_op_are_the_smoke_step(tmp_path, test):
    files = {
        "tests/test_pool.py": f"import scipy\n{test}",
        "tests/test_other.py": "import pandas, roi\ndef test_a(): roi.unrelated()",
        "tests/test_script.py": "import op\n@no_grad()\ndef test(model, loader): op.f()",
        "scripts/test_loose.py": USES,
    }
    target = init(tmp_path, PROJECT | files).target
    assert target.smoke.tests == ("tests/test_pool.py",)
    assert (target.requirements, target.forward_only) == (("scipy", "pytest"), False)
    assert not (tmp_path / "smoke").exists()


def test_tests_reach_a_registered_op_through_its_wrapper(tmp_path):
    files = {
        "roi/__init__.py": "from .nms import nms\nfrom .config import _C",
        "roi/nms.py": "import torch\ndef nms(boxes): return torch.ops.roi.nms(boxes)",
        "roi/config.py": "_C = {}",
        "test/test_nms.py": "from roi import nms\ndef test_it(): nms(1)",
        "test/test_config.py": "from roi.config import _C\ndef test_it(): _C",
    }
    target = init(tmp_path, files | {"setup.py": setup_py().replace("'op'", "'roi._C'")}).target
    assert (target.smoke.tests, target.forward_only) == (("test/test_nms.py",), True)


def test_tests_that_could_not_be_imported_are_left_out(tmp_path):
    drafted = init(tmp_path, PROJECT | {"tests/test_pool.py": f"import reference\n{USES}"})
    assert drafted.target.smoke.file.name == "smoke_roi.py"
    assert "tests/test_pool.py:1 imports reference" in drafted.warnings


@pytest.mark.parametrize(
    ("files", "module"),
    [
        (PROJECT, "roi.pool"),
        (
            {
                "setup.py": setup_py(keywords="package_dir={'roi': 'py'}, packages=['roi']"),
                "py/__init__.py": "",
                "py/pool.py": WRAPPER,
            },
            "roi.pool",
        ),
        (
            {
                "lib/roi/setup.py": setup_py(),
                "lib/roi/pool.py": WRAPPER.replace("import op", "from . import op"),
            },
            "lib.roi.pool",
        ),
    ],
)
def test_the_draft_imports_the_wrapper_and_names_its_arguments(
    tmp_path, monkeypatch, files, module
):
    file = init(tmp_path, files).target.smoke.file
    text = file.read_text("ascii")
    assert f"    from {module} import Pool\n" in text
    assert "model = Pool(size, scale=1.0).to(device)" in text
    assert "return model, (features, boxes)" in text
    ast.parse(re.sub(r"(?m)^    #     ", "    ", text))
    for name in ("torch", module):
        monkeypatch.setitem(sys.modules, name, MagicMock())
    with pytest.raises(unittest.SkipTest, match="fill in"):
        runpy.run_path(file)["build"]("cpu")


@pytest.mark.parametrize("folder", ["my ops", "a's #1", "lambda", "é"])
def test_odd_folder_names_give_a_matrix_that_loads(tmp_path, folder):
    inside = {"setup.py": setup_py(), "__init__.py": "", "pool.py": WRAPPER}
    files = {f"{folder}/{name}": text for name, text in inside.items()}
    ast.parse(init(tmp_path / "a", files).target.smoke.file.read_text("ascii"))
    files[f"{folder}/test it.py"] = USES.replace("roi", "pool")
    assert init(tmp_path / "b", files).target.smoke.tests == ("test it.py",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same_matrix(tmp_path, encoding):
    files = importing("import einops") | {
        "requirements.txt": "einops==0.3.0\n",
        "README.md": "PyTorch ≥ 1.8\n",
        "tests/test_pool.py": "import op\ndef test_it(): op.forward()",
    }
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    assert init(tmp_path / "a", saved).text == init(tmp_path / "b", files).text


def test_python_code_with_no_packaging_is_still_the_source(tmp_path):
    target = init(tmp_path, {"net/pool.py": "from torch._thnn import type2backend"}).target
    assert (target.source.path, target.modules) == (tmp_path, ())
    assert "    import net.pool\n" in target.smoke.file.read_text()
