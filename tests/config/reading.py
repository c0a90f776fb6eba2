"""Reading a matrix from a test's text, in a folder that has the files a matrix usually names."""

from pathlib import Path
from textwrap import dedent

import pytest

from orchestrator.config.load import load_matrix_text
from orchestrator.core.errors import InputError

EVERY_KEY = Path(__file__).with_name("every_key.yaml").read_text(encoding="utf-8")
_FILES = ("smoke/roi.py", "uint8.patch", "train.py", "configs/a.yaml", "ca.crt", "ops/roi/setup.py")


def furnish(folder):
    for name in _FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def read(folder, text):
    return load_matrix_text(dedent(text).removeprefix("\n"), furnish(folder) / "matrix.yaml")


def problems(folder, text):
    """Each problem as `line: message`."""
    with pytest.raises(InputError) as refused:
        read(folder, text)
    prefix = f"{folder / 'matrix.yaml'}:"
    lines = str(refused.value).split("\n")
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]


def problem(folder, text):
    (only,) = problems(folder, text)
    return only
