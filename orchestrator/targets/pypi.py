"""PyPI sources: always the source distribution, unpacked without running any of it."""

from dataclasses import replace
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from orchestrator.archives import extract_tar, extract_zip
from orchestrator.config.model import Sources
from orchestrator.redact import without_credentials
from orchestrator.retry import retry_on_network_error
from orchestrator.targets.faults import unavailable
from orchestrator.targets.index import configured_index
from orchestrator.targets.listing import list_published
from orchestrator.targets.model import Snapshot
from orchestrator.targets.store import Store


def fetch_pypi(store: Store, requirement: str, sources: Sources) -> Snapshot:
    wanted = _parse(requirement)
    name, pin = canonicalize_name(wanted.name), _pin(wanted)
    url = configured_index(sources)
    key = f"pypi {without_credentials(url or '')} {name} "
    if pin and (known := store.recall(key + pin)):
        return known

    from orchestrator.targets.simple import Index  # slow to import, and a cached pin is common

    index = Index(url, sources.ca_bundle)
    sdist = retry_on_network_error(lambda: index.newest(wanted, allow_yanked=bool(pin)))
    file_key = f"{key}{sdist.filename} {sdist.hash}"
    snapshot = store.recall(file_key)
    if snapshot is None:
        with store.scratch() as scratch:
            retry_on_network_error(lambda: index.download(sdist, scratch / "sdist"))
            root = _unpack(scratch / "sdist", sdist.filename, scratch / "unpacked")
            snapshot = replace(store.add(list_published(root)), revision=f"{name}=={sdist.version}")
        store.remember(file_key, snapshot)
    for spelling in filter(None, {pin, str(sdist.version)}):
        store.remember(key + spelling, snapshot)
    return snapshot


def _parse(requirement: str) -> Requirement:
    try:
        wanted = Requirement(requirement)
    except InvalidRequirement:
        wanted = None
    if wanted is None or wanted.url:
        raise unavailable(
            f"`pypi` takes a name and a version, as in name==1.0, not {requirement!r}"
        )
    return wanted


def _pin(wanted: Requirement) -> str | None:
    exact = (clause.version for clause in wanted.specifier if clause.operator in ("==", "==="))
    pins = (version for version in exact if "*" not in version)
    return next((pin for pin in pins if wanted.specifier.contains(pin, prereleases=True)), None)


def _unpack(file: Path, filename: str, into: Path) -> Path:
    """The project's root: the one folder that a source distribution wraps it in, if it does."""
    if filename.lower().endswith(".zip"):
        extract_zip(file, into)
    else:
        with file.open("rb") as stream:
            extract_tar(stream, into)
    entries = [path for path in into.iterdir() if not path.name.startswith(("._", "__MACOSX"))]
    return entries[0] if len(entries) == 1 and entries[0].is_dir() else into
