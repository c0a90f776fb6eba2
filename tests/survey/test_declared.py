import pytest

from orchestrator.survey.declared import read_declared
from orchestrator.survey.repo import Repo
from tests.survey.repos import write

CONDA = """\
name: research
dependencies:
  - python=3.8.5=h7579374_1
  - pytorch::pytorch=1.8.1=py3.8_cuda11.1_cudnn8.0.5_0
  - pytorch-lightning=1.2
  - gxx_linux-64 7.3
  - pip: [broken
"""
DOCKERFILE = """\
ARG CUDA="11.3.1"
# FROM nvidia/cuda:9.0-devel
FROM nvidia/cuda:${CUDA}-cudnn8-devel-ubuntu20.04
ENV TORCH=1.10.2 OTHER=1
RUN apt-get install -y g++-9 python3.8 \\
 && pip install torch==$TORCH torchvision==0.11.3
"""
WORKFLOW = """\
jobs:
  lint:
    strategy: {matrix: {python: [3.8]}}
  test:
    strategy:
      matrix:
        python-version: [3.9, 3.10]
        torch-version: [2.0.1, 2.1.2, nightly]
        exclude:
          - {python-version: 3.9, torch-version: 2.0.1}
        include:
          - {pytorch: 2.4.0, cuda-version: cu121, python: py311}
"""


def declared(root, files):
    return read_declared(Repo.scan(write(root, files)))


def environments(root, files):
    rows = declared(root, files).environments
    return [{mention.axis: mention.value for mention in row} for row in rows]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("requirements.txt", "Torch == 1.11.0+cu113  # torch==1.0", "torch=1.11.0 cuda=11.3"),
        ("requirements.txt", "-i https://a.test/whl/cu118\ntorch==2.1.*", "torch=2.1 cuda=11.8"),
        ("requirements/gpu.txt", "torch[extra]===1.0.1.post2", "torch=1.0.1"),
        ("requirements.txt", "a.test/torch-2.1.0%2Bcpu-cp311.whl", "torch=2.1.0 cuda=cpu"),
        ("environment.yml", CONDA, "torch=1.8.1 cuda=11.1 python=3.8 gcc=7"),
        ("docker/Dockerfile.gpu", DOCKERFILE, "torch=1.10.2 cuda=11.3 python=3.8 gcc=9"),
        ("Dockerfile", "from pytorch/pytorch:1.7.1-cuda11.0-devel", "torch=1.7.1 cuda=11.0"),
        ("pyproject.toml", '[project]\ndependencies = ["torch (==2.4.1)"]', "torch=2.4.1"),
        (
            "pyproject.toml",
            '[tool.poetry.dependencies]\ntorch = {version = "2.2.2"}',
            "torch=2.2.2",
        ),
        ("setup.cfg", "[options]\ninstall_requires =\n  numpy\n  torch==1.6", "torch=1.6"),
        ("setup.py", "A = ['torch==1.9.1']\nsetup(install_requires=A + [])", "torch=1.9.1"),
    ],
)
def test_pins(tmp_path, name, text, expected):
    assert environments(tmp_path, {name: text}) == [dict(v.split("=") for v in expected.split())]


@pytest.mark.parametrize(
    "line",
    [
        "torchvision==0.5.0",
        "torch-scatter==2.0.9",
        "efficientnet_pytorch==0.7.1",
        "lion-pytorch==0.1.2",
        "opencv-python==3.4.2",
        "ipython==3.2.1",
        "# torch==1.4.0",
        "torch==2.2.2; sys_platform == 'darwin'",
        "torch<2; python_version < '3.8'",
        "torch==2.1.0.dev20230801",
    ],
)
def test_lines_that_say_nothing_about_an_axis(tmp_path, line):
    found = declared(tmp_path, {"requirements.txt": line})
    assert found.ranges == found.environments == ()


def test_a_workflow_gives_the_two_ends_of_its_matrix(tmp_path):
    assert environments(tmp_path, {".github/workflows/ci.yml": WORKFLOW}) == [
        {"torch": "2.4.0", "cuda": "12.1", "python": "3.11"},
        {"torch": "2.0.1", "python": "3.10"},
    ]


def test_files_complete_each_other(tmp_path):
    files = {"requirements.txt": "torch==2.0.1", "Dockerfile": "FROM nvidia/cuda:11.8.0-devel"}
    assert environments(tmp_path, files)[0] == {"torch": "2.0.1", "cuda": "11.8"}


def test_ranges_keep_their_place(tmp_path):
    text = '[project]\nrequires-python = ">=3.9"\ndependencies = [\n  "torch>=1.8, <=1.13",\n]'
    ranges = declared(tmp_path, {"pyproject.toml": text}).ranges
    assert [(each.axis, each.value, str(each.place)) for each in ranges] == [
        ("python", ">=3.9", "pyproject.toml:2"),
        ("torch", ">=1.8,<=1.13.0", "pyproject.toml:4"),
    ]


@pytest.mark.parametrize(
    ("exclusion", "cudas"),
    [
        ("{os: macos-14, cuda: cu128}", {"cpu", "12.8"}),
        ("{os: ubuntu-24.04, cuda: cu128}", {"cpu"}),
        ("{cuda: cu128}", {"cpu"}),
    ],
)
def test_an_exclusion_counts_only_if_it_covers_linux(tmp_path, exclusion, cudas):
    axes = (
        f"torch: [2.8.0], cuda: [cpu, cu128], os: [ubuntu-24.04, macos-14], exclude: [{exclusion}]"
    )
    files = {".github/workflows/a.yml": f"jobs: {{a: {{strategy: {{matrix: {{{axes}}}}}}}}}"}
    assert {row["cuda"] for row in environments(tmp_path, files)} == cudas


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("setup.py", "v = torch.__version__.split('.')\nassert v >= [2, 5], 'x'", "torch>=2.5"),
        ("setup.py", "if parse(torch.__version__) < parse('1.8'):\n  raise E", "torch>=1.8"),
        ("setup.py", "if nvcc_version < Version('11.6'):\n  raise E", "cuda>=11.6"),
        ("setup.py", "if not sys.version_info >= (3, 8):\n  raise E", "python>=3.8"),
        ("setup.py", "if is_rocm:\n  assert torch_version >= [2, 5]", ""),
        ("setup.py", "if wants('fp8') and cuda_version < Version('12.4'):\n  raise E", ""),
        ("README.md", "Requires **PyTorch** >= 2.5.", "torch>=2.5"),
        ("README.md", "- [PyTorch](https://a.test) 1.12+\n- CUDA ≥ 11", "torch>=1.12 cuda>=11"),
        ("README.rst", "PyTorch 1.9.0 (or later); fp8 needs torch>=2.1", "torch>=1.9.0"),
        ("README.md", "Tested on PyTorch 2.4.1+cu124, with torchvision>=0.9", ""),
    ],
)
def test_floors_from_checks_and_the_readme(tmp_path, name, text, expected):
    ranges = declared(tmp_path, {name: text}).ranges
    assert {each.axis + each.value for each in ranges} == set(expected.split())
