import errno
import os
import shutil
import subprocess
import sys

import pytest

from orchestrator.config.model import PathSource
from orchestrator.core.errors import RunFault
from orchestrator.targets.store import Store
from tests.targets.sources import prepare, read, write

SOURCE = {f"src/{number}.c": str(number) for number in range(40)}
ADD = """
import os, pathlib, sys
from orchestrator.targets import listing, store
if sys.argv[3:]:
    store.tree_digest = lambda _: os.kill(os.getpid(), 9)
cache, folder = map(pathlib.Path, sys.argv[1:3])
print(store.Store(cache / "sources").add(listing.list_stored(folder)).tree)
"""


@pytest.fixture
def source(tmp_path):
    return PathSource(write(tmp_path / "op", SOURCE))


@pytest.mark.parametrize(
    "damage",
    [
        lambda tree: (tree / "src/1.c").write_text("7"),
        lambda tree: (tree / "src/1.c").unlink(),
        lambda tree: (tree / "stale.so").touch(),
        shutil.rmtree,
    ],
)
def test_a_damaged_tree_is_made_again(cache, source, damage):
    damage(prepare(cache, source).tree)
    assert read(prepare(cache, source).tree) == SOURCE


@pytest.mark.parametrize("garbage", [b"", b"\xff{", b"[1]", b'{"digest": "../.."}'])
def test_a_damaged_entry_is_a_miss(cache, source, garbage):
    store = Store(cache / "sources")
    store.remember("key", store.get(prepare(cache, source).digest))
    for entry in cache.rglob("*.json"):
        entry.write_bytes(garbage)
    assert store.recall("key") is None
    assert read(prepare(cache, source).tree) == SOURCE


def test_processes_at_once_share_one_tree(cache, source):
    command = [sys.executable, "-c", ADD, cache, source.path]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    trees = {process.communicate()[0].strip() for process in running}
    assert trees == {str(prepare(cache, source).tree)}


def test_a_killed_runs_work_is_cleared_and_a_live_ones_is_not(cache, source):
    with Store(cache / "sources").scratch() as live:
        subprocess.run([sys.executable, "-c", ADD, cache, source.path, "die"], check=False)
        assert len(list(live.parent.iterdir())) == 2
        assert read(prepare(cache, source).tree) == SOURCE
        assert list(live.parent.iterdir()) == [live]


def test_a_tree_long_unused_is_removed(cache, source):
    old = prepare(cache, source).tree
    os.utime(old.parent, (0, 0))
    prepare(cache, PathSource(write(source.path, {"new.c": ""})))
    assert not old.exists()


def test_a_full_disk_is_named_and_leaves_nothing(cache, source, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(RunFault) as raised:
        prepare(cache, source)
    assert raised.value.cause == "disk-full"
    assert list(cache.glob("sources/*/*/")) == []
