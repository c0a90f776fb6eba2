"""Real CUDA code, ours and other people's, compiled with no GPU."""

import io

import pytest

from orchestrator.runners.docker_images import BASE_IMAGE
from tests.project import SOURCES
from tests.system import containers
from tests.targets import apex_standin

pytestmark = [pytest.mark.engine, pytest.mark.slow]
DEBIAN_TOOLKIT = f"""FROM {BASE_IMAGE}
RUN sed -i 's/ main$/ main contrib non-free/' /etc/apt/sources.list \\
    && echo 'path-exclude=/usr/lib/x86_64-linux-gnu/lib*_static*.a' > /etc/dpkg/dpkg.cfg.d/lean \\
    && apt-get update && apt-get install -y --no-install-recommends nvidia-cuda-toolkit \\
    && apt-get clean
"""


def results(project, *arguments, status=0):
    return project.json("run", "--gpus", "none", *arguments, status=status)["results"]


def trains_on_the_cpu(result):
    return result["checks"]["cpu"]["train"]["status"] == "pass"


def test_a_third_partys_op_builds_and_really_fails_where_the_plan_said(example):
    project = example("correlation")
    assert [each["status"] for each in results(project)] == ["planned", "unsupported"]
    good, bad = results(project, "--try-unsupported")
    assert good["verdict"] == "built" and trains_on_the_cpu(good)
    assert (
        good["checks"]["cpu"]["fp16"]["status"] == "fail"
    )  # it aborts, and takes no other with it
    assert (bad["verdict"], bad["stage"], bad["cause"]) == ("fail", "build", "compiler-too-new")


def test_our_ops_at_both_ends_of_torchs_history(example):
    project = example("ops")
    (swish,) = results(project, "--only", "torch=2.16", "--target", "swish")
    assert (swish["verdict"], swish["observed"]["cuda"]) == ("built", "13.2")
    assert trains_on_the_cpu(swish)
    (softsign,) = results(project, "--only", "torch=1.1", "--target", "softsign")
    assert softsign["verdict"] == "pass"


def test_apex_of_2021_needs_our_patch_on_torch_2(example):
    project = example("apex-2021")
    lines = (project.folder / "matrix.yaml").read_text().splitlines(keepends=True)
    (project.folder / "plain.yaml").write_text("".join(x for x in lines if "patches:" not in x))
    (plain,) = results(project, "-f", "plain.yaml", status=1)
    assert (plain["stage"], plain["cause"]) == ("import", "torch-api-removed")
    assert "torch._six" in plain["evidence"]
    (patched,) = results(project)
    assert (patched["verdict"], patched["observed"]["patches"]) == ("built", ["no-torch-six.patch"])


def test_cuda_11_from_an_image_with_debians_toolkit(example):
    project = example("ops")
    containers.client(project).images.build(
        fileobj=io.BytesIO(DEBIAN_TOOLKIT.encode()),
        tag="torchmatrix-test-cuda:11.8",
        network_mode=project.env.get("TORCHMATRIX_NETWORK"),
        forcerm=True,
    )
    # PyPI has no wheel for 11.8, so this is the wheel for 11.7, which the plan warns of.
    project.write_matrix(
        {"swish": {"path": "swish", "smoke": "swish/smoke.py"}},
        {"torch": "1.13.1", "cuda": "11.8", "gcc": "11", "python": "3.10"},
        SOURCES | {"cuda": "image", "base_image": "torchmatrix-test-cuda:{cuda}"},
    )
    (result,) = results(project, "--try-unsupported")
    assert (result["verdict"], result["observed"]["cuda"]) == ("built", "11.8")
    assert result["observed"]["gcc"].startswith("11.") and trains_on_the_cpu(result)


def test_find_stops_at_the_release_that_dropped_dispatch_on_type(example):
    found = example("stale-binary").json("find", "-f", "find.yaml")
    assert found["cell"] == "torch2.5.1-cpu-gcc12-py3.11"
    assert len(found["tested"]) <= 5
    assert {each["torch"]: each["outcome"] for each in found["tested"]}["2.6.0"] == "fails"


@pytest.mark.parametrize("generation", apex_standin.GENERATIONS)
def test_the_apex_preset_through_git(project, tmp_path, generation):
    """The stand-in has no kernels, so its CUDA build must get as far as the audit."""
    repository = apex_standin.make_repository(tmp_path / "apex")
    apex = {"preset": "apex", "git": str(repository), "ref": generation}
    user = {"needs": ["apex"], "smoke": {"command": "python -c 'import apex'"}}
    cells = {"torch": "2.4.1", "cuda": ["12.1", "cpu"], "gcc": "12", "python": "3.11"}
    project.write_matrix({"apex": apex, "user": user}, cells)
    compiled, _, python_only, on_the_cpu = results(project, status=1)
    assert (
        "no device code" in compiled["summary"]
        and len(compiled["observed"]["source_revision"]) == 40
    )
    assert (python_only["verdict"], on_the_cpu["verdict"]) == ("skipped", "pass")
