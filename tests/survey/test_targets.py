import pytest

from tests.survey.repos import init, setup_py

EITHER = """\
from torch.utils.cpp_extension import CppExtension, CUDAExtension
CPU_ONLY = False
kind = CppExtension
if {}:
    kind = CUDAExtension
setup(name="op", ext_modules=[kind("op", [])])
"""
JIT = "from torch.utils.cpp_extension import load as jit\nop = jit('op', ['op.cpp', 'op.cu'])"


def devices(drafted):
    return {cell.device for cell in drafted.planned}


def test_a_cpp_extension_gets_cpu_cells(tmp_path):
    drafted = init(tmp_path, {"setup.py": setup_py(keywords="name='My Op'")})
    assert (drafted.target.name, drafted.target.source.path) == ("my-op", tmp_path)
    assert (drafted.target.devices, devices(drafted)) == (("cpu",), {"cpu"})


def test_a_cuda_extension_gets_cuda_cells(tmp_path):
    drafted = init(tmp_path, {"setup.py": setup_py("CUDAExtension")})
    assert (drafted.target.devices, devices(drafted)) == (("cuda",), {"cuda"})


def test_an_extension_for_either_device_gets_both(tmp_path):
    test = "torch.cuda.is_available() or os.getenv('FORCE_CUDA') == '1'"
    drafted = init(tmp_path, {"setup.py": "import torch\n" + EITHER.format(test)})
    assert (drafted.target.devices, devices(drafted)) == (("cpu", "cuda"), {"cpu", "cuda"})
    assert (drafted.target.env, drafted.warnings) == ((), "")


def test_a_cpu_path_that_needs_nvcc_to_build_keeps_its_cpu_checks(tmp_path):
    script = EITHER.replace("kind = CppExtension\n", "").format(
        "CPU_ONLY:\n    kind = CppExtension\nelse"
    )
    drafted = init(tmp_path, {"setup.py": script})
    assert (drafted.target.devices, devices(drafted)) == (("cpu", "cuda"), {"cuda"})


@pytest.mark.parametrize(
    "test",
    [
        "torch.cuda.is_available()",
        "torch.cuda.is_available() or os.getenv('OP_FORCE_CUDA') == '1'",
        "os.getenv('USE_CUDA', '1') == '1' and torch.cuda.is_available()",
    ],
)
def test_a_script_that_looks_for_a_gpu_needs_no_switch_and_no_warning(tmp_path, test):
    drafted = init(tmp_path, {"setup.py": EITHER.format(test)})
    assert (drafted.target.env, drafted.warnings, devices(drafted)) == ((), "", {"cpu", "cuda"})


@pytest.mark.parametrize(
    ("test", "env"),
    [
        ("os.getenv('IABN_FORCE_CUDA') == '1'", {"IABN_FORCE_CUDA": "1"}),
        ("os.environ.get('MMCV_WITH_OPS', '0') != '0'", {"MMCV_WITH_OPS": "1"}),
        ("'WITH_CUDA' in os.environ", {"WITH_CUDA": "1"}),
        ("os.environ['OP_CUDA'].lower() == 'true'", {"OP_CUDA": "true"}),
        ("check_env_flag('BUILD_EXT')", {"BUILD_EXT": "1"}),
        ("os.getenv('SKIP_CUDA_BUILD', 'FALSE') != 'TRUE'", {}),
        ("os.getenv('CUDA_HOME') or os.getenv('GPU_ARCH')", {}),
        ("os.getenv('WITH_CUDA_GRAPHS') == '1' or os.getenv('FORCE_ONLY_CUDA')", {}),
    ],
)
def test_switches(tmp_path, test, env):
    assert dict(init(tmp_path, {"setup.py": EITHER.format(test)}).target.env) == env


def test_options_and_other_script_names_become_the_build_command(tmp_path):
    files = {
        "a/setup.py": setup_py("CUDAExtension", "on = '--cuda_ext' in sys.argv"),
        "b/setup_cuda.py": setup_py("CUDAExtension"),
        "c/build.py": "from torch.utils.ffi import create_extension\ncreate_extension('c').build()",
    }
    assert [target.build for target in init(tmp_path, files).matrix.targets] == [
        "python setup.py --cuda_ext bdist_wheel",
        "python setup_cuda.py bdist_wheel",
        "python build.py",
    ]


