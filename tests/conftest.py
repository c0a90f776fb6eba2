import os
import platform
import shutil
from functools import cache
from pathlib import Path

import platformdirs
import pytest

from orchestrator.config.load import load_matrix
from orchestrator.core.errors import RunFault
from orchestrator.execute.assembly import Settings, open_scheduler
from orchestrator.execute.events import Events
from orchestrator.facts.load import load_facts
from orchestrator.plan.expand import make_plan
from orchestrator.runners.docker_images import BASE_IMAGE, make_base_image
from orchestrator.runners.engine import Engine
from orchestrator.runners.model import ProbeTask
from tests.project import ROOT, TINY, Project


@cache
def why_no_engine():
    try:
        engine = Engine()
        if not engine.image(BASE_IMAGE):
            if not shutil.which("mmdebstrap"):
                return "there is no base image, and no mmdebstrap to make it with"
            make_base_image(engine)
    except RunFault as fault:
        if fault.cause != "engine":
            raise
        return "no Docker engine answers"
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    marks = {mark.name for mark in item.iter_markers()}
    if marks & {"engine", "toolchain"} and platform.machine() != "x86_64":
        pytest.skip("cells are x86-64, and this host is not")
    if "engine" in marks and (reason := why_no_engine()):
        pytest.skip(reason)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("TORCHMATRIX_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"no test may skip here: {report.longrepr[2]}"
    return report


@pytest.fixture
def project(tmp_path):
    """The tiny op in the small cell, with a cache of its own. An engine's layers are shared."""
    return Project.copy_of(TINY, tmp_path / "my project é", tmp_path / "cache").write_matrix()


@pytest.fixture(scope="session")
def local_cache():
    """Holds the local runner's prefixes, which take minutes to install, between runs."""
    default = platformdirs.user_cache_path("torchmatrix-tests")
    return Path(os.environ.get("TORCHMATRIX_TEST_CACHE", default))


@pytest.fixture
def example(tmp_path, local_cache):
    """A copy of an example. Their builds take an hour, so results last while their inputs do."""
    cache = local_cache / "examples"
    return lambda name: Project.copy_of(ROOT / "examples" / name, tmp_path / name, cache)


@pytest.fixture
def local_project(tmp_path, local_cache):
    """Like `project`, for the local runner: the prefixes are shared, and no result is."""
    for records in local_cache.glob("*/records"):
        shutil.rmtree(records)
    no_engine = {"DOCKER_HOST": f"unix://{tmp_path}/no-engine.sock"}
    return Project.copy_of(TINY, tmp_path / "my project é", local_cache, **no_engine).write_matrix()


@pytest.fixture(scope="session")
def cell_environ(tmp_path_factory, local_cache):
    """The variables of the small cell, as the local runner installs it."""
    folder = tmp_path_factory.mktemp("cell") / "project"
    matrix = load_matrix(
        Project.copy_of(TINY, folder, local_cache).write_matrix().folder / "matrix.yaml"
    )
    (cell,) = make_plan(matrix, load_facts()).cells
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TORCHMATRIX_CACHE", str(local_cache))
        with open_scheduler(matrix, Settings(runner="local", gpus="none"), Events()) as schedule:
            recipe = schedule.jobs.book.recipe(cell)
            with schedule.stages.environments.visit(cell.id):
                schedule.stages.environments.prepare(recipe, cell.id)
                return schedule.stages.runner.environ(recipe, ProbeTask({}))
