"""`check`, in the small cell's Python."""

import random
import re
import shutil

import pytest

from tests.edits import Editor
from tests.project import ROOT, TINY, Project
from tests.targets.sources import write

pytestmark = pytest.mark.toolchain

PLAIN = {"path": "plain", "modules": []}


@pytest.fixture
def checked(tmp_path, cell_environ):
    """A project with a folder of plain Python, and the cell's tools on its PATH."""
    project = Project.copy_of(TINY, tmp_path / "my project", tmp_path / "cache", **cell_environ)
    (project.folder / "plain").mkdir()
    (project.folder / "plain/m.py").write_text("K = 2\n")
    return project.write_matrix({"t": PLAIN})


def check(project, *arguments, status=None):
    python = shutil.which("python", path=project.env["PATH"])
    results = project.json("check", "--python", python, *arguments, status=status)["results"]
    return {result["target"]: result for result in results}


def test_it_needs_none_of_the_packages_that_install_cells(checked, tmp_path):
    (tmp_path / "absent").mkdir()
    for name in ("docker", "rattler", "pypi_simple", "platformdirs", "requests"):
        (tmp_path / "absent" / f"{name}.py").write_text("raise ImportError(__name__)")
    checked.env["PYTHONPATH"] = f"{tmp_path / 'absent'}:{ROOT}"
    assert check(checked, status=0)["t"]["verdict"] == "built"


def test_a_change_outside_the_target_is_not_answered_from_the_cache(checked, tmp_path):
    outside = write(tmp_path / "outside", {"include/k.h": "", "lib/consts.py": "K = 2\n"})
    count = outside / "count.txt"
    target = {
        **PLAIN,
        "build": f"echo '#include \"k.h\"' | gcc -E -I{outside}/include - && echo >> {count}",
        "smoke": {"command": "test -z \"$BREAK\" && python -c 'import consts; 1 / consts.K'"},
    }
    checked.write_matrix({"t": target})
    checked.env["PYTHONPATH"] = f"{outside / 'lib'}:{ROOT}"
    assert check(checked)["t"]["verdict"] == "pass"
    checked.env |= {"_": "/bin/another", "OLDPWD": "/tmp", "SHLVL": "7", "TMUX_PANE": "%2"}
    assert check(checked)["t"]["cached"] and count.read_text() == "\n"
    write(outside, {"lib/consts.py": "K = 0\n"})
    assert check(checked)["t"]["stage"] == "smoke"
    write(outside, {"include/k.h": "#error broken\n"})
    assert check(checked)["t"]["stage"] == "build"


def test_a_variable_counts_and_its_value_is_kept_nowhere(checked, tmp_path):
    checked.write_matrix({"t": {"smoke": {"command": 'test -z "$ANY_NAME"'}}})
    assert check(checked)["t"]["verdict"] == "pass"
    checked.env["ANY_NAME"] = "a-secret-value"
    assert check(checked)["t"]["verdict"] == "fail"
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    assert not any(b"a-secret-value" in path.read_bytes() for path in files)


@pytest.mark.slow
def test_a_cached_check_and_a_forced_one_agree(checked):
    write(checked.folder, dict.fromkeys(["plain/a.h", "common/c.h", "data/one/d.txt"], "0"))
    editor = Editor(checked.folder, ["plain", "common", "data"], random.Random(1))
    # Each stage prints all that it can see as a checksum.
    look = "(find -L {} -type f -perm -100; grep -R '' {}; echo $FAST,$SAFE) 2>/dev/null | sort"
    places = f". '{checked.folder}/common'"
    target = {
        **PLAIN,
        "build": f"echo seen $( {look.format(places, places)} | cksum)",
        "smoke": {"command": f"echo seen $( {look.format('data', 'data')} | cksum); false"},
    }
    target["smoke"]["files"] = ["data"]
    checked.write_matrix({"t": target})
    environ = dict(checked.env)

    def seen(*arguments):
        result = check(checked, *arguments)["t"]
        log = (checked.folder / "reports/check" / result["log"]).read_text()
        return result["verdict"], re.findall(r"^seen \d+", log, re.MULTILINE)

    for step in range(10):
        done = editor.edit()
        checked.env = environ | editor.variables
        cached = seen()
        assert cached[1] and cached == seen("--force"), (step, done)
