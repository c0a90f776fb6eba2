"""Looking inside a user's image: finding its Python as its user would, and reading its versions."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from orchestrator.config.model import Matrix
from orchestrator.core.cell import Cell
from orchestrator.core.errors import RunFault
from orchestrator.core.image import ImageContents
from orchestrator.digests import digest
from orchestrator.execute.events import announced
from orchestrator.execute.job import PROBE, probe_version
from orchestrator.execute.job_executor import JobExecutor
from orchestrator.execute.probing import StageFault, as_stage_fault
from orchestrator.facts.load import load_facts
from orchestrator.plan.image_cells import with_contents
from orchestrator.redact import redact
from orchestrator.results.records import Failure, Record, parse_record
from orchestrator.retry import retry_on_network_error
from orchestrator.runners.model import Image, ImageStore, ProbeTask

Variables = dict[str, str]

ACTIVATION_TIMEOUT = 60  # an ENTRYPOINT may start a server, and never run its arguments
_FIND = ProbeTask({}, {"torchmatrix_probe": PROBE}, 900)
_ON_PATH = ("python", "python3", *(f"python3.{minor}" for minor in range(20, 4, -1)))
_SHELLS = (("bash", "-ic"), ("bash", "-lic"), ("sh", "-lc"))
_USUAL_PLACES = tuple(
    f"{parent}/{environment}/bin/python"
    for parent in (".", "~", "/opt", "/usr/local", "")
    for environment in (".venv", "*", "*/.venv", "*/envs/*", ".conda/envs/*")
)
# Variables reach Dockerfiles, which are published. So only paths and build settings are kept.
_SETTING = re.compile(
    r"\w*(PATH|FLAGS|_HOME|_ROOT|_DIR|_PREFIX|_ENV|_ARCH_LIST|_NUM_THREADS|_THREADING_LAYER)"
    r"|CC|CXX|CPP|FC|AR|AS|LD|LDSHARED|LD_PRELOAD|CUDACXX|CUDAHOSTCXX|CMAKE_\w+|PYTHON\w+|PYENV_\w+"
    r"|LANG|LC_\w+|_CONDA_PYTHON_SYSCONFIGDATA_NAME"
)
_SECRET = re.compile(r"TOKEN|SECRET|PASSW|CREDENTIAL|KEY|AUTH")


class ImageReader:
    """Gives image cells their versions. An image is looked into once, and known by its id."""

    def __init__(self, matrix: Matrix, stages: JobExecutor) -> None:
        self._store = stages.runner if isinstance(stages.runner, ImageStore) else None
        self._matrix, self._events = matrix, stages.events
        self._cache, self._force = stages.cache, stages.force
        self._found: dict[str, tuple[Image, Record]] = {}
        self._faults: dict[str, StageFault] = {}

    def read(self, cell: Cell, pull: bool = True) -> Cell:
        """Any other cell comes back as it is, and so does an image that cannot be had."""
        name = cell.image
        if not name or cell.contents or name in self._faults:
            return cell
        try:
            if name not in self._found:
                self._fetch(name, pull)
        except (RunFault, OSError) as error:
            self._faults[name] = as_stage_fault(error, "environment")
        if name not in self._found:
            return cell
        image, record = self._found[name]
        contents = _contents(image, record)
        return with_contents(cell, contents, record.observed, self._matrix, load_facts())

    def require_usable(self, cell: Cell) -> None:
        """Raises StageFault for an image that could not be read, or that has no working torch."""
        if cell.image in self._faults:
            raise self._faults[cell.image]
        if cell.contents and (problem := cell.contents.problem):
            log = self._found[str(cell.image)][1].log
            raise StageFault("environment-broken", problem, "environment", log)

    def _fetch(self, name: str, pull: bool) -> None:
        if not (store := self._store):
            return
        image = store.find_image(name)
        if pull and not image:
            with announced(self._events, name, "pulling"):
                retry_on_network_error(lambda: store.pull(name), self._events.warn)
            image = store.find_image(name)
        if not image:
            return
        key = digest("image", image.id, probe_version())
        if self._force or not (record := self._cache.get(key)):
            with announced(self._events, name, "reading"):
                record = _look_inside(store, image)
            if not record.failure:
                self._cache.put(key, record)
        self._found[name] = image, record


def _look_inside(store: ImageStore, image: Image) -> Record:
    if image.platform != "linux/amd64":
        return _unusable(f"the image is for {image.platform}, and cells are linux/amd64")
    tried, log = list[Record](), ""
    for env, pythons in _places(store, image):
        command = ["env", *map("=".join, env.items()), "sh"]
        command += ["/job/torchmatrix_probe/find_python.sh", *pythons]
        output = store.run_as_its_user(image, command, _FIND)
        log += re.sub(r"(?m)^== found .*\n", "", output)
        tried += (parse_record(json.loads(x)) for x in re.findall(r"(?m)^== found (.*)", output))
        if tried and tried[-1].observed.get("torch"):
            more = {"env": env, "activated": pythons != _USUAL_PLACES}
            return replace(tried[-1], observed={**tried[-1].observed, **more})
    for each in tried:
        if each.failure:
            last = each.failure.output.strip().rpartition("\n")[2]
            problem = f"torch does not import in the image's {each.observed['executable']}: {last}"
            return _unusable(problem, log + each.failure.output)
    if found := dict.fromkeys(each.observed["executable"] for each in tried):
        return _unusable(f"the image has no torch: it is not in {' or '.join(found)}", log)
    return _unusable("the image has no Python, on its PATH or in the usual places", log)


def _unusable(problem: str, log: str = "") -> Record:
    return Record(failure=Failure("environment", redact(problem)), log=redact(log))


def _places(store: ImageStore, image: Image) -> Iterator[tuple[Variables, Sequence[str]]]:
    """The environments that its user may work in, likeliest first, with the Pythons to try."""
    program = image.entrypoint[0] if image.entrypoint else ""
    is_python = PurePosixPath(program).name.startswith("python")
    if is_python:  # the rest of it is the user's application, which is not ours to start
        yield {}, (program,)
    entrypoint = [] if is_python or not program else [image.entrypoint]
    seen: list[Variables] = []
    for launcher in (*entrypoint, (), *filter(None, [image.shell]), *_SHELLS):
        env = _activated(store, image, launcher) if launcher else {}
        if env not in seen:
            seen.append(env)
            yield env, _ON_PATH
    yield seen[0], _USUAL_PLACES


def _activated(store: ImageStore, image: Image, launcher: Sequence[str]) -> Variables:
    """The variables that this launcher changes for a command. None, if it does not run one."""
    task = ProbeTask({}, timeout=ACTIVATION_TIMEOUT)
    try:
        output = store.run_as_its_user(image, [*launcher, "env"], task)
    except RunFault as fault:
        if fault.cause != "timeout":
            raise
        return {}
    env = dict(re.findall(r"(?m)^([A-Za-z_]\w*)=([^\x00-\x1f]*)$", output))
    if "PATH" in env:  # /etc/profile starts it afresh, and drops the toolkit
        folders = f"{env['PATH']}:{image.env.get('PATH', '')}".split(":")
        env["PATH"] = ":".join(dict.fromkeys(filter(None, folders)))
    return {
        name: value
        for name, value in env.items()
        if _SETTING.fullmatch(name) and not _SECRET.search(name)
        if value != image.env.get(name) and value == redact(value)
    }


def _contents(image: Image, record: Record) -> ImageContents:
    if record.failure:
        return ImageContents(image.id, image.digest, record.failure.summary)
    seen = record.observed
    env: Mapping[str, str] = seen["env"]
    if seen["user_base"]:  # a job has another home
        env = {**env, "PYTHONUSERBASE": seen["user_base"]}
    needs_nvcc = bool(seen["torch_cuda"])
    has = {"compiler": seen["gcc"], "nvcc": seen["cuda"] or not needs_nvcc, "ninja": seen["ninja"]}
    return ImageContents(
        image.id,
        image.digest,
        lacks=tuple(name for name, found in has.items() if not found),
        python=seen["executable"],
        on_path=seen["on_path"],
        env=tuple(sorted(env.items())),
        closed=tuple(seen["closed"]),
        user=image.user,
        visible_gpus=image.env.get("NVIDIA_VISIBLE_DEVICES"),
        packages=record.packages,
    )
