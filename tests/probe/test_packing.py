import pytest

from orchestrator.probe import packing
from tests.probe.cell import write
from tests.probe.test_audit import library


@pytest.fixture
def places(tmp_path):
    def select(files, made=(), modules=None):
        write(tmp_path, files)
        return packing.select(str(tmp_path), list(made), "roi", modules)[0]

    return select


def test_a_plain_folder_gives_its_modules_and_no_script(places):
    files = dict.fromkeys(["m/__init__.py", "net/pool.py", "loose.py"], "")
    others = dict.fromkeys(["train.py", "tests/test_m.py", "README.md", "m/weights.pt"], "")
    others["convert.py"] = "import argparse\nargs = argparse.ArgumentParser().parse_args()"
    assert set(places(files | others)) == set(files)


@pytest.mark.parametrize("op", ["", "load('op', ['op.cu'])\ndef plot():\n  import metrics"])
def test_only_the_op_is_to_be_imported(tmp_path, op):
    other = "metrics/__init__.py" if op else "metrics.py"
    write(tmp_path, {"op/__init__.py": op, other: "import absent"})
    places, imports = packing.select(str(tmp_path), [], "roi", None)
    assert (other in places, imports) == (True, ["op"])


def test_a_script_that_a_module_imports_is_kept(places):
    assert "train.py" in places({"m.py": "import os, train", "train.py": ""})


def test_sources_that_the_code_names_come_with_every_header(places):
    files = {"op/__init__.py": "load('op', ['../csrc/op.cpp', *glob('*.cu')])"}
    files |= dict.fromkeys(["csrc/op.cpp", "csrc/k.cu", "include/k.h"], "")
    assert set(places(files | {"other.cpp": ""})) == set(files)


def test_a_folder_that_is_a_package_goes_under_its_name(places):
    files = {"__init__.py": "from . import _C", "_C.so": library(["PyInit__C"])}
    assert set(places(files, ["_C.so"])) == {"roi/__init__.py", "roi/_C.so"}
    assert set(places(files, ["_C.so"], ["_C"])) == {"_C.so"}


def test_a_linked_package_is_followed_but_not_in_circles(places, tmp_path):
    write(tmp_path, {"src/m/__init__.py": ""})
    (tmp_path / "m").symlink_to("src/m")
    (tmp_path / "src/m/again").symlink_to("..")
    assert "m/__init__.py" in places({})


def test_a_module_is_taken_out_of_the_build_folder(places):
    made = {
        "build/lib.linux-x86_64-3.7/op/_C.so": library(["PyInit__C"]),
        "build/csrc/fast.so": library(["PyInit_fast"]),
        "build/CMakeFiles/probe.so": library(),
    }
    assert set(places(made, made)) == {"op/_C.so", "fast.so"}
