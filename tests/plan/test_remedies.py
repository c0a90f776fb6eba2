"""Every remedy, followed as its text gives it, leads to a planned cell."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.config.model import Axes, Host, Sources
from orchestrator.core.cell import AXES
from orchestrator.plan.expand import make_plan
from tests.plan.matrices import FACTS, any_matrix, cell, seeded

ONE_VERSION = r"\d[\d.]*"
AXIS = rf"(torch|CUDA|gcc|Python) ({ONE_VERSION}(?:(?:, | or ){ONE_VERSION})*)"


def with_values(written, values):
    return replace(written, axes=Axes(**{axis: (values[axis],) for axis in AXES}), include=())


def only_cell(written):
    return make_plan(written, FACTS).cells[0]


@st.composite
def one_cell(draw):
    written = draw(any_matrix)
    values = {axis: draw(st.sampled_from(getattr(written.axes, axis))) for axis in AXES}
    return with_values(written, values)


def followed(remedy, written, values):
    """Each matrix that the remedy's words describe."""
    options = [values]
    for name, versions in re.findall(AXIS, remedy):
        each = re.findall(ONE_VERSION, versions)
        options = [option | {name.lower(): version} for option in options for version in each]
    for key, value in re.findall(r"`([\w.]+): \[?([^`\]]+)\]?`", remedy):
        if key == "cuda":
            options = [option | {key: value} for option in options]
        elif key == "arch":
            written = replace(written, arch=(value,))
        else:
            sources = replace(written.sources, **{key.removeprefix("sources."): value})
            written = replace(written, sources=sources)
    return [with_values(written, option) for option in options]


@settings(seeded, max_examples=150)
@given(one_cell())
def test_every_remedy_leads_to_a_planned_cell(written):
    made = only_cell(written)
    if made.status == "planned":
        return
    remedies = re.search(r": ((?:use|set) .*)", made.reason)[1].split("; or ")
    resolved = {axis: getattr(made, axis) for axis in AXES}
    as_written = {axis: getattr(written.axes, axis)[0] for axis in AXES}
    # `latest` and a bare major follow the other axes wherever those lead.
    as_written = {a: v if v == "auto" or "+" in v else resolved[a] for a, v in as_written.items()}
    for remedy in remedies:
        for values in (resolved, as_written):
            for changed in followed(remedy, written, values):
                assert only_cell(changed).status == "planned", (made.reason, values)


@settings(seeded, max_examples=60)
@given(one_cell(), st.sampled_from(["cuda", "gcc", "python"]))
def test_auto_is_ruled_out_only_when_every_value_is(written, axis):
    values = {each: getattr(written.axes, each)[0] for each in AXES} | {axis: "auto"}
    made = only_cell(with_values(written, values))
    if made.status != "planned":
        every = {"cuda": FACTS.toolkits, "gcc": FACTS.gccs, "python": FACTS.pythons}[axis]
        fixed = with_values(written, {each: getattr(made, each) for each in AXES})
        others = make_plan(replace(fixed, axes=replace(fixed.axes, **{axis: tuple(every)})), FACTS)
        sure = [
            c for c in others.cells if c.status == "planned" and "known" not in (c.reason or "")
        ]
        assert not sure or "+" in values["torch"] or made.torch not in FACTS.torch


@pytest.mark.parametrize(
    ("values", "rest", "remedy"),
    [
        ("1.6.0", {"host": Host(None, "A100", "8.0")}, "use torch 1.7.1 with CUDA 11.0"),
        ("1.11.0 11.3 10.3", {}, "use gcc 10.4"),
        ("2.4.1 13.0 11", {}, "use CUDA 11.8, 12.1 or 12.4"),
        ("2.4.1 13.0 14", {}, "use CUDA 12.4 with gcc 13"),
        ("1.12.1+cu113 11.6", {}, "use torch 1.12.1"),
        ("2.4.1 12.1", {"host": Host(driver="340.1")}, "use `cuda: cpu`"),
        ("2.4.1 12.1", {"arch": ("9.0",), "host": Host(None, "T4", "7.5")}, "set `arch: [7.5]`"),
        (
            "2.4.1 12.4 12",
            {"sources": Sources(torch="pypi")},
            "set `sources.torch: pytorch`; or use CUDA 12.1",
        ),
    ],
)
def test_the_remedy_is_the_nearest(values, rest, remedy):
    assert cell(*values.split(), **rest).reason.endswith(f": {remedy}")
