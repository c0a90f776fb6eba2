import os
import runpy
import unittest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.config.load import load_matrix_text
from orchestrator.versions import parts
from tests.survey.repos import init, invoke, setup_py, write

CUDA = {"setup.py": setup_py("CUDAExtension")}
REPORT = """\
PyTorch version: {torch}
CUDA used to build PyTorch: {cuda}
GCC version: (Ubuntu 7.5.0-3ubuntu1~18.04) 7.5.0
Python version: 3.7.13 (default) [GCC 9.4.0] (64-bit runtime)
CUDA runtime version: 11.6.124
GPU models and configuration: GPU 0: {gpu}
Nvidia driver version: {driver}
"""


def from_env(root, **values):
    pasted = REPORT.format(**values).replace("GPU 0", "GPU\N{NO-BREAK SPACE}0").encode("utf-16")
    return init(root, CUDA | {"env.txt": pasted}, "--from-env", root / "env.txt")


def test_apis_narrow_torch_and_are_cited(tmp_path):
    drafted = init(tmp_path, CUDA | {"op.cu": "\n#include <THC/THC.h>", "a.py": "torch.bool"})
    assert all((1, 2) <= parts(cell.torch) < (1, 11) for cell in drafted.cells)
    assert "torch1.10.2-cu113-gcc10-py3.9" in drafted.ids
    assert "# op.cu:2: uses THC/THC.h" in drafted.text
    assert "# a.py:1: uses torch.bool" in drafted.text


def test_a_declared_environment_is_a_cell(tmp_path):
    files = {"requirements.txt": "torch==2.0.1+cu118", "Dockerfile": "FROM python:3.9-slim"}
    assert "torch2.0.1-cu118-gcc11-py3.9" in init(tmp_path, CUDA | files).ids


def test_declared_ranges_hold_in_every_cell(tmp_path):
    script = setup_py(keywords="python_requires='<3.10', install_requires=['torch>=1.13']")
    for cell in init(tmp_path, {"setup.py": script}).cells:
        assert parts(cell.python) < (3, 10)
        assert parts(cell.torch) >= (1, 13)


@pytest.mark.parametrize(
    "other",
    [
        {"requirements.txt": "torch>=2.1"},
        {"requirements.txt": "torch==2.1.2"},
        {"a.py": "torch.library.custom_op"},
    ],
)
def test_conflicting_evidence_is_reported_with_both_places(tmp_path, other):
    drafted = init(tmp_path, CUDA | {"op.cu": "#include <THC/THC.h>"} | other)
    assert "conflicts" in drafted.text
    assert "op.cu:1" in drafted.warnings
    assert f"{next(iter(other))}:1" in drafted.warnings


@pytest.mark.parametrize(
    "pins",
    [
        "torch==1.99.0",
        "torch>=99",
        "torch==1.4.0+cu121",
        "torch==0.3.1",
        "torch==2.4.1\npython==2.7",
    ],
)
def test_pins_that_cannot_be_met_are_reported(tmp_path, pins):
    assert "requirements.txt:1" in init(tmp_path, CUDA | {"requirements.txt": pins}).warnings


def test_limits_on_two_axes_that_no_cell_meets(tmp_path):
    script = setup_py("CUDAExtension", keywords="python_requires='<3.7'")
    drafted = init(tmp_path, {"setup.py": script, "requirements.txt": "torch>=2.0"})
    assert "outside python <3.7 [setup.py:5" in drafted.warnings
    assert {cell.device for cell in drafted.planned} == {"cuda"}


def test_old_cuda_code_gets_a_cuda_cell_of_its_time(tmp_path):
    drafted = init(tmp_path, CUDA | {"op.cu": "AT_CHECK(x);"})
    assert {parts(cell.torch) < (1, 5) for cell in drafted.cells} == {True}
    assert ("runfile", "planned") in {(cell.toolkit, cell.status) for cell in drafted.cells}


def test_cuda_code_that_no_cell_can_run_on_the_host_is_pointed_out(tmp_path):
    drafted = from_env(tmp_path, torch="1.1.0", cuda="9.0", gpu="Tesla K40c", driver="340.108")
    assert "has CUDA code, but no CUDA cell" in drafted.warnings


def test_many_environments_still_give_a_small_matrix(tmp_path):
    files = {f"requirements-{minor}.txt": f"torch==2.{minor}.0" for minor in range(14)}
    assert len(init(tmp_path, CUDA | files).cells) == 6


def test_from_env_gives_the_host_and_its_cell(tmp_path):
    gpu = "NVIDIA GeForce RTX 3090"
    drafted = from_env(tmp_path, torch="1.12.1+cu113", cuda="11.3", gpu=gpu, driver="510.47.03")
    host = drafted.matrix.host
    assert (host.driver, host.gpu, host.capability) == ("510.47.03", gpu, "8.6")
    assert "torch1.12.1-cu113-gcc7-py3.7" in drafted.ids
    assert drafted.planned == list(drafted.cells)
    assert "toolkit 11.6" in drafted.warnings


