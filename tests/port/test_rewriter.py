"""What the rewriter leaves alone, where it puts things, and the patch that it writes."""

import subprocess
from dataclasses import replace
from pathlib import PurePosixPath

import pytest

from orchestrator.port.errors import read_errors
from orchestrator.port.rewriter import Rewriter
from orchestrator.port.source import read_tree
from tests.port.rewriting import NEW, OLD, rewriter, rewritten, write_tree

CHECK = 'void f() { AT_CHECK(ok, "no"); }\n'
TORCH_SETUP = "from torch.utils.cpp_extension import BuildExtension\n"


@pytest.mark.parametrize(
    "text",
    [
        f"#if TORCH_VERSION_MAJOR < 1\n{CHECK}#endif\n",
        f"#if 0\n{CHECK}#endif\n",
        "#ifndef TORCH_CHECK\n#define TORCH_CHECK AT_CHECK\n#endif\n",
        f"#define AT_CHECK TORCH_CHECK\n{CHECK}",
        "template <class T> T THCCeilDiv(T a, T b) { return a / b; }\nint n = THCCeilDiv(4, 2);\n",
        "void f() { MY_AT_CHECK(ok); other.AT_CHECKED(); x.type().is_cuda(); }\n",
        "THCState* state = get();\nvoid f() { keep(state); }\n",
    ],
)
def test_cpp_that_may_work_is_left_alone(text):
    assert rewritten(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "try:\n    from torch._six import inf\nexcept ImportError:\n    from math import inf\n",
        "if TORCH_MAJOR < 2:\n    from torch._six import inf\n",
        "import mine as np\nx = np.float\n",
        "import numpy as np\nx = self.np.float\n",
        "from torch.autograd import Function\nclass F(Function):\n  def forward(ctx, x): pass\n",
        "from mine import Function\nclass F(Function):\n  def forward(self, x): return x\n",
        "from setuptools import Extension\nExtension('plain', extra_compile_args=['-std=c++11'])\n",
        TORCH_SETUP + "flags = ['-std=c++20', '-gencode', 'arch=compute_90,code=sm_90']\n",
        TORCH_SETUP + "flags = ['-gencode=arch=compute_80,code=compute_80']\n",
        TORCH_SETUP + "if old:\n    flags = ['-std=c++14']\n",
    ],
)
def test_python_that_may_work_is_left_alone(text):
    assert rewritten(text, "python") == text


def test_a_cell_gets_only_the_rules_that_it_needs():
    text = '#include <THC/THC.h>\nvoid f() { AT_DISPATCH_X(x.type(), "", [&] { AT_CHECK(y); }); }\n'
    expected = text.replace("AT_CHECK", "TORCH_CHECK")
    assert rewritten(text, cell=replace(NEW, torch="1.7.0", cuda="10.2")) == expected


def test_guarded_code_is_rewritten_once_an_error_blames_it():
    text = f"#ifdef FAST\n{CHECK}#endif\n"
    assert "TORCH_CHECK" in rewritten(text, log="error: ‘AT_CHECK’ was not declared")


def test_an_older_cell_of_the_matrix_gets_a_fallback():
    text = "#include <torch/extension.h>\n" + CHECK
    kept = rewritten(text, others=[OLD])
    assert kept.splitlines()[1:4] == [
        "#ifndef TORCH_CHECK  // before torch 1.2",
        "#define TORCH_CHECK AT_CHECK",
        "#endif",
    ]
    assert rewritten(kept, others=[OLD]) == kept
    assert "#ifndef" not in rewritten(text, others=[replace(OLD, torch="1.4.0")])


def test_an_include_goes_in_the_branch_that_uses_it():
    head = (
        "#include <a.h>\n#ifdef _WIN32\n#include <b.h>\n#endif\n#ifdef WITH_CUDA\n#include <c.h>\n"
    )
    found = rewritten(head + "void f() { THCudaCheck(e); }\n#endif\n")
    assert found.startswith(head + "#include <ATen/cuda/CUDAContext.h>\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("f = ['-arch', 'sm_52', '-O2']", "f = ['-O2']"),
        (
            "f = ['-arch=sm_37', '-gencode=arch=compute_90,code=sm_90']",
            "f = ['-gencode=arch=compute_90,code=sm_90']",
        ),
        ("f.append('-gencode')\nf.append('arch=compute_70,code=sm_70')\ng()", "g()"),
        ("f.append('-std=c++14')\ng()", "g()"),
        ("f = '-O2 -std=c++14'.split()", "f = '-O2 -std=c++20'.split()"),
        ("os.environ['TORCH_CUDA_ARCH_LIST'] = '3.7+PTX;6.0;7.5'\ng()", "g()"),
        (
            "os.environ['TORCH_CUDA_ARCH_LIST'] = '6.0;8.0;9.0'",
            "os.environ['TORCH_CUDA_ARCH_LIST'] = '8.0;9.0'",
        ),
    ],
)
def test_flags_in_setup_py(before, after):
    assert rewritten(f"{TORCH_SETUP}{before}\n", "python") == f"{TORCH_SETUP}{after}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("nvcc -arch=sm_52 -c a.cu  # -arch=sm_35", "nvcc -arch=sm_90 -c a.cu  # -arch=sm_35"),
        (
            'ARCH="-gencode arch=compute_37,code=sm_37 -gencode arch=compute_60,code=compute_60"',
            'ARCH="-gencode arch=compute_90,code=sm_90"',
        ),
        (
            "ARCH = -gencode arch=compute_50,code=sm_50 -gencode arch=compute_80,code=compute_80",
            "ARCH = -gencode arch=compute_80,code=compute_80",
        ),
        (
            "find_package(Torch)\nset(CMAKE_CXX_STANDARD 14)",
            "find_package(Torch)\nset(CMAKE_CXX_STANDARD 20)",
        ),
    ],
)
def test_flags_in_other_scripts_wait_for_an_error(before, after):
    log = "Unsupported gpu architecture\n#error C++20 or later compatible compiler is required"
    assert rewritten(before + "\n", "script") == before + "\n"
    assert rewritten(before + "\n", "script", log=log) == after + "\n"


