"""A target's smoke step, as the probe is given it."""

import os
from pathlib import Path

from orchestrator.config.model import SmokeCommand, SmokeFile, SmokeTests, Target
from orchestrator.targets.fetch import smoke_paths


def describe(target: Target) -> dict[str, object] | None:
    smoke = target.smoke
    if smoke is None:
        return None
    if isinstance(smoke, SmokeFile):
        return {"file": smoke.file.name}
    if isinstance(smoke, SmokeCommand):
        return {"command": smoke.command}
    return {"pytest": list(smoke.tests)}


def files(target: Target, matrix_folder: Path) -> dict[str, Path]:
    """A command finds its files as they lie beside matrix.yaml; a smoke file, as beside itself."""
    smoke = target.smoke
    if isinstance(smoke, SmokeTests):  # the probe also drops each `../` of a test's path
        return {
            "smoke/" + os.path.relpath(path, matrix_folder).replace("../", ""): path
            for path in smoke.files
        }
    root = smoke.file.parent if isinstance(smoke, SmokeFile) else matrix_folder
    return {
        f"smoke/{path.relative_to(root) if path.is_relative_to(root) else path.name}": path
        for path in smoke_paths(target)
    }
