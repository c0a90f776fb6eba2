import tracemalloc

from orchestrator.diagnose.excerpt import BoundedLog
from orchestrator.redact import remember

NOISE = b"op.cpp:9:1: warning: unused variable 'x'\n" * 2000


def test_a_short_log_is_kept_whole_and_a_split_secret_is_masked():
    remember("https://user:open-sesame@example.invalid/simple")
    log = BoundedLog()
    for piece in (b"caf\xc3", b"\xa9 open-", b"sesame \xff"):
        log.write(piece)
    assert log.text() == "café *** �"


def test_a_long_log_keeps_its_ends_and_its_errors_in_bounded_memory():
    error = b"op.cpp:3:10: fatal error: THC/THC.h: No such file or directory\n"
    tracemalloc.start()
    log = BoundedLog()
    for piece in (
        b"first\n",
        *[NOISE] * 100,
        error,
        *[NOISE] * 100,
        *[b"x" * 2**16] * 200,
        b"last",
    ):
        log.write(piece)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    text = log.text()
    assert text.startswith("first\n") and text.endswith("last") and error.decode() in text
    assert len(text) < 2**20 and peak < 16 * 2**20


def test_a_flood_of_warnings_does_not_crowd_out_an_error():
    log, letters = BoundedLog(), str.maketrans("0123456789", "abcdefghij")
    for number in range(400):
        word = str(number).translate(letters)
        log.write(f"warning: undefined symbol: {word} {'x' * 1000}\n".encode())
        log.write(b"compiling\n" * 1000)
        if number == 200:
            log.write(b"op.cpp:3:10: fatal error: THC/THC.h: No such file or directory\n")
    assert "fatal error: THC/THC.h" in log.text()
