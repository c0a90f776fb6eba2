"""The `sources` section, and the source of one target."""

from functools import partial
from pathlib import Path

from orchestrator.config import forms, keys, urls
from orchestrator.config.entry import Entry
from orchestrator.config.model import GitSource, PathSource, PypiSource, Source, Sources
from orchestrator.config.paths import Paths
from orchestrator.config.problems import quoted
from orchestrator.config.requirements import source_distribution

KINDS = ("path", "git", "pypi")


def read_sources(entry: Entry, paths: Paths) -> Sources:
    section = entry.section(keys.SOURCES)
    return Sources(
        torch=section["torch"].value(urls.torch_index) or Sources.torch,
        cuda=section["cuda"].value(forms.one_of("source", keys.TOOLKIT_SOURCES)),
        base_image=section["base_image"].value(forms.image),
        runfile=section["runfile"].value(urls.runfile),
        tools_image=section["tools_image"].value(forms.image),
        pip_index=section["pip_index"].value(urls.pip_index),
        conda_channel=section["conda_channel"].value(urls.conda_channel) or Sources.conda_channel,
        ca_bundle=section["ca_bundle"].value(paths.file),
    )


def read_source(target: dict[str, Entry], paths: Paths) -> Source | None:
    _check_kinds(target)
    ref = target["ref"].value(forms.ref)
    subdir = target["subdir"].value(forms.subdir) or ""
    path = target["path"].value(paths.folder)
    url = target["git"].value(partial(urls.git, paths=paths))
    requirement = target["pypi"].value(source_distribution)
    if path:
        if subdir:
            target["subdir"].value(partial(_check_inside, path))
        return PathSource(path, subdir)
    if url:
        return GitSource(url, ref, subdir)
    return PypiSource(requirement, subdir) if requirement else None


def _check_kinds(target: dict[str, Entry]) -> None:
    given = [kind for kind in KINDS if target[kind].given]
    for kind in given[1:]:
        target[kind].complain(f"`{given[0]}` is given too, and a target has one source; keep one")
    has_refs = "git" in given or (target["preset"].given and not given)
    if target["ref"].given and not has_refs:
        target["ref"].complain("only `git`, or a preset's own source, has refs; remove it")
    if target["subdir"].given and not given:
        target["subdir"].complain("has no source to lie in; add `path`, `git` or `pypi`")


def _check_inside(source: Path, subdir: str) -> None:
    if not Paths(source).folder(subdir).resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{quoted(subdir)} is a link out of the source; give its end as `path`")
