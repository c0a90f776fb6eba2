"""A pass means that the op did work, and that a gradient came through it."""

# ruff: noqa: F811
import subprocess

import pytest

from tests.probe.cell import OPS, cell, model, write  # noqa: F401
from tests.probe.test_first_use import CUDA

pytestmark = pytest.mark.toolchain

FUNCTION = """
    def function(forward, backward):
        methods = {"forward": staticmethod(lambda ctx, *inputs: forward(*inputs))}
        methods["backward"] = staticmethod(lambda ctx, gradient: backward(gradient))
        return type("Op", (torch.autograd.Function,), methods).apply

    def rescued(op, fallback):
        def call(x):
            try:
                return op(x)
            except Exception:
                return fallback(x)
        return call

    def raw(x):
        return square(x.detach()).detach()
"""


def between_layers(*ops):
    layers = "".join(f"Apply({op}), nn.Linear(3, 3), " for op in ops)
    net = f"nn.Sequential(nn.Linear(3, 3), {layers})"
    return f"def build(device):\n    return {net}, torch.randn(4, 3)\n"


def outcome(check):
    return " ".join(filter(None, [check["status"], check["cause"]]))


WEIGHTED = """
    class Weighted(nn.Linear):
        def forward(self, x):
            forward, backward = lambda x, b: raw(x) + b, lambda g: (None, g.sum(0))
            return function(forward, backward)(x, self.bias)
"""


@pytest.mark.parametrize(
    "smoke",
    [
        between_layers("raw"),
        between_layers("function(raw, lambda g: None)"),
        between_layers("function(raw, torch.zeros_like)"),
        between_layers("lambda x: x + raw(x)"),
        between_layers("lambda x: x + function(raw, torch.zeros_like)(x)", "square"),
        between_layers("lambda x: (square(x), x * x)[1]"),
        between_layers("raw", "square"),
        between_layers("Weighted(3, 3)"),
        between_layers("lambda x: function(lambda y: y + 1, lambda g: g)(x) + raw(x)"),
    ],
)
def test_no_gradient_through_the_op_fails(cell, smoke):
    assert outcome(cell.check("train", FUNCTION, WEIGHTED, smoke)) == "fail no-gradient"


def test_a_cut_in_pure_python_fails_too(cell):
    train = cell.check("train", between_layers("lambda x: x.detach()"), has_source=False)
    assert train["reason"] == "0.weight changes the loss, but gets no gradient"


@pytest.mark.parametrize(
    "smoke",
    [
        between_layers("lambda x: x + square(x)"),
        between_layers("lambda x: square(x) + raw(x).argmax().float()"),
        between_layers("function(lambda x: x * x, raw)"),
        "from torch.utils.checkpoint import checkpoint\n"
        + between_layers("lambda x: checkpoint(square, x)"),
        "def build(device):\n"
        "    return nn.Sequential(Apply(square), nn.Linear(3, 2)), torch.randn(4, 3)",
        """
        def build(device):
            model = nn.Sequential(nn.Linear(3, 3), Apply(lambda x: square(x) + raw(x)))
            model[0].unused = nn.Parameter(torch.ones(1))
            return model, torch.randn(4, 3)
        """,
        """
        class Descent(torch.optim.SGD):
            def step(self):
                for weight in self.param_groups[0]["params"]:
                    weight.data -= raw(weight.grad)
        def optimizer(parameters):
            return Descent(parameters, 1)
        def build(device):
            return nn.Linear(3, 3), torch.randn(4, 3)
        """,
    ],
)
def test_sound_steps_pass(cell, smoke):
    assert outcome(cell.check("train", FUNCTION, smoke)) == "pass"


TAUGHT = """
    class Taught(nn.Module):
        def __init__(self, op, stop):
            nn.Module.__init__(self)
            self.student, self.teacher = (nn.Sequential(nn.Linear(3, 3), Apply(op)) for _ in "12")
            self.stop = stop

        def forward(self, x):
            return self.student(x) - self.stop(self.teacher, x)

    def without_grad(teacher, x):
        with torch.no_grad():
            return teacher(x)
"""


@pytest.mark.parametrize(
    ("taught", "compiled"),
    [
        ("Taught(square, without_grad)", True),
        ("Taught(square, lambda teacher, x: teacher(x).detach())", True),
        ("Taught(lambda x: square(x) + raw(x), without_grad)", True),
        ("Taught(torch.tanh, without_grad)", False),
    ],
)
def test_a_teacher_needs_no_gradient(cell, taught, compiled):
    smoke = f"def build(device):\n    return {taught}, torch.randn(4, 3)"
    assert outcome(cell.check("train", FUNCTION, TAUGHT, smoke, has_source=compiled)) == "pass"


