"""The main job, in real containers."""

import subprocess

import pytest

from tests.project import SMALL, SMALL_ID, TINY_TARGET
from tests.system import containers

pytestmark = pytest.mark.engine


def test_a_cell_passes_and_says_what_it_saw(project):
    project.write_matrix(matrix=SMALL | {"python": ["3.7", "3.12"]})
    results = project.json("run")["results"]
    assert [(each["cell"], each["verdict"]) for each in results] == [
        (SMALL_ID, "pass"),
        ("torch1.7.0-cpu-gcc7-py3.12", "skipped"),
    ]
    seen = results[0]["observed"]
    assert (seen["torch"], seen["cuda"], seen["torch_cuda"]) == ("1.7.0", "cpu", "10.2")
    assert seen["gcc"].startswith("7.") and seen["python"].startswith("3.7.")
    assert results[0]["checks"]["cpu"]["train"]["status"] == "pass"
    assert results[0]["packages"]["pip:torch"] == "1.7.0"
    assert "factor.cpp" in project.log(results[0])
    assert project.saved() == results
    assert [each.name for each in (project.folder / "images").glob("torch*")] == [SMALL_ID]
    assert not containers.of(project)


def test_a_run_goes_on_after_a_failure(project):
    (project.folder / "break.patch").write_text(
        "--- a/factor.h\n+++ b/factor.h\n@@ -1 +1 @@\n-#define FACTOR 2.0\n+#include <THC/Gone.h>\n"
    )
    broken = TINY_TARGET | {"patches": ["break.patch"]}
    targets = {
        "broken": broken,
        "behind": {"smoke": "smoke.py", "needs": ["broken"]},
        "tiny": {"path": "op"},
        "user": {"smoke": "smoke.py", "needs": ["tiny"]},
        "gpu-only": TINY_TARGET | {"devices": ["cuda"]},
    }
    results = project.write_matrix(targets).run(status=1)
    assert {name: result["verdict"] for name, result in results.items()} == {
        "broken": "fail",
        "behind": "skipped",
        "tiny": "built",
        "user": "pass",
        "gpu-only": "skipped",
    }
    assert results["broken"]["stage"] == "build"
    assert results["broken"]["location"] == "factor.h:1"
    assert results["broken"]["observed"]["patches"] == ["break.patch"]

    targets["broken"] |= {"expect_fail": [{"torch": "1.7"}]}
    assert project.write_matrix(targets).run()["broken"]["cached"]
    project.run("--accept", "pass", status=4)
    targets["user"] |= {"expect_fail": [{"torch": "1.7"}]}
    assert not project.write_matrix(targets).run(status=1)["user"]["expected"]


def test_a_partial_run_keeps_what_holds_and_drops_what_is_stale(project):
    (project.folder / "step.sh").write_text("true\n")
    edited = {"smoke": {"command": "sh step.sh", "files": ["step.sh"]}}
    plain = {"smoke": {"command": "true"}}
    project.write_matrix({"a": plain, "b": plain, "edited": edited, "gone": plain}).run()
    notes = project.folder / "reports/logs" / SMALL_ID / "notes.txt"
    notes.write_text("mine")
    project.append("step.sh", "false\n")
    project.write_matrix({"a": plain, "b": plain, "edited": edited}).run("--target", "a")
    assert [result["target"] for result in project.saved()] == ["a", "b"]
    assert sorted(path.stem for path in notes.parent.glob("*.log")) == ["a", "b"]
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    "command",
    ["python setup.py build_ext --inplace", "pip install .", "python setup.py bdist_wheel"],
)
def test_a_build_command_of_ones_own(project, command):
    project.write_matrix({"tiny": TINY_TARGET | {"build": command}})
    assert project.run()["tiny"]["verdict"] == "pass"


def test_what_a_wheel_declares_is_installed_and_may_not_move_torch(project):
    setup = project.folder / "op/setup.py"
    plain = setup.read_text()
    setup.write_text(plain.replace("packages=", 'install_requires=["six"], packages='))
    project.append("op/tiny/__init__.py", "import six\n")
    user = {"needs": ["tiny"], "smoke": "smoke.py"}
    for result in project.write_matrix({"tiny": TINY_TARGET, "user": user}).run().values():
        assert result["verdict"] == "pass" and "pip:six" in result["packages"]
        assert " six" in (project.folder / "reports" / result["dockerfile"]).read_text()
        project.call("shell", SMALL_ID, result["target"], "-c", "python -c 'import six'")

    setup.write_text(plain.replace("packages=", 'install_requires=["torch>=1.8"], packages='))
    result = project.run(status=1)["tiny"]
    assert (result["verdict"], result["cause"]) == ("fail", "python-deps")
    assert "lacks what" in project.call("shell", SMALL_ID, "tiny", "-c", "true").stderr


def test_shell_has_the_source_the_wheel_and_the_targets_variables(project):
    project.write_matrix({"tiny": TINY_TARGET | {"env": {"WORD": "a b"}}}).run()
    script = (
        'ls; echo "$WORD"; cd ..; python -c "import torch, tiny; print(tiny._C.factor())"; exit 7'
    )
    lines = project.call("shell", "torch=1.7", "-c", script, status=7).stdout.splitlines()
    assert {"factor.cpp", "a b", "2.0"} <= set(lines)


@pytest.mark.slow
@pytest.mark.parametrize("buildkit", ["0", "1"])
def test_plain_docker_build_accepts_the_dockerfile(project, buildkit):
    if buildkit == "1" and subprocess.run(["docker", "buildx", "version"]).returncode:
        pytest.skip("docker has no buildx")
    project.call("render")
    tag, network = f"torchmatrix-test:plain-{buildkit}", project.env.get("TORCHMATRIX_NETWORK")
    build = ["docker", "build", f"--network={network or 'default'}", "-t", tag, "."]
    env = project.env | {"DOCKER_BUILDKIT": buildkit}
    subprocess.run(build, cwd=project.folder / "images" / SMALL_ID, env=env, check=True)
    engine = containers.client(project)
    try:
        script = "python -c 'import torch; print(torch.__version__)'; g++ -dumpversion"
        printed = engine.containers.run(tag, ["sh", "-c", script], remove=True, network_mode="none")
    finally:
        engine.images.remove(tag)
    assert printed.decode().split()[0] == "1.7.0" and printed.decode().split()[1].startswith("7")


@pytest.mark.slow
def test_a_build_finds_the_headers_and_libraries_of_its_apt_packages(project):
    project.append(
        "op/factor.cpp", "#include <yaml.h>\nauto version = yaml_get_version_string();\n"
    )
    target = TINY_TARGET | {"apt": ["libyaml-dev"], "env": {"LDFLAGS": "-lyaml"}}
    assert project.write_matrix({"tiny": target}).run()["tiny"]["verdict"] == "pass"
