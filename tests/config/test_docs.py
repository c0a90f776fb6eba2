"""The manual's examples are read by the real reader, and its reference names every key."""

import re
from pathlib import Path
from textwrap import dedent

import jsonschema
import pytest
import yaml

from orchestrator import redact
from orchestrator.config import keys, model
from orchestrator.config.load import load_matrix_text
from orchestrator.config.schema import matrix_schema

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs/matrix.md").read_text(encoding="utf-8")


def examples():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^ *```ya?ml\n(.*?)^ *```", text, re.DOTALL | re.MULTILINE):
            if re.search(r"^(matrix|targets):", dedent(block[1]), re.MULTILINE):
                line = text.count("\n", 0, block.start()) + 1
                yield pytest.param(dedent(block[1]), id=f"{page.name}:{line}")


def listed(value):
    return value if isinstance(value, list) else [value] if value else []


def named_paths(data):
    """The folders and the files that an example expects to find."""
    folders, files = [], listed((data.get("sources") or {}).get("ca_bundle"))
    for target in (data.get("targets") or {}).values():
        if "path" in target:
            folders.append(Path(target["path"], target.get("subdir", "")))
        folders += [url for url in listed(target.get("git")) if not re.search("[:$]", url)]
        for step in listed(target.get("patches")) + listed(target.get("smoke")):
            step = step if isinstance(step, dict) else {"file": step}
            files += [name for key in ("file", "files", "pytest") for name in listed(step.get(key))]
    return folders, files


def create(base, folders, files):
    def inside(name):
        path = (base / str(name).replace("~", "home", 1)).resolve()
        assert path.is_relative_to(base.parents[1]), f"{name}: write a relative path in examples"
        return path

    for folder in [*map(inside, folders), *(inside(file).parent for file in files)]:
        folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        inside(file).touch()


@pytest.mark.parametrize("text", list(examples()))
def test_an_example_is_valid(text, tmp_path, monkeypatch):
    base = tmp_path / "projects/example"
    base.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(base / "home"))
    monkeypatch.setattr(redact, "_secrets", ())
    for opening, name in re.findall(r"(: +[\"']?)?\$\{(\w+)\}", text):
        monkeypatch.setenv(name, "https://mirror.example" if opening else "placeholder")
    data = yaml.safe_load(text)
    create(base, *named_paths(data))
    load_matrix_text(text, base / "matrix.yaml")
    jsonschema.validate(data, matrix_schema())


def test_the_reference_names_every_key():
    sections = (keys.TOP, keys.MATRIX, keys.HOST, keys.SOURCES, keys.TARGET)
    sections += (keys.PATCH, keys.SMOKE, keys.EXPECT_FAIL)
    assert [key for table in sections for key in table if f"`{key}`" not in REFERENCE] == []


def test_the_reference_states_the_limits():
    stated = (model.MAX_FILE_BYTES, model.MAX_DEPTH, model.MAX_VALUES, model.MAX_CHARACTERS)
    for limit in (*stated, model.MAX_CELLS, model.MAX_PROBLEMS):
        assert f"| {limit:,}" in REFERENCE
