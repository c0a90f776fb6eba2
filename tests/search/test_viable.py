"""Answers for a GPU, and searches that could try nothing."""

from dataclasses import replace

import pytest

from orchestrator.config.model import Host, Sources, Target
from orchestrator.pins.choice import NothingToPin, newest_working
from orchestrator.search.render import as_json, as_text
from orchestrator.search.viable import for_gpu, viable_cells, wanted_gpu
from tests.plan.matrices import cells, matrix
from tests.search.world import grid, result, search

H100 = Host("535.104.05", "H100", "9.0")
GTX = Host("390.25", "GTX 1080 Ti", "6.1")


def find(*values, devices=("cpu", "cuda"), **rest):
    written = matrix(*values, targets=(Target("op", devices=devices),), **rest)
    gpu = wanted_gpu(written)
    candidates = for_gpu(cells(*values, **rest), gpu)
    viable = viable_cells(written, candidates, gpu)
    return search(candidates, lambda cell: [result(cell, "pass")], viable=viable)


def test_a_cpu_cell_is_no_answer_for_a_gpu():
    assert find("1.1.0 2.0.1", "cpu auto", host=GTX).cell.id == "torch1.1.0-cu90-gcc5-py3.7"
    assert find("1.1.0 2.0.1", "cpu auto").cell.torch == "2.0.1"
    assert find("2.0.1", "cpu", host=GTX, devices=("cpu",)).cell.cuda == "cpu"


def test_with_only_cpu_cells_the_nearest_for_the_gpu_is_offered():
    answer = find("1.1.0", "cpu", host=H100)
    assert (answer.cell, answer.builds, answer.exit_status) == (None, 0, 4)
    assert [each["cell"] for each in as_json(answer)["viable"]] == ["torch2.0.1-cu118-gcc7-py3.8"]
    assert "a cpu cell is no answer for `host.gpu: H100`" in answer.blocker


def test_when_every_cell_is_ruled_out_the_viable_ones_come_first():
    assert as_text(find(">=1.2,<=1.10", host=GTX)).splitlines()[:4] == [
        "Nothing could be tried: every cell is ruled out.",
        "",
        "Viable cells, and what each needs:",
        "  torch1.1.0-cu90-gcc5-py3.7: add {torch: 1.1.0, cuda: 9.0, gcc: 5, python: 3.7} to "
        "`matrix.include`",
    ]
    by_setting = find("2.4.1", "12.4", sources=Sources(torch="pypi")).viable[0]
    assert (by_setting.cell.cuda, by_setting.how) == ("12.4", "set `sources.torch: pytorch`")


@pytest.mark.parametrize("verdict", ["skipped", "error"])
def test_cells_that_could_not_be_installed_are_viable_and_untried(verdict):
    def try_cell(cell):
        return [result(cell, verdict, stage="environment", summary="use `--runner docker`")]

    text = as_text(search(grid()[:1], try_cell))
    assert text.startswith("Nothing could be tried: no cell got as far as a build.\n\nViable")
    assert "torch2.0.0-cu126-gcc12-py3.11: use `--runner docker`" in text


def test_a_runner_that_refuses_one_source_still_tries_the_others():
    old, new = grid()[:2]
    plan = [replace(old, toolkit="runfile"), replace(new, toolkit="image")]
    answer = search(plan, lambda c: [result(c, "skipped" if c.toolkit == "image" else "pass")])
    assert answer.cell == plan[0]


def test_pin_takes_no_cpu_cell_for_a_gpu():
    on_gpu, on_cpu = grid(["2.0.0"]) + grid(["2.1.0"], ["cpu"])
    results = [result(on_gpu, "pass"), result(on_cpu, "pass")]
    assert newest_working([on_gpu, on_cpu], results, ["op"], "pass", "H100") == on_gpu
    with pytest.raises(NothingToPin, match="a cpu cell is no answer"):
        newest_working([on_cpu], results, ["op"], "pass", "H100")
