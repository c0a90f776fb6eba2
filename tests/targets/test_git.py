import shutil

import pytest

from orchestrator.config.model import GitSource
from orchestrator.core.errors import RunFault
from tests.targets.sources import commit, git, prepare, read, write


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "repository"
    commit(folder, {"a.c": "first"})
    git(folder, "tag", "light")
    git(folder, "tag", "--annotate", "--message=release", "v1.0")
    git(folder, "branch", "feature/x")
    git(folder, "branch", "beef")
    commit(folder, {"a.c": "second"})
    return folder


def publish(server, repository):
    """Serve the repository's files as they are, which git can fetch from but not shallowly."""
    git(repository, "update-server-info")
    for path in filter(lambda path: path.is_file(), (repository / ".git").rglob("*")):
        name = f"/{repository.name}/{path.relative_to(repository / '.git')}"
        server.pages[name] = ("text/plain", path.read_bytes())


@pytest.mark.parametrize("ref", ["light", "v1.0", "feature/x", "beef", "refs/tags/v1.0", 7, 40])
def test_each_kind_of_ref(cache, repository, ref):
    first = git(repository, "rev-parse", "HEAD~")
    prepared = prepare(cache, GitSource(str(repository), first[:ref] if ref in (7, 40) else ref))
    assert (read(prepared.tree), prepared.revision) == ({"a.c": "first"}, first)


def test_a_branch_is_resolved_again_each_run(cache, repository):
    assert read(prepare(cache, GitSource(str(repository))).tree) == {"a.c": "second"}
    commit(repository, {"a.c": "third"})
    assert read(prepare(cache, GitSource(str(repository))).tree) == {"a.c": "third"}


@pytest.mark.parametrize("length", [7, 40])
def test_a_known_commit_needs_no_repository(cache, repository, length):
    source = GitSource(str(repository), git(repository, "rev-parse", "HEAD")[:length])
    before = prepare(cache, source)
    shutil.rmtree(repository)
    assert prepare(cache, source) == before


@pytest.mark.parametrize(
    ("ref", "complaint"),
    [
        ("mian", "no such branch or tag"),
        ("x", "no such branch or tag"),
        ("abcdef1", "no such commit"),
        ("a" * 40, "no such commit"),
        ("--upload-pack=false", "not a git URL or ref"),
    ],
)
def test_a_wrong_ref(cache, repository, ref, complaint):
    with pytest.raises(RunFault, match=complaint) as raised:
        prepare(cache, GitSource(str(repository), ref))
    assert raised.value.cause == "source-unavailable"


@pytest.mark.parametrize("url", ["--upload-pack=touch {}", "ext::touch {}"])
def test_a_url_is_never_a_command(cache, tmp_path, url):
    with pytest.raises(RunFault):
        prepare(cache, GitSource(url.format(tmp_path / "ran")))
    assert not (tmp_path / "ran").exists()


def test_submodules_come_too_and_links_out_do_not(cache, repository, tmp_path):
    outer = tmp_path / "outer"
    commit(outer, {"build/table.txt": "source"})
    git(outer, "submodule", "add", "../repository", "vendor")
    (outer / "link").symlink_to(repository / "a.c")
    commit(outer, {})
    commit(repository, {"a.c": "later"})
    files = read(prepare(cache, GitSource(outer.as_uri())).tree)
    assert sorted(files) == [".gitmodules", "build/table.txt", "vendor/a.c"]
    assert files["vendor/a.c"] == "second"


def test_the_users_settings_do_not_change_the_content(cache, repository, tmp_path, monkeypatch):
    commit(repository, {"a.c": "line\n"})
    write(tmp_path, {"gitconfig": "[core]\nautocrlf = true\n"})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))
    assert read(prepare(cache, GitSource(str(repository))).tree) == {"a.c": "line\n"}
    assert git(repository, "remote") == ""


def test_credentials_reach_submodules_and_no_file(cache, repository, server, tmp_path, monkeypatch):
    outer = tmp_path / "outer"
    commit(outer, {"setup.py": ""})
    git(outer, "submodule", "add", "../repository", "vendor")
    commit(outer, {})
    publish(server, outer)
    publish(server, repository)
    server.login = "me:s3cret=token"
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)  # as after kill -9
    prepared = prepare(cache, GitSource(server.url("/outer", server.login)))
    assert read(prepared.tree)["vendor/a.c"] == "second"
    assert list(cache.rglob(".git/config"))
    assert not [
        path for path in cache.rglob("*") if path.is_file() and b"s3cret" in path.read_bytes()
    ]


@pytest.mark.parametrize("login", [None, "me:wr0ng-token"])
def test_a_refused_login_neither_prompts_nor_shows(cache, server, login):
    server.login = "me:right"
    with pytest.raises(RunFault) as raised:
        prepare(cache, GitSource(server.url("/repository", login)))
    assert raised.value.cause == "source-unavailable"
    assert "wr0ng" not in str(raised.value)


def test_ssh_is_told_not_to_ask(cache, tmp_path, monkeypatch):
    write(tmp_path, {"ssh": f'#!/bin/sh\necho "$@" > {tmp_path}/arguments\nexit 1\n'})
    (tmp_path / "ssh").chmod(0o755)
    monkeypatch.setenv("GIT_SSH_COMMAND", f"{tmp_path}/ssh -i key")
    with pytest.raises(RunFault):
        prepare(cache, GitSource("git@host.invalid:op.git"))
    assert (tmp_path / "arguments").read_text().startswith("-i key -o BatchMode=yes")


def test_a_passing_fault_is_retried(cache, repository, server):
    publish(server, repository)
    server.faults = [503, "reset"]
    assert read(prepare(cache, GitSource(server.url("/repository"))).tree) == {"a.c": "second"}


def test_a_lasting_fault_is_the_networks(cache, server):
    server.faults = [503] * 9
    with pytest.raises(RunFault) as raised:
        prepare(cache, GitSource(server.url("/repository")))
    assert (raised.value.cause, len(server.requests)) == ("network", 3)