def test_nested_extensions_are_targets_and_vendored_ones_are_not(tmp_path):
    names = ["ops/roi/src", "ops/nms", "lib/nms", "third_party/dcn", "examples/demo"]
    files = {f"{name}/setup.py": setup_py() for name in names} | {"setup.py": "setup()"}
    found = init(tmp_path, files).targets
    assert {name: str(each.source.path.relative_to(tmp_path)) for name, each in found.items()} == {
        "nms": "lib/nms",
        "nms-2": "ops/nms",
        "roi": "ops/roi/src",
    }


def test_an_example_is_a_target_when_there_is_no_other(tmp_path):
    files = {"examples/a/setup.py": setup_py(), "examples/a/op.cpp": "AT_CHECK(x);"}
    assert "examples/a/op.cpp:1" in init(tmp_path, files).text


@pytest.mark.parametrize(
    "builder",
    [
        {"tools/extensions.py": "from torch.utils import cpp_extension as e\ne.CppExtension()"},
        {"csrc/CMakeLists.txt": "find_package(Torch REQUIRED)"},
    ],
)
def test_an_extension_declared_outside_setup_py(tmp_path, builder):
    target = init(tmp_path, {"setup.py": "setup()", **builder}).target
    assert (target.source.path, target.modules) == (tmp_path, None)


def test_requirements_are_installed_ahead_of_the_build(tmp_path):
    keywords = (
        "setup_requires=['setuptools_scm', 'torch'], "
        "install_requires=['torchvision==0.5.0', 'scipy>=1,<2', 'x @ https://me:pw@a.test/x.zip']"
    )
    files = {
        "setup.py": setup_py(before="from Cython.Build import cythonize", keywords=keywords),
        "pyproject.toml": '[build-system]\nrequires = ["setuptools>=64", "wheel", "ninja", "cffi"]',
    }
    expected = {"setuptools_scm", "torchvision", "scipy<2,>=1", "Cython", "cffi"}
    assert set(init(tmp_path, files).target.requirements) == expected


def test_a_sibling_is_needed_rather_than_downloaded(tmp_path):
    files = {
        "a/setup.py": setup_py(keywords="name='a', install_requires=['b_op', 'a']"),
        "b/setup.py": setup_py(keywords="name='b-op'"),
    }
    target = init(tmp_path, files).targets["a"]
    assert (target.needs, target.requirements) == (("b-op",), ())


@pytest.mark.parametrize("packaging", [{"setup.py": "setup()"}, {}])
def test_jit_is_one_plain_target(tmp_path, packaging):
    files = {"op/jit/fused.py": JIT, "op/__init__.py": "json.load(f)", "other/act.py": JIT}
    target = init(tmp_path, files | packaging).target
    assert (target.source.path, target.modules, target.devices) == (tmp_path, None, ("cuda",))


@pytest.mark.parametrize(
    ("source", "needs"),
    [
        ("from apex.optimizers import FusedAdam", ("apex",)),
        ("try:\n    import apex\nexcept ImportError:\n    raise SystemExit('get apex')", ("apex",)),
        ("try:\n    import apex\nexcept ImportError:\n    apex = None", ()),
    ],
)
@pytest.mark.parametrize(
    ("file", "script"),
    [("train.py", ""), ("pkg/__init__.py", setup_py(keywords="packages=['pkg']"))],
)
def test_apex(tmp_path, source, needs, file, script):
    apex, own = init(tmp_path, {file: source, "setup.py": script}).matrix.targets
    assert (apex.preset, apex.source, own.needs) == ("apex", None, needs)


def test_apex_amp_is_pointed_out(tmp_path):
    assert (
        "train.py:1 uses apex.amp" in init(tmp_path, {"train.py": "from apex import amp"}).warnings
    )


def test_a_copy_of_apex_is_the_presets_source(tmp_path):
    script = setup_py("CUDAExtension", "names = ['amp_C', '--cuda_ext']")
    drafted = init(tmp_path, {"apex/setup.py": script})
    assert (drafted.target.preset, drafted.target.source.path) == ("apex", tmp_path / "apex")


def test_another_module_named_apex_is_not_nvidias(tmp_path):
    assert init(tmp_path, {"apex.py": "", "run.py": "import apex"}).target.preset is None
