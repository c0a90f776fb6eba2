"""Looking after this host. Docker's SDK is imported only on a call, since `check` may lack it."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from orchestrator.api.arguments import StrPath
from orchestrator.core.errors import InputError, RunFault
from orchestrator.execute.active_runs import ActiveRuns
from orchestrator.execute.events import SILENT, Events
from orchestrator.recipe.recipes import remove_images
from orchestrator.results.records import cache_folder

if TYPE_CHECKING:
    from orchestrator.execute.health import Ability


def doctor(*, pull: bool = False) -> "list[Ability]":
    """Say what this host can do, and what to do about the rest. `pull` may fetch an image."""
    from orchestrator.execute.health import examine

    return examine(pull)


def base(*, force: bool = False) -> str:
    """Build a base image from Debian's packages, unless it is there. Returns its name."""
    from orchestrator.runners.docker_images import BASE_IMAGE, make_base_image
    from orchestrator.runners.engine import Engine

    engine = Engine()
    if force or engine.image(BASE_IMAGE) is None:
        make_base_image(engine)
    return BASE_IMAGE


def clean(*, images: StrPath | None = None, events: Events = SILENT) -> dict[str, int]:
    """Remove our layers, containers and caches, and count them. Also our files in `images`."""
    require_no_active_runs()
    removed = {"cache_folders": clean_cache()}
    try:
        removed |= clean_engine()
    except RunFault as fault:
        events.warn(f"nothing was removed from an engine: {fault}")
    if images:
        remove_images(Path(images))
    return removed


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
    from orchestrator.runners import docker_cleanup
    from orchestrator.runners.engine import Engine

    engine, runs = Engine(), ActiveRuns(cache_folder())
    return {
        "containers": docker_cleanup.remove_containers(engine, runs.abandoned),
        "images": docker_cleanup.remove_images(engine),
        "volumes": docker_cleanup.remove_volumes(engine),
    }
