"""Locks between runs, and which waits are announced."""

import contextlib
import fcntl
import os
import threading

import pytest

from orchestrator import locks
from orchestrator.execute.resources import in_background
from tests.project import until


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(locks, "_PATIENCE", 0)
    said = []
    with locks.announcing_waits(lambda what: contextlib.nullcontext(said.append(what))):
        yield said


def hold(lock):
    with lock:
        threading.Event().wait(0.002)


def test_a_wait_for_a_folder_that_another_process_holds_is_announced(tmp_path, waits):
    other = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_EX)
    ours = in_background(hold, locks.locked_folder(tmp_path))
    until(lambda: waits)
    os.close(other)
    ours.result()
    assert waits == [f"another run, which is writing to {tmp_path}"]


def test_threads_that_wait_for_each_other_blame_no_other_run(tmp_path, waits):
    wanted = [locks.locked(tmp_path / "lock") for _ in range(20)]
    wanted += [locks.locked_folder(tmp_path) for _ in range(20)]
    for thread in [in_background(hold, lock) for lock in wanted]:
        thread.result()
    assert waits == []


def test_a_shared_lock_admits_others_like_it_and_no_exclusive_one(tmp_path):
    path = tmp_path / "lock"
    with (
        locks.locked(path, shared=True),
        locks.locked(path, wait=False) as exclusive,
        locks.locked(path, shared=True) as shared,
    ):
        assert (exclusive, shared) == (False, True)
    with locks.locked(path, wait=False) as exclusive:
        assert exclusive
