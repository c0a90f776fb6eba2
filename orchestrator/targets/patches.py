"""Applying patches to a snapshot, whichever way they were made."""

import codecs
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from orchestrator.core.decoding import wide_encoding_of
from orchestrator.core.errors import RunFault
from orchestrator.digests import sha256_of
from orchestrator.targets.faults import unavailable
from orchestrator.targets.gitcommand import git, require_git
from orchestrator.targets.listing import list_stored
from orchestrator.targets.model import Snapshot
from orchestrator.targets.store import Store, copy_listing

_FILE_HEADER = re.compile(r'^--- "?([^\t\r\n"]+).*\n\+\+\+ "?([^\t\r\n"]+)', re.MULTILINE)
_REJECTED = re.compile(r"patch failed: (.+?):(\d+)")
# No repository: inside one, `git apply` skips the files outside the current folder and exits 0.
_NO_REPOSITORY = {"GIT_DIR": os.devnull}


def apply_patches(store: Store, base: Snapshot, subdir: str, files: Sequence[Path]) -> Snapshot:
    if not files:
        return base
    require_git()
    key = f"applied {base.digest} {' '.join(map(sha256_of, files))} {subdir}"
    patched = store.recall(key)
    if patched is None:
        with store.scratch() as scratch:
            copy_listing(list_stored(base.tree), scratch / "tree", dated=True)
            for file in files:
                _apply(file, scratch / "tree", subdir)
            patched = store.add(list_stored(scratch / "tree"), dated=True, like=base.tree)
        store.remember(key, patched)
    return replace(patched, revision=base.revision, binaries=base.binaries)


def _apply(file: Path, tree: Path, subdir: str) -> None:
    patch = _read(file)
    # The second spelling is for a patch and a source that differ in their line endings.
    spellings = ((patch, ()), (patch.replace(b"\r\n", b"\n"), ("--ignore-whitespace",)))
    refusals = []
    for folder, strip in _placements(os.fsdecode(patch), tree, subdir):
        where = (f"-p{strip}", *([f"--directory={folder}"] if folder else []))
        for text, leniency in spellings:
            options = ("--unidiff-zero", "--whitespace=nowarn", *where, *leniency)
            try:
                git(tree, "apply", *options, env=_NO_REPOSITORY, stdin=text)
            except RunFault as fault:
                if fault.cause not in ("source-unavailable", "network"):  # not the patch's
                    raise
                refusals.append(str(fault))
            else:
                return
    raise unavailable(
        f"{file.name} does not apply: {_reason(refusals[1])}. "
        "Make it again for this source, or limit it with `when`"
    )


def _read(file: Path) -> bytes:
    patch = file.read_bytes()
    if encoding := wide_encoding_of(patch):  # as PowerShell's `>` writes it
        patch = patch.decode(encoding, "replace").encode()
    patch = patch.removeprefix(codecs.BOM_UTF8)
    return patch if patch.endswith(b"\n") else patch + b"\n"


def _placements(patch: str, tree: Path, subdir: str) -> list[tuple[str, int]]:
    """The folders and -p levels under which the patch's paths fit the tree best."""
    headers = _FILE_HEADER.findall(patch)
    names = [PurePosixPath(old if new == os.devnull else new) for old, new in headers]
    prefixed = all(name.parts[:1] in (("a",), ("b",)) for name in names)

    def fit(folder: str, strip: int) -> tuple[int, int]:
        paths = [tree.joinpath(folder, *name.parts[strip:]) for name in names]
        return sum(map(Path.is_file, paths)), sum(path.parent.is_dir() for path in paths)

    fits = {
        (folder, strip): fit(folder, strip)
        for strip in ((1,) if prefixed else (0, 1))
        for folder in (subdir, "")
    }
    return [placement for placement, found in fits.items() if found == max(fits.values())]


def _reason(refusal: str) -> str:
    if rejected := _REJECTED.search(refusal):
        return f"the hunk at line {rejected[2]} of {rejected[1]} was rejected"
    return refusal.removeprefix("error: ")
