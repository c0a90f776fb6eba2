"""Looking after this host. Docker's SDK is imported only on a call, since `check` may lack it."""

from pathlib import Path
from typing import TYPE_CHECKING

from orchestrator.api.arguments import StrPath
from orchestrator.core.errors import RunFault
from orchestrator.execute.events import SILENT, Events
from orchestrator.recipe.images import remove_images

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
    from orchestrator.execute.cleaning import clean_cache, clean_engine, require_no_active_runs

    require_no_active_runs()
    removed = {"cache_folders": clean_cache()}
    try:
        removed |= clean_engine()
    except RunFault as fault:
        events.warn(f"nothing was removed from an engine: {fault}")
    if images:
        remove_images(Path(images))
    return removed
