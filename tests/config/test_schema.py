import copy
import json

import jsonschema
import pytest
import yaml

from orchestrator.config.load import load_matrix_text
from orchestrator.config.schema import matrix_schema
from orchestrator.core.errors import InputError
from tests.config.reading import EVERY_KEY, furnish

VALIDATOR = jsonschema.Draft202012Validator(matrix_schema())


def reader_accepts(folder, text):
    try:
        load_matrix_text(text, folder / "matrix.yaml")
    except InputError:
        return False
    return True


def changed(data, change):
    """Copies of the data, each with `change` made at one place."""
    yield change(data)
    if isinstance(data, dict | list):
        for place, value in data.items() if isinstance(data, dict) else enumerate(data):
            for replacement in changed(value, change):
                copied = copy.copy(data)
                copied[place] = replacement
                yield copied


def test_the_schema_is_valid_json_schema():
    jsonschema.Draft202012Validator.check_schema(json.loads(json.dumps(matrix_schema())))


@pytest.mark.parametrize(
    "change",
    [
        lambda value: None,
        lambda value: [],
        lambda value: [value],
        lambda value: {},
        lambda value: value | {"no such key": 1} if isinstance(value, dict) else {"k": [value]},
        lambda value: value[0] if isinstance(value, list) else value,
    ],
    ids=["null", "empty list", "wrapped", "empty mapping", "unknown key", "unwrapped"],
)
def test_both_agree_on_shapes(tmp_path, change):
    furnish(tmp_path)
    data = yaml.safe_load(EVERY_KEY)
    del data["targets"]["roi"]["needs"]  # the schema cannot see whether a name is a target's
    targets = data.pop("targets")
    parts = [{key: value} for key, value in data.items()]
    for part in parts + [{"targets": {name: target}} for name, target in targets.items()]:
        for variant in changed(part, change):
            assert VALIDATOR.is_valid(variant) == reader_accepts(tmp_path, json.dumps(variant)), (
                variant
            )


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (EVERY_KEY, True),
        ("matrix: {PyTorch-Version: 2.4, G++: [9], exclude: {python_versions: 3.8}}", True),
        ("targets: {a: {preset: APEX, devices: GPU, network: 'Yes', timeout: 90}}", True),
        ("version: 2", False),
        ("sources: {cuda: apt}", False),
        ("sources: {cuda-version: conda}", False),
        ("requirements: [--pre]", False),
        ("targets: {../a: {path: ops}}", False),
        ("targets: {a: {path: ops, pypi: a}}", False),
        ("targets: {a: {preset: apex, ref: -x}}", False),
        ("targets: {a: {path: ops, timeout: soon}}", False),
        ("targets: {a: {path: ops, expect_fail: {cause: bad-luck}}}", False),
    ],
)
def test_both_agree_on_values(tmp_path, text, valid):
    assert reader_accepts(furnish(tmp_path), text) is valid
    assert VALIDATOR.is_valid(yaml.safe_load(text)) is valid