def test_from_env_on_a_machine_where_little_can_run(tmp_path):
    drafted = from_env(tmp_path, torch="1.1.0", cuda="9.0.176", gpu="Mystery 9", driver="390.25")
    assert (drafted.matrix.host.driver, drafted.matrix.host.gpu) == ("390.25", None)
    assert "torch1.1.0-cu90-gcc7-py3.7" in [cell.id for cell in drafted.cells]
    assert "Mystery 9" in drafted.warnings


def test_from_env_refuses_other_text_before_writing(tmp_path):
    outcome = invoke(write(tmp_path, {"env.txt": "hello"}), "--from-env", tmp_path / "env.txt")
    assert (outcome.exit_code, list(tmp_path.iterdir())) == (2, [tmp_path / "env.txt"])
    assert "collect_env" in outcome.stderr


def test_the_smoke_file_cannot_pass_as_written(tmp_path):
    smoke = runpy.run_path(init(tmp_path, CUDA).target.smoke.file)
    with pytest.raises(unittest.SkipTest, match="fill in"):
        smoke["build"]("cpu")


def test_an_existing_matrix_stops_everything(tmp_path):
    outcome = invoke(write(tmp_path, CUDA | {"matrix.yaml": "mine"}))
    assert (outcome.exit_code, (tmp_path / "matrix.yaml").read_text()) == (2, "mine")
    assert not (tmp_path / "smoke").exists()


def test_an_existing_smoke_file_is_kept(tmp_path):
    files = {"op/setup.py": setup_py(), "smoke/smoke_op.py": "mine"}
    assert init(tmp_path, files).target.smoke.file.read_text() == "mine"


def test_a_place_that_cannot_be_written_is_bad_input(tmp_path):
    outcome = invoke(write(tmp_path, CUDA | {"smoke": "a file"}))
    assert (outcome.exit_code, (tmp_path / "matrix.yaml").exists()) == (2, False)


def test_a_matrix_elsewhere_leaves_the_repo_alone(tmp_path):
    drafted = init(tmp_path / "my repo", CUDA, "-f", tmp_path / "out" / "m.yaml")
    assert drafted.target.source.path == tmp_path / "my repo"
    assert [path.name for path in (tmp_path / "my repo").iterdir()] == ["setup.py"]


def test_the_repos_code_is_never_run(tmp_path):
    init(tmp_path, {"setup.py": setup_py(before=f"open({str(tmp_path / 'ran')!r}, 'w')")})
    assert not (tmp_path / "ran").exists()


def test_an_empty_folder(tmp_path):
    assert init(tmp_path, {}).target.source is None


def test_the_commented_sources_are_valid(tmp_path):
    head, _, rest = init(tmp_path, CUDA).text.partition("# sources:")
    text = head + "sources:" + rest.replace("\n#   ", "\n  ", 2)
    assert load_matrix_text(text, tmp_path / "matrix.yaml").sources.torch == "pypi"


def test_files_that_are_broken_or_not_files(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.py").symlink_to("self.py")
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / os.fsdecode(b"\xff.py")).write_text("import torch._six")
    files = {
        "pyproject.toml": "[project\n",
        "a/pyproject.toml": "project = 3\ntool = {poetry = {dependencies = {torch = [1]}}}",
        "setup.cfg": "no section",
        "environment.yml": "dependencies: [*",
        ".github/workflows/a.yml": "jobs: {a: [",
        ".github/workflows/b.yml": "jobs: " + "- " * 2000,
        ".github/workflows/c.yml": "jobs: &a {a: {strategy: {matrix: *a}}}",
        "binary.py": b"import torch._six\0\xff\xfe",
        "huge.py": "import torch._six\n" + "#" * (2 << 20),
        "deep.py": "import torch\nx = " + "+".join("1" * 5000),
        "open.cu": '/* never closed "',
    }
    drafted = init(tmp_path, CUDA | files)
    assert "_six" not in drafted.text
    for name in ("pyproject.toml", "setup.cfg", ".github/workflows/a.yml"):
        assert f"{name} does not parse" in drafted.warnings


NAMES = st.text("a-:#&*!|>'\"%@`{}[], ~\\é😀", min_size=1, max_size=8)


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(folder=NAMES, name=st.text(max_size=12) | st.just("x\nsources: {torch: pypi}"))
def test_text_from_the_repo_stays_text(tmp_path_factory, folder, name):
    root = tmp_path_factory.mktemp("repo")
    script = setup_py(keywords=f"name={name!r}, setup_requires=[{name!r}]")
    drafted = init(root, {f"{folder}/setup.py": script, f"{folder}/op.cpp": "AT_CHECK(x);"})
    assert drafted.target.source.path == root / folder
    assert drafted.matrix.sources.torch == "pytorch"
