import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.core.cell import AXES
from orchestrator.core.check import CHECK_STATUSES, Check
from orchestrator.core.errors import InputError
from orchestrator.core.verdict import VERDICTS
from orchestrator.results import reading
from orchestrator.results.model import Outline, Report, Result, dump_report

text = st.text(st.characters(), max_size=6)
maybe = st.none() | text
checks = st.builds(Check, st.sampled_from(CHECK_STATUSES), maybe, maybe)
results = st.builds(
    Result,
    **dict.fromkeys(("cell", "target", "summary", "status", *AXES), text),
    **dict.fromkeys(sorted(set(reading.TEXT_FIELDS) - {"summary", "status"}), maybe),
    verdict=st.sampled_from(VERDICTS),
    expected=st.booleans(),
    cached=st.booleans(),
    checks=st.dictionaries(text, st.dictionaries(text, checks, max_size=2), max_size=2),
    observed=st.dictionaries(text, maybe | st.integers() | st.lists(text, max_size=2), max_size=2),
    packages=st.dictionaries(text, text, max_size=2),
    seconds=st.floats(0, 1e9),
    smoke=st.sampled_from([None, "file", "command"]),
    notes=st.lists(text, max_size=2).map(tuple),
    compiled=st.none() | st.integers(0),
)
outlines = st.builds(
    Outline,
    text,
    st.lists(st.tuples(*[text] * 5), max_size=2).map(tuple),
    st.lists(text, max_size=2).map(tuple),
)
reports = st.builds(
    Report,
    st.just("1.2"),
    st.lists(results, max_size=3, unique_by=lambda result: result.job).map(tuple),
    st.none() | outlines,
)
SMALLEST = {"cell": "torch2.4.1-cu121-gcc12-py3.10", "target": "op", "verdict": "fail"}


def read(tmp_path, content):
    path = tmp_path / "results.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return reading.read_report(path)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(reports)
def test_a_report_survives_the_round_trip(tmp_path_factory, report):
    assert read(tmp_path_factory.getbasetemp(), dump_report(report).encode()) == report


@pytest.mark.parametrize(
    ("cell", "axes"),
    [
        ("torch2.4.1-cu121-gcc12-py3.10", ("2.4.1", "12.1", "12", "3.10")),
        ("torch0.4.1-cu92-gcc4.9-py2.7", ("0.4.1", "9.2", "4.9", "2.7")),
        ("torch1.1.0-cu100-gcc7-py3.7", ("1.1.0", "10.0", "7", "3.7")),
        ("torch1.0.1.post2-cpu-gcc7-py3.7", ("1.0.1.post2", "cpu", "7", "3.7")),
    ],
)
def test_the_id_and_the_axes_give_each_other(cell, axes):
    found = reading.result_from_json({**SMALLEST, "cell": cell})
    assert (found.torch, found.cuda, found.gcc, found.python) == axes
    named = dict(zip(AXES, axes, strict=True))
    assert reading.result_from_json({**SMALLEST, "cell": None, **named}).cell == cell


def test_a_version_written_as_a_number_is_taken_from_the_id():
    assert reading.result_from_json({**SMALLEST, "python": 3.1}).python == "3.10"


def test_a_failure_is_unexpected_unless_the_file_says_otherwise():
    assert not reading.result_from_json(SMALLEST).expected
    assert reading.result_from_json({**SMALLEST, "verdict": "pass"}).expected


def test_unknown_fields_and_nulls_are_passed_over(tmp_path):
    item = {**SMALLEST, "later": 1, "summary": None, "checks": None, "seconds": None}
    found = read(tmp_path, {"schema": 1, "later": [], "results": [item]})
    assert found.results == (reading.result_from_json(SMALLEST),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_redirected_on_windows_is_read(tmp_path, encoding):
    assert len(read(tmp_path, json.dumps({"results": [SMALLEST]}).encode(encoding)).results) == 1


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not valid JSON"),
        (b'{"schema": 1, "resu', "not valid JSON"),
        (b"\xff\x00\xc3", "not valid JSON"),
        pytest.param(b"[" * 100_000, "not valid JSON", id="deep"),
        ([], "not a results file"),
        ({"schema": 2, "results": "changed"}, "schema 2, which is newer"),
        ({"schema": "x", "results": []}, "`schema` must be 1"),
        ({"schema": 1, "cells": []}, "`results` must be a list"),
        ({"results": [3]}, "result 1: must be an object"),
        ({"results": [SMALLEST, SMALLEST]}, "result 2 repeats"),
        ({"results": [{**SMALLEST, "verdict": "ok"}]}, "`verdict` must be one of"),
        ({"results": [{**SMALLEST, "cell": None}]}, "needs `cell`"),
        ({"results": [{**SMALLEST, "expected": "no"}]}, "`expected` must be true or false"),
        ({"results": [{**SMALLEST, "seconds": float("nan")}]}, "`seconds` must be a number"),
        ({"results": [{**SMALLEST, "checks": {"cpu": {"train": {}}}}]}, "check's `status`"),
        ({"results": [], "plan": {"cells": [["a"]]}}, "plan.cells"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, said):
    with pytest.raises(InputError, match=f"results.json.*{said}"):
        read(tmp_path, content)


def test_a_missing_file_says_what_writes_it(tmp_path):
    with pytest.raises(InputError, match="does not exist; `torchmatrix run`"):
        reading.read_report(tmp_path / "results.json")


ODD = [', "packages": {x}', ', "checks": {}', "odd}", "]}\n", "1.0"]


def written(text):
    checks = {"cpu": {"train": Check("fail", text)}}
    one = reading.result_from_json(SMALLEST | {"summary": text, "observed": {"checks": {}}})
    one = replace(one, checks=checks, packages={"pip:a": text, "packages": text})
    return Report("1", (one, replace(one, target="other", packages={"pip:a": text})))


@pytest.mark.parametrize("text", ODD)
@pytest.mark.parametrize("layout", [str, lambda text: json.dumps(json.loads(text), indent=1)])
def test_any_layout_gives_the_same_results_with_packages_or_without(tmp_path, text, layout):
    report = written(text)
    assert read(tmp_path, layout(dump_report(report)).encode()) == report
    light = reading.read_report(tmp_path / "results.json", packages=False)
    assert [replace(each, packages={}) for each in light.results] == [
        replace(each, packages={}) for each in report.results
    ]


@pytest.mark.parametrize("packages", [True, False])
def test_a_file_cut_short_anywhere_is_refused(tmp_path, packages):
    content = dump_report(written("1.0")).rstrip()
    for cut in (*range(0, len(content), 7), len(content) - 1, len(content) - 2):
        (tmp_path / "results.json").write_text(content[:cut])
        with pytest.raises(InputError, match="not valid JSON"):
            reading.read_report(tmp_path / "results.json", packages=packages)


def test_another_layout_is_read_from_a_pipe():
    source, sink = os.pipe()
    with os.fdopen(sink, "w") as pipe:
        json.dump({"results": [SMALLEST]}, pipe, indent=1)
    with os.fdopen(source):
        assert len(reading.read_report(Path(f"/dev/fd/{source}")).results) == 1
