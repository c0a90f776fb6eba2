"""Matrices for the planner's tests, made without a file."""

from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from orchestrator.config.model import Axes, Host, Matrix, Selector, Sources
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.versions import parse_range

FACTS = load_facts()
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)


def axes(**values):
    """Each axis is its values with spaces between: `axes(torch="2.4 2.7")`."""
    return Axes(**{axis: tuple(text.split()) for axis, text in values.items()})


def selector(where="", **values):
    ranges = ((axis, tuple(map(parse_range, text.split()))) for axis, text in values.items())
    return Selector(tuple(ranges), where)


def matrix(torch="auto", cuda="auto", gcc="auto", python="auto", **rest):
    written = axes(torch=torch, cuda=cuda, gcc=gcc, python=python)
    return Matrix(**{"file": Path("/project/matrix.yaml"), "axes": written, **rest})


def cells(*values, found=None, **rest):
    return make_plan(matrix(*values, **rest), FACTS, found).cells


def cell(*values, **rest):
    (only,) = cells(*values, **rest)
    return only


def ids(some):
    return [each.id for each in some]


def _axis(*values):
    return st.lists(st.sampled_from(["auto", "latest", *values]), min_size=1, max_size=3).map(tuple)


any_axes = st.builds(
    Axes,
    torch=_axis(*FACTS.torch, "0.1", "1.8", "1.14", "2", "3", ">=2.5,<2.8", "1.12.1+cu113"),
    cuda=_axis(*FACTS.toolkits, "cpu", "cpu", "7.5", "11", "12.7", "14", ">=12.8,<13"),
    gcc=_axis(*FACTS.gccs, "3", "4", "10.3", "17", ">=14"),
    python=_axis(*FACTS.pythons, "2", "3", "4", "3.7.13", "3.16", ">=3.14"),
)
any_matrix = st.builds(
    Matrix,
    file=st.just(Path("/project/matrix.yaml")),
    axes=any_axes,
    include=st.lists(any_axes, max_size=1).map(tuple),
    arch=st.sampled_from([(), (), ("6.1", "8.6+PTX"), ("9.0a",), ("7.0+PTX",)]),
    host=st.builds(
        Host,
        driver=st.sampled_from([None, None, "340.1", "390.25", "535.104.05"]),
        capability=st.sampled_from([None, None, "3.5", "6.1", "8.9", "12.0"]),
    ),
    sources=st.builds(
        Sources,
        torch=st.sampled_from(["pytorch", "pypi"]),
        cuda=st.sampled_from([None, "conda", "image", "runfile"]),
        base_image=st.sampled_from([None, "base:1", "cuda:{cuda}"]),
    ),
)