@pytest.mark.parametrize(("op", "expected"), [("square", "pass"), ("raw", "fail no-gradient")])
def test_an_op_after_frozen_layers_is_still_asked_for_a_gradient(cell, op, expected):
    smoke = f"""
        def build(device):
            table = nn.Embedding(4, 3).requires_grad_(False)
            return nn.Sequential(table, Apply({op}), nn.Linear(3, 2)), torch.arange(4)
    """
    assert outcome(cell.check("train", FUNCTION, smoke)) == expected


def test_an_ops_half_gradient_that_underflows_gets_a_loss_scale(cell):
    faint = "function(raw, lambda g: (g.float() * 1e-9).half())"
    op = f"lambda x: (x.float() + {faint}(x).float()).half()"
    assert outcome(cell.check("fp16", FUNCTION, model(op))) == "pass"


def test_a_working_backward_does_not_excuse_a_forward_that_raises(cell):
    start = """
        from ctypes import c_void_p
        def kernel(x, count):
            y = torch.zeros_like(x)
            function = library.square32 if count else library.square64
            function(c_void_p(x.data_ptr()), c_void_p(y.data_ptr()), count or 0.5)
            return y
        forward = rescued(lambda x: kernel(x, 0), torch.tanh)
    """
    smoke = between_layers("function(forward, lambda g: kernel(g, 12))")
    assert outcome(cell.check("train", FUNCTION, start, smoke)) == "not-run fallback"


def test_an_op_with_no_gradient_by_design_runs_forward_only(cell):
    checks = cell.checks(FUNCTION, model("lambda x: raw(x).argmax()"), forward_only=True)
    assert (checks["train"]["status"], checks["gradcheck"]["status"]) == ("pass", "not-run")
    unreached = cell.check("train", model("lambda x: x * x"), forward_only=True)
    assert unreached["status"] == "not-run"


def test_a_helper_that_is_given_no_data_is_not_a_run(cell):
    train = cell.check("train", model("lambda x: (library.square32(None, None, 0), x * x)[1]"))
    assert outcome(train) == "not-run fallback"
    assert "libsquare.so.square32 neither made nor changed a tensor" in train["reason"]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("return [True, False]", "fail"),
        ("return {'forward': torch.ones(2) == 2}", "fail"),
        ("return (each for each in [False])", "fail"),
        ("yield torch.arange(2) == 0", "fail"),
        ("return [True, torch.ones(2) == 1]", "pass"),
    ],
)
def test_each_comparison_that_check_returns_must_hold(cell, answer, status):
    assert cell.check("train", model(), f"def check(device):\n    {answer}")["status"] == status


def test_a_command_of_several_lines_fails_with_its_first(cell):
    assert cell.checks(smoke={"command": "false\necho done"})["train"]["status"] == "fail"


KIND = """
#include <Python.h>
static PyObject* twice(PyObject* self, PyObject* x) { return PyNumber_Add(x, x); }
static PyMethodDef methods[] = {{"twice", twice, METH_O}, {0}};
static PyTypeObject Op = {PyVarObject_HEAD_INIT(0, 0) "kind.Op", sizeof(PyObject),
                          .tp_methods = methods, .tp_new = PyType_GenericNew};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "kind"};
PyObject* PyInit_kind(void) {
  PyObject* module = PyModule_Create(&definition);
  PyType_Ready(&Op);
  PyModule_AddObject(module, "Op", (PyObject*)&Op);
  return module;
}
"""


def python_headers(cell):
    return "-I" + cell.python("import sysconfig; print(sysconfig.get_path('include'))")


def test_a_method_of_an_immutable_type_is_followed(cell):
    wheel = {"kind.so": cell.compile(KIND, python_headers(cell))}
    train = cell.check("train", "import kind", between_layers("kind.Op().twice"), wheel=wheel)
    assert outcome(train) == "pass"


@pytest.mark.slow
def test_cffi_is_followed_compiled_and_opened(cell, cell_environ, tmp_path):
    install = ["python", "-m", "pip", "install", "-q", "--target", tmp_path, "cffi"]
    subprocess.run(install, env=cell_environ, check=True)
    prelude = f"import sys; sys.path.append({str(tmp_path)!r})\n"
    declare = "import cffi; ffi = cffi.FFI(); ffi.cdef('void square32(float*, float*, long);')\n"
    source = (OPS / "square.c").read_text()
    emit = f"ffi.set_source('api', {source!r}); ffi.emit_c_code({str(tmp_path / 'api.c')!r})"
    cell.python(prelude + declare + emit)
    wheel = {"api.so": cell.compile((tmp_path / "api.c").read_text(), python_headers(cell))}
    op = """
        def op(x):
            y = torch.zeros_like(x)
            lib.square32(*[ffi.cast("float*", each.data_ptr()) for each in (x, y)], x.numel())
            return y
    """
    smoke = between_layers("function(op, lambda g: g)")
    for start in ("from api import ffi, lib", declare + "lib = ffi.dlopen(library._name)"):
        train = cell.check("train", start, FUNCTION, op, smoke, wheel=wheel, prelude=prelude)
        assert outcome(train) == "pass"


