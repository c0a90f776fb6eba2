import html
import json

import pytest
from click.testing import CliRunner

from orchestrator.cli.main import main
from orchestrator.diagnose.collect_env import ReportedEnv, read_collect_env
from tests.diagnose.samples import ERRORS, explained, report

TRACEBACK = """\
train.py:3: UserWarning: something harmless
Traceback (most recent call last):
  File "train.py", line 4, in <module>
    import op
  File "op/__init__.py", line 2, in <module>
    from torch._six import inf
ModuleNotFoundError: No module named 'torch._six'
"""
NOISE = "[1/9] c++ -Werror=format -c op.cpp -o op.o\n" * 20_000


def each_line(template):
    return lambda log: "\n".join(template.format(line) for line in log.splitlines())


PASTES = {
    "pip": each_line("  │     {}"),
    "colours": lambda log: "\x1b[1;31m" + log.replace(":", "\x1b[0m:"),
    "timestamps": each_line("2024-04-26T02:20:01.5211732Z {}"),
    "buildkit": each_line("#12 19.6 {}"),
    "quoted": each_line("> `{}`"),
    "curly": lambda log: log.replace("'", "’").replace('"', "”"),
    "flattened": lambda log: " ".join(log.split()),
    "json": lambda log: json.dumps({"log": log}),
    "html": lambda log: html.escape(log).replace("\n", "<br>"),
    "crlf": lambda log: log.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("paste", PASTES)
def test_any_way_of_pasting_gives_the_same_cause(paste):
    assert [explained(PASTES[paste](log)).cause for _, log in ERRORS] == [c for c, _ in ERRORS]
    found = explained(PASTES[paste](TRACEBACK))
    assert (found.cause, found.location) == ("torch-api-removed", "op/__init__.py:2")


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gbk"]
)
def test_any_encoding(encoding):
    log = "op.cpp:1:1: error: ‘AT_CHECK’ was not declared in this scope\n"
    assert explained(log.encode(encoding)).cause == "torch-api-removed"


@pytest.mark.parametrize("separator", ["\n", " "])
def test_the_middle_of_a_large_log_is_read(separator):
    found = explained((NOISE + report(gcc="13.2.0") + TRACEBACK + NOISE).replace("\n", separator))
    assert found.cause == "torch-api-removed"
    assert found.notes == ("gcc 13.2.0 is too new: CUDA 12.1 takes gcc 6 to 12.",)


def test_a_warning_flattened_onto_an_error_stays_a_warning():
    log = "KeyError: 'x' UserWarning: Failed to load a.so: undefined symbol: _ZN3c104nameEv"
    assert explained(log).cause == "unknown"


def test_collect_env_is_read_past_its_decoys():
    gpus = ("NVIDIA A100-SXM4-40GB",)
    expected = ReportedEnv("2.4.1", "12.1", "12.1.105", "11.4.0", "3.10.12", "535.104.05", gpus)
    assert read_collect_env("PyTorch version: 0.4\n" + report()) == expected
    assert read_collect_env(" ".join(report().split())) == expected
    assert read_collect_env(TRACEBACK) is None


def test_collect_env_is_read_with_no_break_spaces():
    assert read_collect_env(report().replace(" ", "\xa0")) == read_collect_env(report())


@pytest.mark.parametrize(
    "before",
    [
        "I get a warning, and then this:",
        "Note: it worked yesterday.",
        "op.cpp:3:1: warning: unused variable 'x' int x; ^~~",
        "op.py:3: UserWarning: slow warnings.warn(text)",
    ],
)
def test_an_error_counts_on_the_same_line_as_an_earlier_warning(before):
    log = f"Hello. {before} ImportError: op.so: undefined symbol: __cudaPopCallConfiguration"
    assert explained(log).cause == "cuda-mismatch"


def test_values_that_collect_env_lacks_are_none():
    env = read_collect_env(report("2.2.2+cpu", "None", "No CUDA", driver="Could not collect"))
    assert (env.torch, env.torch_cuda, env.cuda, env.driver) == ("2.2.2", "cpu", None, None)


@pytest.mark.parametrize(
    ("versions", "note"),
    [
        ({}, None),
        ({"gcc": "7.5.0"}, "needs gcc 9 or newer"),
        ({"cuda": "11.8.89"}, "same major version"),
        ({"cuda": "12.2.140"}, "apex refuses"),
        ({"driver": "470.82"}, "Driver 470.82 is too old"),
        ({"gpu": "NVIDIA GeForce RTX 5090"}, "RTX 5090 is 12.0"),
        ({"python": "3.6.9"}, "no wheel for Python 3.6"),
    ],
)
def test_a_conflict_is_a_note_and_does_not_explain_an_ordinary_bug(versions, note):
    found = explained(report(**versions) + "KeyError: 'loss'")
    assert found.cause == "unknown"
    assert [note in text for text in found.notes] == ([True] if note else [])


def test_a_conflict_is_the_cause_of_its_own_symptom():
    crash = "Segmentation fault (core dumped)\n"
    assert explained(crash + report(gcc="8.5.0")).cause == "compiler-too-old"
    assert explained(crash + report()).cause == "unknown"


def test_the_command_prints_text_from_a_file(tmp_path):
    (tmp_path / "log").write_text(TRACEBACK)
    result = CliRunner().invoke(main, ["explain", str(tmp_path / "log")])
    assert result.exit_code == 0
    assert "torch 2.0 dropped torch._six" in result.stdout


@pytest.mark.parametrize(("log", "cause"), [(TRACEBACK, "torch-api-removed"), ("", "unknown")])
def test_the_command_prints_json_from_stdin(log, cause):
    result = CliRunner().invoke(main, ["explain", "--json", "-"], input=log)
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["cause"]) == (0, cause)
    assert {"evidence", "advice"} <= set(printed)


@pytest.mark.parametrize("name", ["absent.log", "."])
def test_an_unreadable_file_is_bad_input(tmp_path, name):
    result = CliRunner().invoke(main, ["explain", str(tmp_path / name)])
    assert result.exit_code == 2
    assert "cannot read" in result.stderr
