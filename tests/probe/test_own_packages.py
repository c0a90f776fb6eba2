# ruff: noqa: F811
import os

import pytest

from tests.probe.cell import cell, write  # noqa: F401
from tests.probe.test_imports import extension

pytestmark = pytest.mark.toolchain


@pytest.fixture
def run(cell, tmp_path):
    """Import a wheel with the source beside it, and then run `code` in a Python of its own."""

    def test(wheel, source, code="", **request):
        write(tmp_path / "source", source)
        prelude = (
            f"import shutil, sys; shutil.move({str(tmp_path / 'source')!r}, sys.path[0] + '/..')"
        )
        prelude += "\nimport os; os.environ['PYTHONPATH'] = sys.path[0]"
        smoke = {"command": f'python -c "{code}"'} if code else None
        return cell.test(wheel, prelude=prelude, smoke=smoke, **request)

    return test


def records_reads(folder):
    (folder / "read").write_text("x")
    os.utime(folder / "read", (0, 1))
    return (folder / "read").read_text() and (folder / "read").stat().st_atime > 0


def test_a_wrapper_in_the_repo_gets_the_wheels_module(run, cell, tmp_path):
    module = extension(cell, "return PyModule_Create(&module);")["op/_C.so"]
    stale = extension(cell, "abort();")["op/_C.so"]
    source = {"common/roi/align.py": "from . import _C", "common/unused.py": ""}
    source["common/roi/_C.cpython-37m-x86_64-linux-gnu.so"] = stale
    code = "import common.roi.align; print('the wrapper', 'imports')"
    report = run({"_C.so": module}, source, code, subdir="common/roi")
    assert "the wrapper imports" in cell.log
    if records_reads(tmp_path):
        assert any("lacks (common/roi/align.py)" in note for note in report["notes"])


def test_the_source_hides_neither_the_wheel_nor_the_cell(run, cell):
    source = dict.fromkeys(["op/__init__.py", "torch/__init__.py", "json.py"], "1 / 0")
    code = "import json, op, torch; print('all', 'import')"
    report = run({"op/__init__.py": ""}, source, code)
    assert not any("wheel lacks" in note for note in report["notes"])
    assert "all import" in cell.log


@pytest.mark.parametrize(("functions", "fails"), [("", False), ("import absent", True)])
def test_a_package_may_import_from_above_the_wheel(run, functions, fails):
    wheel = {"modules/__init__.py": "from ..functions import f\nfrom ... import util"}
    wheel |= {"functions/__init__.py": "", "functions/f.py": functions}
    source = {"models/ops/" + name: "1 / 0" for name in wheel}
    source |= {"models/__init__.py": "import heavy", "models/util.py": ""}
    assert bool(run(wheel, source, subdir="models/ops")["failure"]) == fails


def test_a_package_that_the_wheel_holds_in_part_is_completed(run):
    wheel = {"op/__init__.py": "from .layers import pool"}
    assert run(wheel, {"op/layers/pool.py": ""})["failure"] is None


def test_what_only_supports_a_packed_op_is_not_imported(run):
    wheel = {"op.py": "", "plot.py": "1 / 0", "t-0.dist-info/torchmatrix_imports.txt": "op"}
    assert run(wheel, {"plot.py": ""})["failure"] is None
