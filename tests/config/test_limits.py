import pytest

from orchestrator.config import model
from orchestrator.config.load import load_matrix
from orchestrator.core.errors import InputError
from tests.config.reading import problem, problems, read


def square(torches, gccs):
    return f"matrix:\n  torch: {list(range(torches))}\n  gcc: {list(range(gccs))}\n"


def test_file_size(tmp_path):
    file = tmp_path / "matrix.yaml"
    file.write_text("version: 1\n#".ljust(model.MAX_FILE_BYTES))
    assert load_matrix(file).targets == ()
    with file.open("ab") as growing:
        growing.truncate(10**10)
    with pytest.raises(InputError, match="over the limit of 1,048,576 bytes"):
        load_matrix(file)


def test_nesting(tmp_path):
    read(tmp_path, "x-a: " + "[" * 31 + "]" * 31)
    assert "nested more than 32 deep" in problem(tmp_path, "x-a: " + "[" * 100_000)


@pytest.mark.parametrize("twice", ["[*a{0}, *a{0}]", "{{<<: [*a{0}, *a{0}]}}"])
def test_aliases_that_double(tmp_path, twice):
    lines = [f"x-{n + 1}: &a{n + 1} {twice.format(n)}" for n in range(60)]
    assert "aliases expanded" in problem(tmp_path, "\n".join(["x-0: &a0 {k: v}", *lines]))


def test_aliases_of_a_long_text(tmp_path):
    text = f"x-a: &a {'a' * 100_000}\nx-b: [{'*a, ' * 50}]"
    assert "aliases expanded" in problem(tmp_path, text)


def test_cells(tmp_path):
    assert len(read(tmp_path, square(1000, 100)).axes.torch) == 1000
    found = problem(tmp_path, square(1000, 100) + "  include: {gcc: 9}")
    assert "100,001 cells are over the limit of 100,000" in found


def test_problems(tmp_path):
    text = "".join(f"key{n}: 1\n" for n in range(1000))
    assert len(problems(tmp_path, text)) == model.MAX_PROBLEMS
