import pytest

from orchestrator.execute.job import placed_smoke_files, smoke_step
from tests.config.reading import problem, read

FILES = [
    "ops/roi/tests/test_roi.py",
    "ops/roi/sub/tests/test_roi.py",
    "ops/roi/my tests/test_a.py",
    "tests/unit/test_b.py",
    "tests/data/x.txt",
    "test_top.py",
    "conftest.py",
    "setup.cfg",
    "reports/results.json",
]


@pytest.fixture
def folder(tmp_path):
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def matrix(tests, source="path: ops/roi"):
    return (
        f"matrix: {{torch: 2.4}}\ntargets:\n  roi:\n    {source}\n    smoke:\n      pytest: {tests}"
    )


def target(folder, *arguments):
    return read(folder, matrix(*arguments)).targets[0]


@pytest.mark.parametrize(
    ("written", "arguments"),
    [
        ("tests/", ["tests"]),
        ("ops/roi/tests/test_roi.py::T::test_a", ["tests/test_roi.py::T::test_a"]),
        ("tests/test_roi.py::test_a[a -1]", ["tests/test_roi.py::test_a[a -1]"]),
        ("tests/test_roi.py::a[1] tests", ["tests/test_roi.py::a[1]", "tests"]),
        ("my tests", ["my tests"]),
        ('tests -k "not slow" -x', ["tests", "-knot slow", "-x"]),
        ("[tests, -k, not slow]", ["tests", "-knot slow"]),
        ("[tests, --ignore, a, --ignore b]", ["tests", "--ignore=a", "--ignore=b"]),
    ],
)
def test_tests_in_the_source_as_people_write_them(folder, written, arguments):
    roi = target(folder, written)
    assert smoke_step(roi) == {"pytest": arguments}
    assert placed_smoke_files(roi, folder) == {}


def test_the_subdir_comes_before_the_root(folder):
    roi = target(folder, "[tests, ops/roi/tests]", "path: ops/roi\n    subdir: sub")
    assert roi.smoke.tests == ("tests", "../tests")


def test_tests_beside_the_matrix_bring_what_pytest_reads(folder):
    roi = target(folder, "tests/unit/test_b.py")
    assert set(placed_smoke_files(roi, folder)) == {
        "smoke/tests",
        "smoke/conftest.py",
        "smoke/setup.cfg",
    }
    at_the_top = placed_smoke_files(target(folder, "test_top.py"), folder)
    assert {"smoke/test_top.py", "smoke/conftest.py"} <= set(at_the_top)
    assert "smoke/reports" not in at_the_top


def test_tests_above_the_matrix_keep_their_layout(folder):
    roi = target(folder / "ci", "../tests/unit/test_b.py")
    assert roi.smoke.tests == ("../tests/unit/test_b.py",)
    assert placed_smoke_files(roi, folder / "ci")["smoke/tests"] == folder / "tests"


def test_a_source_that_is_yet_to_be_fetched_may_hold_them(folder):
    assert target(folder, "test", "pypi: roi==1.0").smoke.tests == ("test",)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("tests/test_rio.py", "did you mean"),
        ("-k cuda", "names no tests"),
        ("tests -k", "-k has no value"),
        ("tests -k 'a", "a quote that is not closed"),
    ],
)
def test_mistakes_are_named(folder, written, message):
    assert message in problem(folder, matrix(written))
