# ruff: noqa: F811
import pytest

from tests.probe.cell import cell  # noqa: F401

pytestmark = pytest.mark.toolchain

MODULE = """
#include <Python.h>
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C", NULL, -1, NULL};
PyMODINIT_FUNC PyInit__C(void) { %s }
"""
NEEDS_HELPER = "void helper(void); void op(void) { helper(); }"
LOAD = "import ctypes, os\nhere = os.path.dirname(__file__) + '/'\n"
LAZILY = "assert ctypes.CDLL(None).dlopen(os.fsencode(here + 'libop.so'), os.RTLD_LAZY)"


def imported(cell, wheel, **request):
    return cell.test(wheel, devices=[], **request)["failure"]


def extension(cell, body):
    include = cell.python("import sysconfig; print(sysconfig.get_paths()['include'])")
    flags = ["-I" + include, "-I" + include + "/.."]  # the second has crypt.h
    return {"op/__init__.py": "", "op/_C.so": cell.compile(MODULE % body, *flags)}


def test_packages_and_compiled_modules_are_imported_but_not_strays(cell):
    wheel = extension(cell, "return PyModule_Create(&module);")
    wheel |= {"tests/__init__.py": "1 / 0", "op/extra.py": "1 / 0", "wrapper.py": ""}
    assert imported(cell, wheel) is None
    headers = [line for line in cell.log.splitlines() if line.startswith("== import")]
    assert [header.split()[-1] for header in headers] == ["torch", "op._C", "op", "wrapper"]


def test_a_package_that_does_not_import_fails_with_its_traceback(cell):
    failure = imported(cell, {"op/__init__.py": "import torch._gone"})
    assert (failure["stage"], failure["cause"]) == ("import", None)
    assert failure["summary"] == "import op: ModuleNotFoundError: No module named 'torch._gone'"
    assert 'op/__init__.py", line 1' in failure["output"]


def test_a_listed_python_module_is_imported(cell):
    wheel = {"op/__init__.py": "", "op/nn.py": "import os; os._exit(0)"}
    failure = imported(cell, wheel, modules=["op.nn"])
    assert failure["summary"] == "import op.nn: exited early with status 0"


def test_a_crash_at_import_is_a_failure(cell):
    failure = imported(cell, extension(cell, "abort();"))
    assert (failure["stage"], failure["summary"]) == ("import", "import op._C: killed by SIGABRT")


def test_a_placeholder_init_function_is_no_failure(cell):
    assert imported(cell, extension(cell, "return NULL;")) is None


@pytest.mark.parametrize("package", ["", LOAD + LAZILY])
def test_an_unresolved_symbol_fails_even_if_nothing_binds_it(cell, package):
    failure = imported(cell, {"op/__init__.py": package, "op/libop.so": cell.compile(NEEDS_HELPER)})
    assert failure["stage"] == "import"
    assert failure["summary"].endswith("undefined symbol: helper")


def test_a_library_may_rely_on_what_its_package_loads(cell):
    wheel = {
        "op/__init__.py": LOAD + "ctypes.CDLL(here + 'libhelper.so', ctypes.RTLD_GLOBAL)",
        "op/libhelper.so": cell.compile("void helper(void) {}"),
        "op/libop.so": cell.compile(NEEDS_HELPER),
    }
    assert imported(cell, wheel, modules=["op.libop"]) is None


def test_needing_the_driver_to_load_is_the_hosts_lack(cell):
    error = "libcuda.so.1: cannot open shared object file: No such file or directory"
    failure = imported(cell, {"op/__init__.py": f"raise ImportError({error!r})"})
    assert (failure["stage"], failure["cause"]) == ("environment", "gpu-runtime-missing")


@pytest.mark.parametrize(
    "question", ["assert torch.cuda.is_available()", "torch.cuda.get_device_properties(0).major"]
)
def test_a_package_that_asks_for_a_gpu_imports_and_its_cpu_checks_do_not_run(cell, question):
    wheel = {"op/__init__.py": f"import torch\n{question}"}
    report = cell.test(wheel, "import op", arch=["8.0"])
    assert report["failure"] is None
    assert "asks for a GPU when it is imported" in report["notes"][0]
    assert {each["status"] for each in report["checks"]["cpu"].values()} == {"not-run"}
    assert imported(cell, wheel, arch=[])


def test_a_pretended_gpu_excuses_no_other_error(cell):
    asks = "import torch\nassert torch.cuda.is_available()\n"
    assert "KeyError" in imported(cell, {"op.py": asks + "{}[1]"}, arch=["8.0"])["summary"]
    assert "notes" not in cell.test({"op.py": "{}[1]"}, arch=["8.0"])
    report = cell.test({"op.py": asks}, "assert False", arch=["8.0"])
    assert report["checks"]["cpu"]["train"]["status"] == "fail"
