"""The package's own YAML files. Every scalar stays text, so that 3.10 is never 3.1."""

from pathlib import Path
from typing import Any

import yaml

TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_data(package: str, name: str) -> Any:
    """orchestrator/PACKAGE/data/NAME.yaml"""
    path = Path(__file__).parent / package / "data" / f"{name}.yaml"
    return yaml.load(path.read_bytes(), TEXT_LOADER)
