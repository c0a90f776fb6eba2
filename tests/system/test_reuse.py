"""Work is counted, not timed: nothing is done twice, and no cache changes a verdict."""

from pathlib import Path

import pytest

from tests.project import TINY, TINY_TARGET, Project
from tests.system import containers

pytestmark = pytest.mark.engine


def work(project, *arguments, status=0):
    results, started = containers.started(project, lambda: project.run(*arguments, status=status))
    return results["tiny"]["verdict"], results["tiny"]["compiled"], started


def test_only_what_changed_is_done_again(project, tmp_path):
    assert work(project) == ("pass", 2, 2)
    assert work(project) == ("pass", 0, 0)
    project.append("smoke.py", "# edited\n")
    assert work(project) == ("pass", 0, 1)
    project.append("op/factor.cpp", "int unused() { return 1; }\n")
    assert work(project) == ("pass", 1, 2)
    (project.folder / "op/factor.h").write_text("#define FACTOR 3.0\n")
    assert work(project, status=1) == ("fail", 1, 2)
    assert work(project, status=1) == ("fail", 0, 0)

    uncached = Project.copy_of(project.folder, tmp_path / "elsewhere", tmp_path / "empty-cache")
    assert work(uncached, status=1) == ("fail", 2, 2)
    (project.folder / "op/factor.h").write_text((TINY / "op/factor.h").read_text())
    assert work(project) == ("pass", 0, 0)


def test_force_compiles_everything_afresh(project):
    project.run()
    assert work(project, "--force") == ("pass", 2, 2)


def test_a_new_header_that_hides_an_old_one_is_seen(project):
    (project.folder / "op/include").mkdir()
    (project.folder / "op/factor.h").rename(project.folder / "op/include/factor.h")
    project.write_matrix({"tiny": TINY_TARGET | {"env": {"CFLAGS": "-I/job/source/include"}}})
    assert project.run()["tiny"]["verdict"] == "pass"
    (project.folder / "op/factor.h").write_text("#define FACTOR 3.0\n")
    assert project.run(status=1)["tiny"]["cause"] == "wrong-result"


def test_a_corrupt_cache_entry_is_a_miss(project):
    project.run()
    records = next(Path(project.env["TORCHMATRIX_CACHE"]).glob("*/records"))
    for wheel in records.glob("*/*.whl"):
        wheel.write_bytes(wheel.read_bytes()[:100])
    for entry in records.glob("*.json"):
        entry.write_text(entry.read_text().replace('"pass"', '"fail"'))
    result = project.run()["tiny"]
    assert (result["verdict"], result["cached"]) == ("pass", False)


def test_wheels_from_another_host_are_tested_without_compiling(project, tmp_path):
    project.write_matrix({"tiny": {"path": "op"}}).run("--save-wheels")
    second = Project.copy_of(project.folder, tmp_path / "second", tmp_path / "second-cache")
    second.write_matrix()
    assert work(second, "--wheels-from", project.folder / "reports") == ("pass", 0, 1)

    second.append("op/factor.cpp", "// not what was built\n")
    refused = second.run("--wheels-from", project.folder / "reports", status=3)["tiny"]
    assert (refused["verdict"], refused["cause"]) == ("error", "environment-mismatch")


KERNEL = """
#include <cublas_v2.h>
#include <curand.h>
#include <curand_kernel.h>
#include <cusolverDn.h>
#include <cusparse.h>

__global__ void draw(curandState* state, float* out) { *out = curand_uniform(state); }
int versions(int* out) { return curandGetVersion(out) + cublasGetProperty(MAJOR_VERSION, out); }
"""


@pytest.mark.slow
def test_a_kernel_is_compiled_once_for_all_pythons_and_again_for_another_torch(project):
    (project.folder / "op/kernel.cu").write_text(KERNEL)
    setup = project.folder / "op/setup.py"
    with_kernel = '"factor.cpp", "kernel.cu"], libraries=["cublas", "curand"]'
    text = setup.read_text().replace("CppExtension", "CUDAExtension")
    setup.write_text(text.replace('"factor.cpp"]', with_kernel))

    def compiled(torch, python):
        project.write_matrix(matrix={"torch": torch, "gcc": "12", "python": python})
        result = project.run("--gpus", "none")["tiny"]
        assert result["checks"]["cpu"]["train"]["status"] == "pass"
        return result["compiled"]

    assert compiled("2.4.1", "3.10") == 3
    assert compiled("2.4.1", "3.11") == 2  # these two Pythons give g++ different flags
    assert compiled("2.7.1", "3.11") == 3
