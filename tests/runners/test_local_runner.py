"""The steps that the local runner would run. None is run here."""

import re

import pytest

from orchestrator.config.load import load_matrix
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.recipe.recipes import Recipes
from orchestrator.runners import local_runner

CHANNEL = "file:///opt/python/channel"


@pytest.mark.parametrize(("torch", "cuda"), [("1.7.0", "cpu"), ("2.4.1", "12.1")])
def test_steps_name_our_folders_and_leave_the_users_paths(
    project, tmp_path, monkeypatch, torch, cuda
):
    steps = []
    monkeypatch.setattr(
        local_runner, "run_process", lambda argv, home, env, *_: steps.append((argv[-1], env))
    )
    (project.folder / "wheels").mkdir()
    (project.folder / "r.txt").write_text("six\n--find-links wheels\n")
    cell, sources = {"torch": torch, "cuda": cuda}, {"conda_channel": CHANNEL}
    project.write_matrix(matrix=cell, sources=sources, requirements=["-r r.txt"])
    matrix = load_matrix(project.folder / "matrix.yaml")
    recipe = Recipes(matrix).recipe(make_plan(matrix, load_facts()).cells[0])
    runner = local_runner.LocalRunner(tmp_path / "cache", tmp_path / "scratch", {})
    for layer in recipe.top.in_build_order():
        runner.install(layer, recipe, print)

    scripts = " ".join(script for script, _ in steps)
    assert set(re.findall(r"(?:file://)?/opt/[\w/]+", scripts)) == {CHANNEL}
    last, env = steps[-1]
    assert f"file://{tmp_path}/scratch/context/local-packages/" in last
    assert re.fullmatch(rf"{tmp_path}/cache/prefixes/gcc-\w+/gcc/bin/g\+\+", env["CXX"])
    assert env["LIBRARY_PATH"].startswith("/nonexistent" if cuda == "cpu" else str(tmp_path))
