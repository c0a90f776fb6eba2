"""The JSON Schema of matrix.yaml, for editors.

It accepts every file that the reader does. The reader refuses more: it also reads the versions,
the disk and the graph of `needs`.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from orchestrator.config import forms, keys
from orchestrator.config.model import MAX_TIMEOUT_SECONDS
from orchestrator.config.spelling import AXIS_NAMES
from orchestrator.config.targets import KINDS
from orchestrator.core.cause import CAUSES
from orchestrator.core.check import CHECKS
from orchestrator.core.verdict import STAGES

Schema = dict[str, Any]

# An editor's YAML parser makes numbers and booleans of what the reader keeps as text.
_TEXT: Schema = {"type": ["string", "number", "boolean"], "minLength": 1}
_VERSION: Schema = {"type": ["string", "number"], "minLength": 1}
_NOTHING: Schema = {"type": "null"}


def matrix_schema() -> Schema:
    start = r"^\s*([A-Za-z0-9]|-[rc]|--(requirement|constraint)[\s=])"
    requirements = _list({"type": ["string", "number"], "pattern": start})
    top = _section(
        keys.TOP,
        version={
            "enum": [keys.FORMAT_VERSION, f"{keys.FORMAT_VERSION}", f"{keys.FORMAT_VERSION}.0"]
        },
        matrix=_optional(_matrix()),
        arch=_list(_VERSION),
        host=_optional(_section(keys.HOST, driver=_word(forms.driver), gpu=_VERSION)),
        sources=_optional(_sources()),
        requirements=requirements,
        targets=_named(forms.target_name, _target(requirements)),
    )
    top["patternProperties"] = {f"^{keys.ANCHOR_PREFIX}": {"description": "Holds anchors."}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "matrix.yaml",
        **top,
        "$defs": {"versions": _list(_VERSION, may_be_empty=False)},
    }


def _matrix() -> Schema:
    return _with_axes(
        keys.MATRIX,
        image=_list(_word(forms.own_image), may_be_empty=False),
        exclude=_list(_with_axes(keys.AXES) | {"minProperties": 1}),
        include=_list(_with_axes(keys.AXES)),
    )


def _sources() -> Schema:
    return _section(
        keys.SOURCES,
        torch=_TEXT | {"examples": ["pytorch", "pypi"]},
        cuda=_choice(keys.TOOLKIT_SOURCES),
        base_image=_word(forms.image),
        tools_image=_word(forms.image),
    )


def _target(requirements: Schema) -> Schema:
    patch = _section(keys.PATCH, when=_optional(_with_axes(keys.AXES)))
    smoke = _section(keys.SMOKE, pytest=_list(_TEXT, may_be_empty=False), files=_list(_TEXT))
    seconds = {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_TIMEOUT_SECONDS}
    boolean = {"anyOf": [{"type": "boolean"}, _choice(forms.BOOLEANS)]}
    section = _section(
        keys.TARGET,
        preset=_choice(keys.PRESETS),
        ref=_word(forms.ref),
        modules=_list(_word(forms.module)),
        needs=_list(_word(forms.target_name)),
        env=_named(forms.env_name, {"type": ["string", "number", "boolean", "null"]}),
        patches=_list({"anyOf": [_TEXT, patch | {"required": ["file"]}]}),
        smoke={"anyOf": [_TEXT, smoke | {"oneOf": _each_required("file", "command", "pytest")}]},
        devices=_list(_choice((*keys.DEVICES, "gpu")), may_be_empty=False),
        require=_list(_choice(CHECKS)),
        expect_fail=_list(
            _with_axes(keys.EXPECT_FAIL, cause=_choice(sorted(CAUSES)), stage=_choice(STAGES))
        ),
        requirements=requirements,
        apt=_list(_word(forms.apt_package)),
        timeout={"anyOf": [seconds, {"type": "string", "pattern": f"^{forms.DURATION}$"}]},
        network=boolean,
        build_gpu=boolean,
        forward_only=boolean,
    )
    return section | {
        "anyOf": _each_required(*KINDS, "preset", "smoke"),
        "dependentSchemas": {
            kind: {"not": {"anyOf": _each_required(*(other for other in KINDS if other != kind))}}
            for kind in KINDS
        },
    }


def _section(described: Mapping[str, str], /, **shapes: Schema) -> Schema:
    """A key that is given no shape takes text."""
    shapes = dict.fromkeys(described, _TEXT) | shapes
    properties = {key: {"description": text, **shapes[key]} for key, text in described.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _with_axes(described: Mapping[str, str], /, **shapes: Schema) -> Schema:
    versions = {"$ref": "#/$defs/versions"}
    suffix = f"(?:[-_ ]?{_any_case(['version', 'versions'])})?"
    spellings = {f"^{_any_case(names)}{suffix}$": versions for names in AXIS_NAMES.values()}
    section = _section(described, **dict.fromkeys(keys.AXES, versions), **shapes)
    return section | {"patternProperties": spellings}


def _named(name: forms.Word, value: Schema) -> Schema:
    names = {"pattern": f"^{name.pattern}$"}
    return {"type": ["object", "null"], "propertyNames": names, "additionalProperties": value}


def _optional(section: Schema) -> Schema:
    return section | {"type": ["object", "null"]}


def _list(item: Schema, *, may_be_empty: bool = True) -> Schema:
    several = {"type": "array", "items": item}
    return {
        "anyOf": [item, several, _NOTHING] if may_be_empty else [item, several | {"minItems": 1}]
    }


def _word(word: forms.Word) -> Schema:
    return _TEXT | {"pattern": f"^{word.pattern}$"}


def _choice(choices: Collection[str]) -> Schema:
    return {"type": "string", "examples": list(choices), "pattern": f"^{_any_case(choices)}$"}


def _each_required(*names: str) -> list[Schema]:
    return [{"required": [name]} for name in names]


def _any_case(choices: Collection[str]) -> str:
    """JSON Schema's patterns take no flags."""
    either = "|".join(choices).replace("+", r"\+")
    return f"(?:{re.sub('[a-z]', lambda letter: f'[{letter[0]}{letter[0].upper()}]', either)})"
