from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from orchestrator.config.model import GitSource, Matrix, PathSource, Sources, Target
from orchestrator.core.errors import RunFault
from orchestrator.plan import frozen
from orchestrator.targets import fetch
from orchestrator.targets.fetch import Fetcher
from tests.targets.sources import CPU_CELL, CUDA_CELL, commit, prepare, read, write


def test_a_target_may_have_no_source(cache):
    assert prepare(cache, None).tree is None
    assert not cache.exists()


def test_threads_share_one_fetch(cache, tmp_path, monkeypatch):
    commit(tmp_path / "op", {"a.c": ""})
    calls, fetch_git = [], fetch.fetch_git
    monkeypatch.setattr(fetch, "fetch_git", lambda *given: calls.append(1) or fetch_git(*given))
    fetcher, target = Fetcher(cache, Sources()), Target("op", GitSource(str(tmp_path / "op")))
    with ThreadPoolExecutor(8) as pool:
        prepared = set(pool.map(lambda _: fetcher.prepare(target, CUDA_CELL), range(16)))
    assert (len(prepared), len(calls)) == (1, 1)


def test_an_edit_during_a_run_reaches_no_cell(cache, tmp_path):
    fetcher = Fetcher(cache, Sources())
    target = Target("op", PathSource(write(tmp_path / "op", {"a.c": "before"})))
    fetcher.prepare(target, CUDA_CELL)
    write(tmp_path / "op", {"a.c": "after"})
    assert read(fetcher.prepare(target, CPU_CELL).tree) == {"a.c": "before"}


def test_a_fault_is_waited_for_once(cache, server):
    server.faults = [503] * 9
    fetcher = Fetcher(cache, Sources())
    for cell in (CPU_CELL, CUDA_CELL):
        with pytest.raises(RunFault, match="503"):
            fetcher.prepare(Target("op", GitSource(server.url("/op"))), cell)
    assert len(server.requests) == 3


def test_subdirs_share_a_tree_and_not_a_digest(cache, tmp_path):
    folder = write(tmp_path / "op", {"a/setup.py": "", "b/setup.py": ""})
    a, b = (prepare(cache, PathSource(folder, subdir)) for subdir in ("./a/", "b"))
    assert (a.tree, a.subdir) == (b.tree, "a")
    assert a.digest != b.digest


@pytest.mark.parametrize("subdir", ["absent", "../op", "/"])
def test_a_subdir_must_be_in_the_source(cache, tmp_path, subdir):
    with pytest.raises(RunFault, match="`subdir`"):
        prepare(cache, PathSource(write(tmp_path / "op", {"setup.py": ""}), subdir))


def test_setuptools_scm_gets_a_version_when_nothing_else_gives_one(cache, tmp_path):
    folder = write(tmp_path / "op", {"setup.py": "setup(use_scm_version=True)"})
    assert "SETUPTOOLS_SCM_PRETEND_VERSION" in dict(prepare(cache, PathSource(folder)).target.env)
    assert prepare(cache, PathSource(write(folder, {"PKG-INFO": ""}))).target.env == ()


def test_a_frozen_plan_keeps_its_commit_and_refuses_an_edited_path(cache, tmp_path):
    first = commit(tmp_path / "repository", {"a.c": "first"})
    remote = Target("remote", GitSource(str(tmp_path / "repository"), "main"))
    local = Target("local", PathSource(write(tmp_path / "op", {"b.c": "first"})))
    matrix = Matrix(tmp_path / "matrix.yaml", targets=(remote, local))
    revisions = Fetcher(cache, Sources()).revisions(matrix, [CUDA_CELL])
    revisions = frozen.parse(frozen.dump(frozen.FrozenPlan((), revisions, "0" * 64))).revisions
    assert Fetcher(cache, Sources(), revisions).prepare(local, CUDA_CELL).tree

    commit(tmp_path / "repository", {"a.c": "second"})
    write(tmp_path / "op", {"b.c": "second"})
    elsewhere = Fetcher(tmp_path / "another cache", Sources(), revisions)
    assert elsewhere.prepare(remote, CUDA_CELL).revision == first
    with pytest.raises(RunFault, match="not what it was when the plan was made"):
        elsewhere.prepare(local, CUDA_CELL)


def test_only_what_the_cells_build_is_frozen(cache, tmp_path):
    source = PathSource(write(tmp_path / "op", {"a.c": ""}))
    needed, unused = (Target(name, source, devices=("cuda",)) for name in ("needed", "unused"))
    matrix = Matrix(tmp_path, targets=(needed, unused, Target("op", source, needs=("needed",))))
    cells = [CPU_CELL, replace(CUDA_CELL, status="impossible")]
    assert sorted(Fetcher(cache, Sources()).revisions(matrix, cells)) == ["needed", "op"]
