import pytest

from orchestrator.core.errors import InputError
from orchestrator.plan.expand import make_plan
from orchestrator.plan.select import only, select_cell
from tests.plan.matrices import FACTS, ids, matrix

MATRIX = matrix("2.4 2.7", "auto cpu", "11", "3.10 3.11")
CELLS = make_plan(MATRIX, FACTS).cells


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("torch2.4.1-cpu-gcc11-py3.10", "torch2.4.1-cpu-gcc11-py3.10"),
        ("*2.7*cpu*3.11", "torch2.7.1-cpu-gcc11-py3.11"),
        ("torch=2.4,cuda=12.1,python=3.10", "torch2.4.1-cu121-gcc11-py3.10"),
        ("PyTorch==v2.4.1+cu121, py=cp310", "torch2.4.1-cu121-gcc11-py3.10"),
        ("torch>=2.5,<2.8,cuda=cpu,python=3.10", "torch2.7.1-cpu-gcc11-py3.10"),
        ("torch=2.5,python=3.11", "torch2.5.1-cu124-gcc11-py3.11"),
        ("torch=1.6.0,cuda=cpu", "torch1.6.0-cpu-gcc11-py3.8"),
        ("torch=2.4,gcc=auto", "torch2.4.1-cu121-gcc12-py3.12"),
        ("torch1.1.0-cu90-gcc4.9-py2.7", "torch1.1.0-cu90-gcc4.9-py2.7"),
    ],
)
def test_one_cell_inside_or_outside_the_matrix(text, chosen):
    assert select_cell(text, MATRIX, FACTS).id == chosen


def test_an_ambiguous_cell_lists_the_candidates():
    with pytest.raises(InputError, match="fits 2 cells") as raised:
        select_cell("torch=2.4,cuda=cpu", MATRIX, FACTS)
    assert str(raised.value).split()[-2:] == ids(only(CELLS, ["torch2.4*cpu*"]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("torch9*", "No cell matches"),
        ("", "No cell matches"),
        ("torch=>=90", "No cell matches"),
        ("torhc=2.4", "cannot read `torhc=2.4`"),
        ("torch=2.4,torch=2.5", "at most once"),
        ("=", "cannot read"),
        ("torch=", "not a torch version"),
        ("gcc=new", "not a gcc version"),
    ],
)
def test_bad_cells(text, words):
    with pytest.raises(InputError, match=words):
        select_cell(text, MATRIX, FACTS)


def test_only_keeps_the_plans_order_and_each_cell_once():
    chosen = only(CELLS, ["torch=2.7,cuda=cpu", "*cpu*3.10"])
    assert ids(chosen) == [
        "torch2.4.1-cpu-gcc11-py3.10",
        "torch2.7.1-cpu-gcc11-py3.10",
        "torch2.7.1-cpu-gcc11-py3.11",
    ]
    assert only(CELLS, []) == CELLS


def test_one_idle_glob_among_several_is_an_error():
    with pytest.raises(InputError, match=r"No cell matches `python=3\.1`"):
        only(CELLS, ["*", "python=3.1"])