@pytest.fixture(scope="module")
def bound(cell):
    flags = cell.torch_flags("-ltorch_python")
    return {"bound.so": cell.compile((OPS / "bound.cpp").read_text(), *flags, compiler="g++")}


@pytest.mark.slow
@pytest.mark.parametrize("ops", ["bound", "torch.ops.bound"])
@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("ops.with_backward", "pass"),
        ("ops.composed", "pass"),
        ("function(ops.twice, ops.twice)", "pass"),
        ("function(into, into)", "pass"),
        ("rescued(ops.broken, ops.composed)", "pass"),
        ("lambda x: ops.twice(x.detach())", "fail no-gradient"),
        ("lambda x: x + ops.twice(x)", "fail no-gradient"),
        ("lambda x: x + ops.with_zero_backward(x)", "fail no-gradient"),
        ("rescued(ops.broken, torch.tanh)", "not-run fallback"),
        ("function(ops.twice, rescued(ops.broken, lambda g: g * 2))", "not-run fallback"),
        ("lambda x: x * x if ops.supports(x) else ops.twice(x)", "not-run fallback"),
        ("function(lambda x: ops.same(x) * 2, lambda g: g * 2)", "not-run fallback"),
    ],
)
def test_pybind11_and_registered_ops_are_held_to_the_same(cell, bound, ops, op, expected):
    start = f"""
        import bound
        ops = {ops}
        def into(x):
            y = torch.zeros_like(x)
            ops.twice_into(x, y)
            return y
    """
    train = cell.check("train", start, FUNCTION, between_layers(op), wheel=bound)
    assert outcome(train) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "op",
    [
        "bound.inner.composed",
        "bound.Layer().run",
        "bound.Layer.static_run",
        "__import__('copy').deepcopy(bound.composed)",
        "torch.jit.script(scripted)",
        "torch.jit.trace(scripted, torch.ones(4, 3))",
    ],
)
def test_other_ways_into_a_library_are_followed(cell, bound, op):
    start = "import bound\ndef scripted(x):\n    return torch.ops.bound.composed(x)\n"
    assert outcome(cell.check("train", start, between_layers(op), wheel=bound)) == "pass"


@pytest.mark.slow
def test_a_cut_inside_a_scripted_model_fails(cell, bound):
    smoke = """
        import bound
        class Cut(nn.Module):
            def forward(self, x):
                return torch.ops.bound.twice(x)
        def build(device):
            model = nn.Sequential(nn.Linear(3, 3), Cut(), nn.Linear(3, 3))
            return torch.jit.script(model), torch.randn(4, 3)
    """
    assert outcome(cell.check("train", smoke, wheel=bound)) == "fail no-gradient"


@pytest.mark.slow
def test_an_op_under_vmap_passes_its_gradient(local_project):
    setup = "from setuptools import *; setup(name='k', ext_modules=[Extension('kind', ['k.c'])])"
    smoke = (
        "import torch, kind\nfrom torch import nn\n"
        "class Net(nn.Linear):\n"
        "    def forward(self, x):\n"
        "        return torch.vmap(kind.Op().twice)(super().forward(x))\n"
        "def build(device):\n"
        "    return Net(3, 3), torch.randn(4, 3)\n"
    )
    write(local_project.folder, {"k/setup.py": setup, "k/k.c": KIND, "smoke.py": smoke})
    target = {"path": "k", "smoke": "smoke.py", "devices": ["cpu"]}
    local_project.write_matrix({"k": target}, CUDA, arch=["8.0"])
    result = local_project.run("--runner", "local", "--gpus", "none")["k"]
    assert result["checks"]["cpu"]["train"]["status"] == "pass"


def test_a_gradient_is_still_followed_after_many_calls_that_need_none(cell):
    busy = """
        def op(x):
            for _ in range(1100):
                library.square32(__import__("ctypes").c_void_p(x.data_ptr()), None, 0)
            return square(x)
    """
    assert outcome(cell.check("train", busy, between_layers("op"))) == "pass"