LEGACY = """import torch

class Blend(torch.autograd.Function):
    '''Two inputs.'''
    def __init__(self, share=0.5):
        super(Blend, self).__init__()
        self.share = share

    def forward(self, a, b=None):
        '''Blends.'''
        return self.scaled(a) + b

    def scaled(self, value):
        return value * self.share

    # the gradient
    @once_differentiable
    def backward(self, grad):
        def both(): return grad * self.share, grad
        if self.share:
            return (grad * self.share,
                    grad,)
        return both()
"""


def test_a_legacy_function_keeps_its_callers_and_gains_one_gradient():
    class Function:
        @classmethod
        def apply(cls, *inputs):
            context = type("Context", (), {})()
            return cls.forward(context, *inputs), cls.backward(context, 10)

    scope = {"Function": Function, "once_differentiable": lambda method: method}
    code = rewritten(LEGACY, "python").replace("import torch", "").replace("torch.autograd.", "")
    exec(code, scope)
    assert scope["Blend"](share=3)(2, 1) == (7, (30, 10, None))
    assert scope["Blend"](0)(2, b=1) == (1, (0, 10, None))


def test_a_legacy_function_with_a_subclass_is_left_to_a_person():
    made = rewriter(LEGACY + "class Other(Blend): pass\n", "python")
    assert not made.rewrite()
    assert [leftover.line for leftover in made.leftovers()] == [3]


def test_a_thc_header_that_nothing_uses_just_goes():
    assert rewritten("#include <THC/THC.h>\nint a;\n") == "int a;\n"


def test_lines_are_reported_as_in_the_users_file():
    made = rewriter(
        "#include <THC/THC.h>\n#include <THC/THCBlas.h>\n\nint x = THCudaBlas_Sdot();\n"
    )
    made.rewrite()
    assert [change.line for change in made.changes] == [1, 2]
    assert [leftover.line for leftover in made.leftovers()] == [4]


@pytest.mark.parametrize("tool", [["patch", "-p1"], ["git", "apply"]], ids=" ".join)
def test_the_patch_applies_to_files_however_they_were_saved(tmp_path, tool):
    check = CHECK.encode()
    files = {
        "crlf.cpp": b"// one\r\n" + check.replace(b"\n", b"\r\n"),
        "mixed.cpp": b"// one\r\n" + check + b"// two\r\n",
        "my src/é.cu": b"// Cl\xe9ment\x0c\n" + check,
        "unended.h": b"\xef\xbb\xbf" + check.strip(),
    }
    made = Rewriter(read_tree(write_tree(tmp_path, files)), NEW)
    made.rewrite()
    subprocess.run(tool, input=made.patch(), cwd=tmp_path, check=True)
    for name, content in files.items():
        assert (tmp_path / name).read_bytes() == content.replace(b"AT_CHECK", b"TORCH_CHECK")
    assert not Rewriter(read_tree(tmp_path), NEW).rewrite()


def test_errors_are_traced_to_the_targets_files():
    files = [PurePosixPath(p) for p in ("src/cpu/op.cpp", "src/cuda/op.cpp", "k.cu", "lib/a/x.py")]
    log = """
/work/source/src/cuda/op.cpp:3:1: warning: old
../../src/cuda/op.cpp:4:1: note: in expansion of macro ‘OLD’
/py/site-packages/torch/include/op.cpp:9:2: error: cannot convert
../../src/cpu/op.cpp:12:3: note: in expansion of macro ‘AT_DISPATCH’
../../k.cu(7): error: identifier "THCCeilDiv" is undefined
  File "/work/site/a/x.py", line 5, in <module>
"""
    assert {str(file): lines for file, lines in read_errors(log, files).blamed.items()} == {
        "src/cpu/op.cpp": {12: "cannot convert"},
        "k.cu": {7: 'identifier "THCCeilDiv" is undefined'},
        "lib/a/x.py": {5: ""},
    }
