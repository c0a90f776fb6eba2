"""Telling when a job failed for want of a file that the user has, and that its copy lacked."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from orchestrator.config.model import SmokeFile
from orchestrator.execute.job import Job
from orchestrator.targets.fetch import smoke_paths
from orchestrator.targets.leftovers import is_generated_folder
from orchestrator.targets.path import some_of

_MISSING = re.compile(
    r"no such file|not found|cannot (?:find|open)|can't (?:open|copy)|could not (?:find|open)"
    r"|does(?: not|n't) (?:exist|contain)|no rule to make|missing and no known rule",
    re.IGNORECASE,
)
_NO_MODULE = re.compile(r"No module named '?([\w.]+)")
_QUOTED = re.compile(r"""['"`]([^'"`]+)['"]""")
_WORD = re.compile(r"[\w./+-]*[./][\w./+-]*\w")
_JOB_FOLDER = re.compile(r"^/(?:.*?/)??(?:source|site|smoke)/|^(?:\.\.?/)+")
_LOOK_LIMIT = 20_000  # entries read in the user's project
_LINES = 20
_FIXES = {
    "ignored": "git ignores it. Add it with `git add --force`, or have `build` make it.",
    "leftover": "it looks like output of a build or a tool. Commit it, or have `build` make it.",
    "binary": "it is compiled code. Have `build` compile it.",
    "committed": "it is compiled code. Have `build` compile it, or commit it as lib*.so or *.a.",
    "link": "it is a link that leads out of the project. Put the files themselves there.",
}


def advise_on_omission(job: Job, stage: str | None, output: str) -> str | None:
    """What to do, if `output` misses a file that was not given to the job."""
    for name in _missing_names(output):
        if advice := _left_out(job, name) or _elsewhere(job, stage, name):
            return advice
    return None


def needed_submodules(job: Job, output: str) -> str | None:
    """The empty submodules that a build which misses a file names."""
    empty = job.prepared.omissions.empty_submodules
    missed = [f"/{name}/" for name in _missing_names(output)] if empty else []
    needed = [
        name
        for name in empty
        if (missed and re.search(rf"(-I *|/){re.escape(name)}\b", output))
        or any(f"/{PurePosixPath(name).name}/" in each for each in missed)
    ]
    return some_of(needed) or None


def advise_on_binaries(job: Job) -> str | None:
    """For a build that made no compiled code."""
    names = [name for name, why in job.prepared.omissions.left_out.items() if why == "committed"]
    return f"The copy leaves out {some_of(names)}: {_FIXES['committed']}" if names else None


def _missing_names(output: str) -> Iterator[str]:
    lines = [line for line in output.splitlines() if len(line) < 2000]
    for module in _NO_MODULE.findall("\n".join(lines))[-_LINES:]:
        yield from (module.replace(".", "/") + end for end in (".py", "/__init__.py"))
    for line in islice(filter(_MISSING.search, reversed(lines)), _LINES):
        if "warning" not in line.lower():
            for word in dict.fromkeys([*_QUOTED.findall(line), *reversed(_WORD.findall(line))]):
                yield _JOB_FOLDER.sub("", os.path.normpath(word))


def _left_out(job: Job, name: str) -> str | None:
    omissions, tree = job.prepared.omissions, job.prepared.tree
    if tree is None or name.startswith("/") or os.path.lexists(tree / job.prepared.subdir / name):
        return None
    for entry, why in omissions.left_out.items():
        place = PurePosixPath(entry)
        if f"/{entry}".endswith(f"/{name}"):
            return f"{entry} was left out of the copy of the source: {_FIXES[why]}"
        for whole in (name, f"{job.prepared.subdir}/{name}".lstrip("/"), f"{entry}/{name}"):
            within = omissions.folder and PurePosixPath(whole).is_relative_to(place)
            if within and os.path.lexists(f"{omissions.folder}/{whole}"):
                return f"{whole} was left out of the copy, with all of {entry}: {_FIXES[why]}"
    return None


def _elsewhere(job: Job, stage: str | None, name: str) -> str | None:
    """A file of the user's project that lies outside the source and the smoke step's files."""
    target, omissions = job.target, job.prepared.omissions
    project, source = omissions.project or job.book.folder, omissions.folder
    given = [path.resolve() for path in (source, *smoke_paths(target)) if path]
    # A path that climbed out of the copy begins with the job's own folder.
    tail = "/".join(PurePosixPath(name).parts[-2:]) if name.startswith("/") else name
    found = [path for path in _entries(project.resolve()) if str(path).endswith(f"/{tail}")]
    beside = target.smoke.file.parent if isinstance(target.smoke, SmokeFile) else job.book.folder
    if tail.endswith(".py"):  # one deep in the project is seldom the module that was meant
        homes = (beside, job.book.folder, project, *(source.parents if source else ()))
        found = [path for path in found if any(path == home.resolve() / tail for home in homes)]
    if stage == "smoke" and (beside / tail).resolve() in found:
        found = [(beside / tail).resolve()]
    if not found or any(path.is_relative_to(each) for path in found for each in given):
        return None
    path = found[0].parent if found[0].name == "__init__.py" else found[0]
    shown = os.path.relpath(path, job.book.folder)
    if stage == "smoke":
        return f"{shown} is not among the files that the smoke step is given. List it in `files`."
    if source is None:
        return None
    top = Path(os.path.commonpath([source, path]))
    subdir = os.path.relpath(source / job.prepared.subdir, top)
    return (
        f"{shown} lies outside the target's `path`, and only that is copied. Write"
        f" `path: {os.path.relpath(top, job.book.folder)}` and `subdir: {subdir}`."
    )


def _entries(project: Path) -> Iterator[Path]:
    """The nearest first."""
    waiting, seen = [project], 0
    for folder in waiting:
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (folder / name for name in sorted([*files, *folders]))
        if (seen := seen + len(folders) + len(files)) > _LOOK_LIMIT:
            return
        visible = (folder / name for name in sorted(folders) if not name.startswith("."))
        waiting += [each for each in visible if not is_generated_folder(each)]
