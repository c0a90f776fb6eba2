import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from orchestrator.config.model import GitSource, PathSource, Sources, Target
from orchestrator.core.errors import InputError
from orchestrator.plan.expand import make_plan
from orchestrator.plan.frozen import FrozenPlan, document, dump, matrix_digest, parse
from orchestrator.results.merge import outline
from tests.plan.matrices import FACTS, any_matrix, cells, matrix, seeded, selector

REVISIONS = {"apex@release/24.04": "0a1b sha256:ff", "op": "sha256:00", "sampler": "a==1 sha256:0"}


def frozen_json():
    return json.loads(dump(FrozenPlan(cells("2.4.1"), REVISIONS, "abc")))


def project(folder, secret="a", line=1, env="1"):
    return matrix(
        "2.4",
        file=Path(folder, f"matrix{line}.yaml"),
        exclude=(selector(f"matrix.yaml:{line}", gcc="9"),),
        sources=Sources(pip_index=f"https://u:{secret}@index.test/", ca_bundle=Path("/", secret)),
        targets=(
            Target("op", PathSource(Path(folder, "op")), env=(("A", env),)),
            Target("beside", PathSource(Path(folder).parent / "beside")),
            Target("near", GitSource(f"{folder}/repo")),
            Target("far", GitSource(f"https://{secret}@git.test/far")),
        ),
    )


@seeded
@given(any_matrix)
def test_round_trip(written):
    frozen = FrozenPlan(make_plan(written, FACTS).cells, REVISIONS, matrix_digest(written))
    assert parse(dump(frozen)) == frozen


def test_it_holds_all_that_plan_json_prints():
    assert document(cells("2.4.1"))["cells"][0].items() <= frozen_json()["cells"][0].items()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("torch", "2.4.1\n"),
        ("python", 3.12),
        ("gcc", "12; true"),
        ("gcc", "13"),
        ("id", "../elsewhere"),
        ("status", None),
        ("variant", "cu121 --pre"),
        ("base_image", "debian\nRUN true"),
        ("base_image", ""),
        ("toolkit", None),
        ("reason", "two\nlines"),
        ("arch", ["8.0 $(true)"]),
        ("arch", "8.0"),
        ("obtainable", 1),
    ],
)
def test_a_value_of_the_wrong_shape_is_refused(field, value):
    data = frozen_json()
    data["cells"][0][field] = value
    with pytest.raises(InputError, match="cell 1"):
        parse(json.dumps(data))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"schema": 2}, "schema 2.*upgrade"),
        ({"schema": True}, "lacks `schema: 1`"),
        ({"revisions": None}, "lacks `cells` or `revisions`"),
        ({"revisions": {"op": "--option"}}, "the revision of op"),
        ({"matrix_digest": 5}, "matrix_digest"),
        ({"cells": [[]]}, "not an object"),
        ({"cells": frozen_json()["cells"] * 2}, "twice"),
    ],
)
def test_a_wrong_document_is_refused(changes, words):
    with pytest.raises(InputError, match=words):
        parse(json.dumps(frozen_json() | changes))


@pytest.mark.parametrize("text", ["", "[]", '{"schema": 1', "[" * 100_000], ids=len)
def test_other_text_is_refused(text):
    with pytest.raises(InputError, match="not a frozen plan"):
        parse(text)


def test_the_digest_is_of_values_alone():
    digest = matrix_digest(project("/home/a"))
    assert matrix_digest(project("/srv/deep/b", secret="other", line=5)) == digest
    assert matrix_digest(project("/home/a", env="2")) != digest
    assert matrix_digest(project("/home/a", env="/a/x")) != matrix_digest(
        project("/home/a", env="/b/x")
    )
    assert matrix_digest(replace(project("/home/a"), arch=("9.0",))) != digest


def test_an_outline_tells_plans_apart_but_not_hosts():
    written = project("/home/a")
    here = outline(cells("2.4 2.7"), written)
    assert here.cells[0] == ("torch2.4.1-cu121-gcc12-py3.12", "2.4.1", "12.1", "12", "3.12")
    assert here.targets == ("op", "beside", "near", "far")
    assert outline(cells("2.7 2.4", found="9.0"), written).digest == here.digest
    assert outline(cells("2.4"), written).digest != here.digest
