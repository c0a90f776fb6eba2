"""Removing what torchmatrix made."""

import shutil

from orchestrator.core.errors import InputError
from orchestrator.execute.active_runs import ActiveRuns
from orchestrator.results.cache import cache_folder
from orchestrator.runners import docker_cleanup
from orchestrator.runners.engine import Engine


def require_no_active_runs() -> None:
    if ActiveRuns(cache_folder()).alive():
        raise InputError(f"a run is using {cache_folder()}; clean when it has ended")


def clean_cache() -> int:
    folders = [path for path in cache_folder().glob("*") if path.is_dir()]
    for folder in folders:
        try:
            shutil.rmtree(folder)
        except OSError as error:
            raise InputError(
                f"cannot remove {folder}: {error.strerror or error}. Clean as the user who owns it."
            ) from None
    return len(folders)


def clean_engine() -> dict[str, int]:
    engine, runs = Engine(), ActiveRuns(cache_folder())
    return {
        "containers": docker_cleanup.remove_containers(engine, runs.abandoned),
        "images": docker_cleanup.remove_images(engine),
        "volumes": docker_cleanup.remove_volumes(engine),
    }
