"""The key under which release 0.1.0 saved a job's wheel. It was made of that release's recipe."""

import shlex
from collections.abc import Sequence
from functools import cache
from typing import Any

import jinja2

from orchestrator.config.model import Sources
from orchestrator.core.cell import Cell
from orchestrator.datafiles import read_data
from orchestrator.digests import digest
from orchestrator.execute.job import Job
from orchestrator.facts.load import load_facts
from orchestrator.recipe.overrides import torch_wheel
from orchestrator.redact import without_credentials
from orchestrator.versions import parts


def first_build_key(job: Job) -> str:
    keys: dict[str, str] = {}
    for each in (*job.needs, job):
        target, matrix = each.target, each.book.matrix
        listed = [line for one in (*each.needs, each) for line in one.target.requirements]
        keys[target.name] = digest(
            first_recipe_key(each.cell, matrix.sources, [*matrix.requirements, *listed], each.apt),
            [target.name, each.prepared.first_digest, each.prepared.subdir],
            [sorted(target.env), target.build, target.network],
            [target.modules, "cuda" in target.devices],
            each.cell.arch,
            [keys[need.target.name] for need in each.needs],
            _frozen()["probe"],
        )
    return keys[job.target.name]


def first_recipe_key(
    cell: Cell, sources: Sources, requirements: Sequence[str], apt: Sequence[str]
) -> str:
    release, python = load_facts().torch.get(cell.torch), parts(cell.python)
    wheel = torch_wheel(cell, sources, release)
    reached = [each for v, each in _frozen()["caps"].items() if parts(v) <= parts(cell.torch)]
    caps = reached[-1] if release else []
    tools = ["numpy", "setuptools", "wheel", "packaging"]
    if python < (3, 6):
        tools = [name for name in tools if not any(cap.startswith(name) for cap in caps)]
    dockerfile = _template().render(
        cell=cell,
        channel=without_credentials(sources.conda_channel),
        tools_image=cell.base_image if sources.base_image else "debian:bookworm-slim",
        libraries=cell.variant != "cpu" and parts(cell.torch) >= (1, 13),
        any_python="3.11" if release else cell.python,
        crypt=python < (3, 9),
        uv=python >= (3, 8),
        torch=wheel.requirement,
        pip_options=wheel.pip_options,
        uv_options=wheel.uv_options,
        build_requirements=[*tools, *caps],
        held=[wheel.pin, *caps],
        sysroot="2.17" if cell.toolkit == "image" and parts(cell.cuda) < (11,) else "2.28",
        apt=sorted(set(apt)),
        requirements=sorted(set(requirements)),
    )
    return digest(dockerfile, _frozen()["scripts"], without_credentials(sources.pip_index or ""))


@cache
def _frozen() -> Any:
    return read_data("execute", "first_release")


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters.update(quote=shlex.quote, words=shlex.join, run=_run)
    return environment.from_string(_frozen()["dockerfile"])


def _run(commands: str) -> str:
    """A command a line; an indented line continues the one above."""
    lines = map(str.rstrip, commands.splitlines())
    steps = (line if line.startswith(" ") else f"&& {line}" for line in lines)
    return " \\\n    ".join(["RUN . /opt/torchmatrix/online.sh", *steps]) + "\n"
