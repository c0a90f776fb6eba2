import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.core.errors import InputError
from orchestrator.plan.expand import make_plan
from orchestrator.plan.shard import by_shared_layers, parse_shard, shard, split
from tests.plan.matrices import FACTS, any_matrix, cells, ids, seeded


def test_parse():
    assert parse_shard("2/8") == (2, 8)


@pytest.mark.parametrize("text", ["0/2", "3/2", "1/0", "1", "-1/2", "a/b", "1/2/3", "", "١/٢"])
def test_bad_shards(text):
    with pytest.raises(InputError, match="I/N"):
        parse_shard(text)


def test_order_is_toolkit_then_torch_then_python_then_gcc():
    made = by_shared_layers(cells("2.10 2.9", "12.8 cpu", "12 9", "3.11 3.10"))
    assert ids(made[:5]) == [
        "torch2.9.1-cpu-gcc9-py3.10",
        "torch2.9.1-cpu-gcc12-py3.10",
        "torch2.9.1-cpu-gcc9-py3.11",
        "torch2.9.1-cpu-gcc12-py3.11",
        "torch2.10.0-cpu-gcc9-py3.10",
    ]


def test_no_torch_is_installed_by_two_shards_when_it_need_not_be():
    made = cells("2.3 2.4 2.7", "auto", "11 12", "3.10 3.11")
    assert [{each.torch for each in part} for part in split(made, 3)] == [
        {"2.3.1"},
        {"2.4.1"},
        {"2.7.1"},
    ]


def test_ruled_out_cells_do_not_count_as_work():
    made = cells("2.4.1", "12.1", "11 12 13 14 15 16", "3.11 3.14")
    assert [sum(each.status == "planned" for each in part) for part in split(made, 2)] == [1, 1]


@pytest.mark.parametrize("count", [2, 3, 5, 7, 16, 40])
def test_shards_are_about_equal(count):
    sizes = [
        len(part) for part in split(cells(">=2.5,<2.10", "auto", "9 10 11 12", "3.11 3.12"), count)
    ]
    assert len(sizes) == count
    assert max(sizes) - min(sizes) <= 2


def test_more_shards_than_cells():
    made = cells("2.4.1")
    assert (shard(made, 1, 10**9), shard(made, 10**9, 10**9)) == (made, ())


@seeded
@given(any_matrix, st.integers(1, 9), st.randoms(use_true_random=False))
def test_each_cell_is_in_one_shard_which_every_host_agrees_on(written, count, random):
    here = make_plan(written, FACTS).cells
    there = list(make_plan(written, FACTS, "7.5").cells)
    random.shuffle(there)
    shards = [ids(shard(here, index, count)) for index in range(1, count + 1)]
    assert sorted(name for part in shards for name in part) == sorted(ids(here))
    assert shards == [ids(shard(there, index, count)) for index in range(1, count + 1)]
