import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.config.model import ExpectFail, Patch, Target
from orchestrator.core.errors import InputError
from orchestrator.plan.expand import make_plan
from tests.plan.matrices import FACTS, any_matrix, axes, cells, ids, matrix, seeded, selector

any_selectors = st.lists(
    st.sampled_from(
        [
            selector(torch="<2"),
            selector(torch="2.7 1.8", cuda="!=cpu"),
            selector(cuda="cpu"),
            selector(gcc=">=12", python="3"),
        ]
    )
).map(tuple)


def pinned(written, cell):
    values = {"torch": cell.torch, "cuda": cell.cuda, "gcc": cell.gcc, "python": cell.python}
    return make_plan(replace(written, axes=axes(**values), include=()), FACTS).cells[0]


def test_duplicates_collapse_and_the_written_order_stays():
    assert ids(cells("2.7 2.4 2.4.1", "auto 12.1", "12", "3.11")) == [
        "torch2.7.1-cu126-gcc12-py3.11",
        "torch2.7.1-cu121-gcc12-py3.11",
        "torch2.4.1-cu121-gcc12-py3.11",
    ]


def test_each_named_variant_keeps_its_own_cell():
    made = cells("1.12.1+cu113 1.12.1+cu116", "11.3 11.6", "9")
    assert [(each.cuda, each.status) for each in made] == [("11.3", "planned"), ("11.6", "planned")]


def test_exclude_sees_resolved_values_and_include_comes_after():
    exclude = (selector(cuda="12.1"), selector(torch="2.7", gcc="<12"))
    include = (axes(torch="2.4.1", gcc="11"),)
    assert ids(cells("2.4 2.7", "auto", "11 12", "3.10", exclude=exclude, include=include)) == [
        "torch2.7.1-cu126-gcc12-py3.10",
        "torch2.4.1-cu121-gcc11-py3.12",
    ]


def test_include_alone_adds_no_default_cell():
    made = cells(axes=None, include=(axes(torch="1.6.0", cuda="cpu"),))
    assert ids(made) == ["torch1.6.0-cpu-gcc10-py3.8"]


def test_what_matches_nothing_warns():
    target = Target(
        "op",
        patches=(Patch(Path("/p/a.patch"), selector("m:7", torch="<1.2")), Patch(Path("/p/b"))),
        expect_fail=(ExpectFail(selector("m:9", cuda="cpu")), ExpectFail(selector(torch="2.4"))),
    )
    exclude = (selector("m:3", torch="2.1 2.2"), selector(torch="2.10"), selector(gcc=">=13"))
    written = matrix("2.4 2.10 >=90", exclude=exclude, targets=(target,))
    assert make_plan(written, FACTS).warnings == (
        "no known torch version is in >=90; name a newer one exactly",
        "m:3: this exclude matches no cell (torch: 2.1 or 2.2)",
        "m:7: the `when` of patch a.patch of target op matches no cell (torch: <1.2)",
        "m:9: this expect_fail of target op matches no cell (cuda: cpu)",
    )


def test_apex_with_a_toolkit_of_another_minor_warns():
    targets = (Target("amp", preset="apex"),)
    assert not make_plan(matrix("2.4.1", "12.1 cpu", targets=targets), FACTS).warnings
    (warning,) = make_plan(matrix("2.4.1", "12.1 12.2", targets=targets), FACTS).warnings
    assert "target amp will fail" in warning and "torch2.4.1-cu122" in warning


def test_too_many_cells_are_refused():
    many = " ".join(f"3.{number}" for number in range(1000))
    with pytest.raises(InputError, match=r"1,000,000,000 cells .* limit is 100,000"):
        cells(many, "cpu", many, many)


@seeded
@given(any_matrix)
def test_cells_are_distinct_resolved_and_explained(written):
    made = make_plan(written, FACTS).cells
    assert len(set(ids(made))) == len(made) > 0
    for cell in made:
        assert re.fullmatch(r"torch\d+\.\d+\.\d+-(cpu|cu\d+)-gcc[\d.]+-py\d\.[\d.]+", cell.id)
        assert cell.reason or cell.status == "planned"
        assert bool(cell.arch) == bool(cell.toolkit) == (cell.device == "cuda")
        if cell.status == "planned":
            assert cell.obtainable
            assert cell.base_image


@seeded
@given(any_matrix)
def test_a_cell_is_judged_alike_however_it_was_written(written):
    for cell in make_plan(written, FACTS).cells[:8]:
        if cell.status != "impossible":
            assert pinned(written, cell) == cell


@seeded
@given(any_matrix, any_selectors)
def test_exclude_removes_just_what_it_matches(written, exclude):
    crossed = replace(written, include=())
    wanted = [c for c in make_plan(crossed, FACTS).cells if not any(s.matches(c) for s in exclude)]
    assert list(make_plan(replace(crossed, exclude=exclude), FACTS).cells) == wanted


@seeded
@given(any_matrix, st.sampled_from(["3.0", "7.5", "9.0", "14.0"]))
def test_the_gpu_found_changes_nothing_but_arch(written, capability):
    here, there = (make_plan(written, FACTS, gpu).cells for gpu in (None, capability))
    assert [replace(c, arch=()) for c in here] == [replace(c, arch=()) for c in there]
