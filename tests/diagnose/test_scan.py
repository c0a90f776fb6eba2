import itertools

import pytest

from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.excerpt import decisive_lines
from tests.diagnose.samples import ERRORS

NOISE = b"g++ -Werror=format -c op.cpp\nop.cpp:1:1: warning: unused\nop.h:2:2: note: here\n" * 50


@pytest.mark.parametrize(("cause", "log"), ERRORS, ids=lambda value: value[-40:])
def test_what_is_kept_still_gives_the_cause(cause, log):
    kept = decisive_lines(NOISE + log.encode() + b"\n" + NOISE)
    assert diagnose(b"\n".join(kept).decode()).cause == cause


def test_an_error_keeps_its_own_notes_only():
    error, note = b"torch.h:1:1: error: no", b"op.cpp:9:1: note: in expansion of macro"
    assert decisive_lines(b"\n".join([NOISE, error, b"  1 | code", note, NOISE])) == [error, note]


def test_an_exception_keeps_its_frame_and_its_message():
    lines = [b'  File "op.py", line 3, in f', b"RuntimeError:", b"The detected CUDA version"]
    assert decisive_lines(NOISE + b"\n".join(lines) + b"\n" + NOISE) == lines


def test_repeated_errors_do_not_crowd_out_a_new_one():
    flood = b"".join(b"step %d: error: loss %d\n" % (step, step) for step in range(1000, 9000))
    kept = decisive_lines(flood + b"KeyError: 'x'\n" + flood)
    assert kept == [b"step 1000: error: loss 1000", b"KeyError: 'x'"]


def test_a_long_line_is_cut_around_its_error():
    (kept,) = decisive_lines(b"x" * 100_000 + b" error: this " + b"y" * 100_000)
    assert b" error: this " in kept
    assert len(kept) <= 2000


def test_nor_do_errors_that_differ_only_in_a_name():
    names = [bytes(letters) for letters in itertools.product(b"abcdefgh", repeat=3)]
    flood = b"".join(b"error: no file %s\n" % name for name in names)
    assert b"KeyError: 'x'" in decisive_lines(flood + b"KeyError: 'x'\n" + flood)
