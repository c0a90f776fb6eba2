import pytest
import yaml

from orchestrator.config import syntax
from tests.config.reading import problem, problems, read


@pytest.fixture(autouse=True, params=["installed", "pure Python"])
def parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(syntax, "TEXT_LOADER", yaml.BaseLoader)


def test_merge_keys_give_way_to_written_and_earlier_ones(tmp_path):
    text = """
        x-one: &one {gcc: 9, cuda: cpu}
        x-two: &two {gcc: 10, python: &py [3.10], torch: 2.1}
        matrix:
          torch: 2.4
          <<: [*one, *two]
          include: {python: *py}
        """
    matrix = read(tmp_path, text)
    assert matrix.axes == read(tmp_path, "matrix: {torch: 2.4, gcc: 9, cuda: cpu, py: 3.10}").axes
    assert matrix.include[0].python == ("3.10",)


@pytest.mark.parametrize(
    "text",
    [
        "---\nmatrix: {python: 3.10}\n...\n",
        "%YAML 1.1\n---\nmatrix: {python: 3.10}\n---\n",
        '{"matrix": {"python": [3.10]}}',
        "matrix:\n  python: !!str 3.10",
        "matrix:\n  python: !!float 3.10",
        "matrix:\n  python: |\n    3.10\n",
        "matrix:\xa0\n\xa0\xa0python:\n  -\xa03.10",
        "matrix:\n\t\n\t# a note\n  python: 3.10",
        "matrix:\n  python: 3.10\n  exclude:\ntargets:\nhost:\n\x1a",
    ],
)
def test_other_ways_to_write_the_same(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, "matrix: {python: '3.10'}")


def test_a_tab_inside_a_command_is_kept(tmp_path):
    text = "targets:\n  a:\n    path: ops\n    build: |\n      one\n      \ttwo\n"
    assert read(tmp_path, text).targets[0].build == "one\n\ttwo\n"
    assert read(tmp_path, f"\t# a note\n{text}").targets[0].build == "one\n\ttwo\n"


def test_every_tab_is_named(tmp_path):
    found = problems(tmp_path, "matrix:\n\ttorch: 2.4\n\tinclude:\n\t\t- {gcc: 9}\n")
    assert [line.partition(" in ")[0] for line in found] == ["2: a tab", "3: a tab", "4: a tab"]


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("", 1, "torchmatrix init"),
        ("# only a note\n---\n", 1, "the file is empty"),
        ("```yaml\nversion: 1\n```", 1, "Markdown fence"),
        ("- torch", 1, "found a list"),
        ("matrix:\n  torch: >=2.4", 2, "put the range in quotes"),
        ("matrix:\n  torch: [2.1, >=2.4]", 2, "put the range in quotes"),
        ("matrix:\n  gcc: >9\n", 2, "quotes around a range"),
        ("matrix:\n  torch: [2.4\n  gcc: 9", 3, "on line 2"),
        ("matrix:\n  torch: 2.4\n gcc: 9", 3, "check the indentation"),
        ("matrix: {torch:2.4}", 1, "a space after the colon"),
        ("matrix:\n  torch:2.4", 1, "a space after the colon"),
        ("sources: {torch: https://a.example/{variant}}", 1, "holds { in quotes"),
        ("version: 1\n<<<<<<< ours\nmatrix: {}", 3, "merge conflict"),
        ("version: 1\n---\nversion: 1", 3, "a second YAML document"),
        ("version: 1\n# \x1b[0m", 2, "control character U+001B"),
        ("x-a: &base {}\nmatrix: *bsae", 2, "did you mean 'base'?"),
        ("matrix: &self {include: *self}", 1, "no anchor 'self' ends above"),
        ("matrix: {<<: 3}", 1, "merges mappings only"),
        ("{[a]: b}", 1, "a key must be a word"),
        ("x-a: !!python/object/apply:os.getpid []", 1, "as a tag"),
        ('x-a: "\\U99999999"', 1, "not valid YAML"),
    ],
)
def test_bad_yaml_gets_a_line_and_a_fix(tmp_path, text, line, fix):
    found = problem(tmp_path, text)
    assert found.startswith(f"{line}: ")
    assert fix in found
