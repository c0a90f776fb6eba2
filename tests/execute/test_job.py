"""Resolving jobs takes work in step with the number of targets."""

import pytest

from orchestrator.targets.fetch import Fetcher


@pytest.mark.parametrize("width", [1, 2], ids=["chain", "diamonds"])
def test_each_job_of_a_deep_graph_is_resolved_once(runner, project, monkeypatch, width):
    levels = [[f"t{level}x{each}" for each in range(width)] for level in range(20)]
    targets = {
        name: {"path": "op", "needs": below}
        for below, level in zip([[], *levels], levels, strict=False)
        for name in level
    }
    prepare, prepared = Fetcher.prepare, []

    def counted(fetcher, target, cell):
        prepared.append(target.name)
        assert prepared.count(target.name) == 1
        return prepare(fetcher, target, cell)

    monkeypatch.setattr(Fetcher, "prepare", counted)
    results = runner.run_matrix(project.write_matrix(targets))
    assert [result.verdict for result in results] == ["built"] * len(targets)
    assert sorted(prepared) == sorted(targets)
    assert runner.count("build") == len(targets)
