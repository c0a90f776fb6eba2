"""What a failure says of a file that the job was not given. The logs are the tools' own words."""

import pytest

from orchestrator.execute.events import Events
from tests.targets.sources import commit, write

FILES = {
    ".gitignore": "*.def\ndata/\n",
    "op/table.def": "",
    "op/data/weights.bin": "",
    "op/kernels.so": "",
    "common/k.h": "",
    "helper.py": "",
    "golden/want.txt": "",
    "tools/yaml.py": "",
    "env/pyvenv.cfg": "",
    "env/lib/scipy/__init__.py": "",
}


def failing(runner, project, stage, text, **target):
    def answer(task, record, output):
        if task.request["action"] == "build" and stage == "build":
            output(text.encode())
            record["failure"] = {"stage": "build", "summary": "the build exited with 1"}
        elif task.request["action"] == "test":
            record["checks"] = {"cpu": {"train": {"status": "fail", "output": text}}}

    runner.answer = answer
    project.write_matrix({"tiny": {"path": "op", "smoke": "smoke.py", **target}})
    (result,) = runner.run_matrix(project)
    return result


@pytest.mark.parametrize(
    ("stage", "text", "advice"),
    [
        ("build", "k.c:1:10: fatal error: table.def: No such file or directory", "git ignores it"),
        ("build", "make: *** No rule to make target 'table.def', needed by 'k.o'.", "table.def"),
        ("build", "[Errno 2] No such file or directory: 'data/weights.bin'", "all of data"),
        (
            "build",
            "k.c:1:10: fatal error: ../common/k.h: No such file",
            "`path: .` and `subdir: op`",
        ),
        (
            "build",
            "k.c:1:10: fatal error: k.h: No such file or directory",
            "common/k.h lies outside",
        ),
        ("build", "[Errno 2] No such file or directory: '/job/common/k.h'", "common/k.h lies"),
        ("smoke", "OSError: /job/site/kernels.so: cannot open shared object file", "compiled code"),
        ("smoke", "ModuleNotFoundError: No module named 'helper'", "helper.py is not among"),
        ("smoke", "[Errno 2] No such file or directory: 'golden/want.txt'", "List it in `files`"),
    ],
)
def test_the_advice_names_what_the_job_was_not_given(runner, project, stage, text, advice):
    commit(project.folder, FILES)
    result = failing(runner, project, stage, text)
    assert result.verdict == "fail" and advice in result.advice
    assert "requirements" not in result.advice


@pytest.mark.parametrize(
    ("stage", "text"),
    [
        ("smoke", "ModuleNotFoundError: No module named 'scipy'"),
        ("smoke", "ModuleNotFoundError: No module named 'yaml'"),
        ("build", "module.cpp:1:10: fatal error: boost/any.hpp: No such file or directory"),
        ("build", "warning: no such file table.def\nmodule.cpp:3:1: error: expected ';'"),
    ],
)
def test_other_failures_keep_their_own_advice(runner, project, stage, text):
    commit(project.folder, FILES)
    advice = failing(runner, project, stage, text).advice or ""
    assert not any(word in advice for word in ("left out", "lies outside", "not among"))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("g++ -Ideps/glm op.cpp\nop.cpp:1:10: fatal error: glm/glm.hpp: No such file", "error"),
        ("g++ -Ideps/glm op.cpp\nop.cpp:3:1: error: expected ';'", "fail"),
    ],
)
def test_an_empty_submodule_is_named_before_building(runner, project, monkeypatch, text, verdict):
    modules = '[submodule "a"]\r\n\tpath = op/deps/glm\r\n[submodule "b"]\r\n\tpath = op/full\r\n'
    commit(project.folder, {".gitmodules": modules})
    write(project.folder, {"op/deps/glm/.gitkeep": "", "op/full/a.h": ""})
    warnings = []
    monkeypatch.setattr(Events, "warn", lambda _, text: warnings.append((len(runner.tasks), text)))
    result = failing(runner, project, "build", text)
    ((tasks_before, warning),) = warnings
    assert tasks_before == 0 and "empty: deps/glm; run `git submodule update" in warning
    assert result.verdict == verdict
    assert (result.cause == "source-unavailable") == (verdict == "error")


def test_a_build_with_no_compiled_code_is_told_of_a_committed_binary(runner, project):
    commit(project.folder, FILES)
    failure = {"stage": "build", "summary": "no compiled code", "cause": "extension-not-built"}
    runner.answer = lambda task, record, output: record.update(failure=failure)
    (result,) = runner.run_matrix(project)
    assert "The copy leaves out kernels.so" in result.advice
