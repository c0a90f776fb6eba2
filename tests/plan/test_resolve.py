"""What `auto` and the other open values become."""

import pytest

from orchestrator.config.model import Host, Sources
from tests.plan.matrices import FACTS, cell, cells

PYPI = Sources(torch="pypi")
NEWEST = list(FACTS.torch)[-1]


@pytest.mark.parametrize(
    ("written", "resolved"),
    [
        ({"torch": "2.4.1"}, "torch2.4.1-cu121-gcc12-py3.12"),
        ({"torch": "2.7"}, "torch2.7.1-cu126-gcc13-py3.13"),
        ({"torch": "2.1"}, "torch2.1.2-cu121-gcc11-py3.11"),
        ({"torch": "1.6.0", "cuda": "cpu"}, "torch1.6.0-cpu-gcc10-py3.8"),
        ({"torch": "1.1.0", "cuda": "cpu"}, "torch1.1.0-cpu-gcc8-py3.7"),
        ({"torch": "1.1.0", "cuda": "cpu", "gcc": "latest"}, "torch1.1.0-cpu-gcc16-py3.7"),
        ({"torch": "1.1.0"}, "torch1.1.0-cu90-gcc5-py3.7"),
        ({"torch": "1.12.1+cu113"}, "torch1.12.1-cu113-gcc9-py3.10"),
        ({"torch": "2.2.2+cpu"}, "torch2.2.2-cpu-gcc13-py3.12"),
        ({"torch": "2.4.1", "cuda": "11"}, "torch2.4.1-cu118-gcc11-py3.12"),
        ({"torch": "2.4.1", "cuda": "latest", "python": "3"}, "torch2.4.1-cu124-gcc13-py3.12"),
        ({"python": "3.7"}, "torch1.13.1-cu117-gcc11-py3.7"),
        ({"python": "2", "cuda": "cpu"}, "torch1.4.0-cpu-gcc9-py2.7"),
        ({"cuda": "11.8"}, "torch2.7.1-cu118-gcc11-py3.13"),
        ({"cuda": "12.1"}, "torch2.5.1-cu121-gcc12-py3.13"),
        ({"cuda": "12.6"}, "torch2.14.1-cu126-gcc13-py3.14"),
        ({"cuda": "12.6", "sources": PYPI}, "torch2.7.1-cu126-gcc13-py3.13"),
        ({"cuda": "cpu", "gcc": "7"}, "torch2.0.1-cpu-gcc7-py3.11"),
        ({"host": Host(driver="390.25")}, "torch1.1.0-cu90-gcc5-py3.7"),
        ({"torch": "2.4.1", "host": Host(driver="470.82")}, "torch2.4.1-cu118-gcc11-py3.12"),
        ({"torch": "2.7", "host": Host(capability="12.0")}, "torch2.7.1-cu128-gcc14-py3.13"),
        ({"torch": "2.9", "host": Host(capability="6.1")}, "torch2.9.1-cu126-gcc13-py3.14"),
        ({"torch": "2.2"}, "torch2.2.2-cu121-gcc11-py3.12"),
        ({"torch": "2.11", "cuda": "12.8"}, "torch2.11.0-cu128-gcc13-py3.14"),
        ({"torch": "1.10"}, "torch1.10.2-cu113-gcc10-py3.9"),
        ({"torch": "1.12", "sources": PYPI}, "torch1.12.1-cu102-gcc7-py3.10"),
        ({"torch": "1.12", "host": Host(driver="440.33")}, "torch1.12.1-cu102-gcc7-py3.10"),
        ({"torch": "2.4.1", "gcc": "13"}, "torch2.4.1-cu124-gcc13-py3.12"),
        ({"torch": "1.7", "arch": ("8.6",)}, "torch1.7.1-cu111-gcc10-py3.9"),
        ({"torch": "1.12", "arch": ("8.0",)}, "torch1.12.1-cu116-gcc11-py3.10"),
    ],
)
def test_open_values(written, resolved):
    assert cell(**written).id == resolved


@pytest.mark.parametrize("torch", ["auto", "latest"])
def test_nothing_else_written_gives_the_newest_torch(torch):
    assert (cell(torch).torch, cell(torch).status) == (NEWEST, "planned")


@pytest.mark.parametrize("sources", [Sources(), PYPI])
def test_every_minor_is_planned(sources):
    made = cells(">=1.0", sources=sources)
    assert len(made) == len({version.rpartition(".")[0] for version in FACTS.torch} - {"0.4"})
    assert {(each.status, each.reason) for each in made} == {("planned", None)}


def test_a_torch_range_gives_the_newest_patch_of_each_minor():
    assert [each.torch for each in cells(">=2.4,<2.8")] == ["2.4.1", "2.5.1", "2.6.0", "2.7.1"]


def test_the_newest_patch_is_one_that_the_source_has():
    assert cell("1.8").torch == "1.8.2"
    assert cell("1.8", sources=PYPI).torch == "1.8.1"


def test_other_ranges_give_each_known_series():
    made = cells("2.4.1", ">=12.6,<13", ">=11.3,<13", ">=3.8.1,<3.10")
    assert {each.cuda for each in made} == {"12.6", "12.8", "12.9"}
    assert {each.gcc for each in made} == {"11", "12"}
    assert {each.python for each in made} == {"3.8", "3.9"}


@pytest.mark.parametrize(
    ("written", "arch"),
    [
        ({"torch": "2.4.1"}, ("8.0",)),
        ({"torch": "2.16.0"}, ("8.0",)),
        ({"torch": "1.6.0"}, ("7.5",)),
        ({"torch": "1.12.1", "cuda": "10.2"}, ("7.0",)),
        ({"torch": "1.1.0"}, ("7.0",)),
        ({"torch": "1.0.1", "cuda": "8.0"}, ("6.1",)),
        ({"torch": "2.4.1", "cuda": "cpu", "arch": ("8.6",)}, ()),
        ({"torch": "2.4.1", "found": "9.0"}, ("9.0",)),
        ({"torch": "1.13.1", "found": "8.9"}, ("8.6",)),
        ({"torch": "1.6.0", "found": "9.0"}, ("7.5",)),
        ({"torch": "2.4.1", "found": "9.0", "host": Host(capability="7.5")}, ("7.5",)),
        ({"torch": "2.7", "cuda": "12.8", "host": Host(capability="10.3")}, ("10.0",)),
        ({"torch": "2.4.1", "found": "9.0", "arch": ("7.0", "8.6+PTX")}, ("7.0", "8.6+PTX")),
    ],
)
def test_arch(written, arch):
    assert cell(**written).arch == arch
