import json

from orchestrator.search.render import as_json, as_text
from tests.search.world import NAMED, grid, removed_in, result, search


def test_text_keeps_tested_and_inferred_apart():
    assert as_text(search(grid()[3:9], removed_in(6))).splitlines() == [
        "torch2.5.0-cu126-gcc12-py3.11 is the newest cell that passes.",
        "",
        "Why nothing newer:",
        f"  torch2.6.0-cu126-gcc12-py3.11 fails: op: torch-api-removed: {NAMED}",
        "",
        "Tested, in 3 builds:",
        f"  torch2.8.0-cu126-gcc12-py3.11  fails  op: torch-api-removed: {NAMED}",
        "  torch2.5.0-cu126-gcc12-py3.11  works",
        f"  torch2.6.0-cu126-gcc12-py3.11  fails  op: torch-api-removed: {NAMED}",
        "",
        "Not tested, only inferred:",
        "  torch2.7.0-cu126-gcc12-py3.11: op has torch-api-removed in "
        "torch2.6.0-cu126-gcc12-py3.11, which rules out that torch and any newer",
        "  2 cells, torch 2.3.0 to 2.4.0: older than the answer, so not needed; "
        "it may or may not work",
    ]


def test_built_is_never_called_a_pass():
    text = as_text(search(grid(), lambda cell: [result(cell, "built")], "built"))
    assert "not every target was trained" in text
    assert "pass" not in text


def test_json_names_the_answer_and_accounts_for_every_cell():
    data = json.loads(json.dumps(as_json(search(grid(), removed_in(6)))))
    assert (data["cell"], data["torch"]) == ("torch2.5.0-cu126-gcc12-py3.11", "2.5.0")
    assert [each["outcome"] for each in data["tested"]] == ["fails", "fails", "works"]
    assert len(data["inferred"]) == 14


def test_nothing_works():
    answer = search(grid(), removed_in(0))
    assert as_json(answer)["cell"] is None
    assert as_text(answer).startswith("No cell works.\n\nWhat blocks:\n  torch2.0.0")
    assert "the matrix has no torch older than 2.0.0" in answer.blocker
