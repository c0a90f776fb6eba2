"""What a failed test means, whether the probe ran pytest or a `command` smoke step did."""

import os
import re

from . import outcome, skip_reasons

MYPY = False
if MYPY:
    from .isolate import ChildExit
    from .protocol import Outcome

UNAVAILABLE = "tests-unavailable"
NO_GPU = re.compile(
    "|".join(
        [
            r"deserialize object on (a )?cuda device|cannot initialize cuda without",
            r"driver version is insufficient|lib(cuda|nvidia-ml)\.so[.\d]*: cannot open",
            r"cuda runtime error \((30|35|38|100)\)|not linked with support for cuda",
            r"(cuda|gpus?)( device)? (is |are )?(not available|unavailable|required|needed)",
            r"(needs?|requires?) (an? )?(cuda|gpu)\b(?! ?[\d>])|\bno (cuda|gpus?)\b",
            r"assert\w*[ (]+torch\.cuda\.(is_available|device_count)\(\)",
            r"could not run .* the 'cuda' backend|0 active drivers",
        ]
    ),
    re.IGNORECASE,
)
# Where there is no toolkit, a project leaves out its CUDA half.
NO_CUDA_HALF = re.compile(
    r"(no module named|cannot import name|has no attribute) (?!'?torch\.)\S*(cuda|gpu)"
    r"|not (compiled|built) with (cuda|gpu)",
    re.IGNORECASE,
)
NO_SECOND_GPU = re.compile(r"invalid device (ordinal|id)", re.IGNORECASE)
# pytest's, unittest's, numpy's and torch's comparisons, and torch's gradcheck.
WRONG_VALUES = re.compile(
    r"(AssertionError\b|assert )|.*(Jacobian mismatch|GradcheckError|Not within tolerance)"
)
RUNS_TESTS = re.compile(r"(^|[\s;&|(/])(py\.?test|-m\s*(pytest|unittest))(\s|$)")
TALLY = re.compile(r"^=* ?((?:\d+ [a-z ]+,? ?)+|no tests ran) in [\d.]+ ?s", re.MULTILINE)
UNITTEST_TALLY = re.compile(r"^Ran (\d+) tests? in .*\s+.*?(?:skipped=(\d+).*)?$", re.MULTILINE)
PROGRESS = re.compile(r"^([.sxXFE]+) +\[ *\d+%\]$", re.MULTILINE)
NOT_STARTED = re.compile(
    r"^ERROR: (?:file (?:or directory )?)?not found: .*|No module named '?pytest'?$"
    r"|py\.?test: (?:command )?not found",
    re.MULTILINE,
)
COLOUR = re.compile(r"\x1b\[[\d;]*m")
FIRST_ERROR_LINE = re.compile(r"^(?!E )(?:.*)\nE +(\S.*)", re.MULTILINE)


def wants_a_gpu(device, message):
    # type: (str, str) -> bool
    """Whether this error only says that a GPU, or a second one, is absent."""
    if NO_SECOND_GPU.search(message):
        return device == "cpu" or _gpu_count() < 2
    if device != "cpu":
        return False
    if NO_CUDA_HALF.search(message) and not os.environ.get("CUDA_HOME"):
        return True
    return bool(NO_GPU.search(message) or skip_reasons.for_message("train", device, message))


def _gpu_count():
    # type: () -> int
    import torch

    return int(torch.cuda.device_count())


def of_command(command, ending, device):
    # type: (str, ChildExit, str) -> Outcome | None
    """The `train` of a command that ran tests, where its exit status alone would mislead."""
    output, status = COLOUR.sub("", ending.output), ending.exit_status
    if ending.cause or status is None or not RUNS_TESTS.search(command):
        return None
    missing = NOT_STARTED.search(output)
    if status and missing:
        reason = "the tests did not start: " + missing.group()
        return outcome.check("fail", reason, output, UNAVAILABLE)
    if status in (0, 5):  # 5: no tests were collected
        reason = "every test was skipped, or there are none"
        return outcome.check("not-run", reason) if _none_passed(output) else None
    errors = FIRST_ERROR_LINE.findall(output)
    real = [error for error in errors if not wants_a_gpu(device, error)]
    if errors and not real and "\n[...]\n" not in output:
        return outcome.check("not-run", "the tests need a GPU: " + errors[0])
    if not real:
        return None
    cause = "wrong-result" if WRONG_VALUES.match(real[0]) else None
    plain = re.sub(r"(?m)^E {3,}", "", output)  # the host's rules know errors as Python prints them
    return outcome.check("fail", "a test failed: " + real[0], plain, cause)


def _none_passed(output):
    # type: (str) -> bool
    passes = [bool(re.search(r"\d passed", tally)) for tally in TALLY.findall(output)]
    passes += [int(ran) > int(skipped or 0) for ran, skipped in UNITTEST_TALLY.findall(output)]
    passes = passes or ["." in marks for marks in PROGRESS.findall(output)]  # all that -qq prints
    return bool(passes) and not any(passes)
