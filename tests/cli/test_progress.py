"""Progress as plain lines, and as a board on a terminal."""

import re
from pathlib import Path

from orchestrator.cli import progress
from orchestrator.execute.events import CompileProgress
from tests.project import until


def begin(shown):
    shown.log_opened("cell op", Path("/logs/op.log"))
    shown.doing("cell op", "building")
    for done in range(1, 200):
        shown.compiled("cell op", CompileProgress(done, 200))


def test_plain_lines_are_few_and_catch_up_when_a_build_falls_silent(monkeypatch):
    monkeypatch.setattr(progress, "PAUSE", 0.05)
    shown, lines = progress.PlainProgress(), []
    shown.say = lambda line: lines.append(re.sub(r", \d+ s$", "", line))
    with shown._lock:  # so that no pause can end among them
        begin(shown)
    until(lambda: len(lines) == 3)
    shown.doing("cell op", None)
    assert lines == [
        "building cell op, log: /logs/op.log",
        "building cell op: 1 of 200 files compiled",
        "building cell op: 199 of 200 files compiled",
    ]


def test_the_board_shows_the_count_the_log_and_a_wait(monkeypatch):
    monkeypatch.setenv("HOME", "/logs")
    shown = progress.LiveProgress()
    begin(shown)
    with shown.waiting("a GPU: cell other"):
        board = re.sub(r"  \d+ s", "", shown.live.get_renderable())
    assert board.splitlines()[1:] == [
        "  building   cell op  199 of 200 files compiled",
        "    ~/op.log",
        "  waiting    for a GPU: cell other",
    ]
    assert "waiting" not in shown.live.get_renderable()
