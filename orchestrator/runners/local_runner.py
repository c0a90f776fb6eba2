"""Installs the same layers into prefixes in the cache: no engine, no root, and no isolation."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from orchestrator.core.errors import InputError
from orchestrator.digests import digest
from orchestrator.files import write_atomically, write_if_changed
from orchestrator.recipe.model import IMAGE_FOLDERS, Folders, Layer, Recipe
from orchestrator.recipe.network import with_logins
from orchestrator.runners.model import INSTALL_TIMEOUT, InstallFailed, Machine, Output, ProbeTask
from orchestrator.runners.processes import ProcessRunner, run_process

_DONE = "installed"
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
# The rest of the host's environment stays out, as it does of a container.
_INHERITED = ("TERM", "TMPDIR", "USER", "LOGNAME")


class LocalRunner(ProcessRunner):
    """Keeps each layer in a folder of the cache, and runs jobs as processes."""

    name = store = "local"

    def __init__(self, cache: Path, scratch: Path, secrets: Mapping[str, str]) -> None:
        if not re.fullmatch(r"[\w./@+-]+", str(cache), re.ASCII):
            raise InputError(
                f"compilers cannot be installed under {cache}: set TORCHMATRIX_CACHE to a path"
                " without spaces or special characters"
            )
        super().__init__("python", scratch)
        self._cache, self._secrets = cache, secrets

    def machine(self) -> Machine:
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise InputError("cells are Linux x86-64, and this host is not: use an engine that is")
        return super().machine()

    def refuses(self, recipe: Recipe) -> str | None:
        layers = recipe.top.in_build_order()
        if any(layer.name == "cell" and layer.image for layer in layers):
            return (
                "this cell is an image, which the local runner cannot start: use `--runner docker`"
            )
        if any(layer.name == "apt" for layer in layers):
            return "`apt` packages need root, which the local runner does not use"
        if any(layer.needs_image for layer in layers):
            if any(layer.needs_image and layer.name == "cell" for layer in layers):
                return "a gcc before 7 comes from an image: use `--runner docker`"
            return (
                "this cell's toolkit comes from an image, which the local runner cannot use:"
                " set `sources.cuda: runfile`, or use `--runner docker`"
            )
        return None

    def origin(self, recipe: Recipe) -> str:
        return digest(self.name, platform.libc_ver())

    def digest_of(self, image: str) -> str | None:
        return None

    def locate(self, layer: Layer, recipe: Recipe) -> str:
        needs = [self.locate(need, recipe) for need in layer.needs]
        index = recipe.context.get("pip-index", b"").hex()
        return f"{layer.name}-{digest(layer.commands, needs, index)[:16]}"

    def has(self, name: str) -> bool:
        return (self._cache / "prefixes" / name / _DONE).exists()

    def install(self, layer: Layer, recipe: Recipe, output: Output) -> int:
        home = self._home(layer, recipe)
        self.remove(home.name)
        home.mkdir(parents=True)
        context = self._folders(layer, recipe)["torchmatrix"]
        for name, content in recipe.context.items():
            write_if_changed(Path(context, name), content)
        env = self._environ(layer, recipe) | with_logins(self._secrets, " ".join(layer.commands))
        env["TORCHMATRIX_SCRIPTS"] = context
        env["TORCHMATRIX_DOWNLOADS"] = str(self._cache / "downloads")
        if layer.name == "tools":
            env["PATH"] = f"{Path(sys.executable).parent}:{_SYSTEM_PATH}"
            env["PYTHONPATH"] = os.pathsep.join(sys.path)
        if layer.name == "requirements":
            env["PIP_USER"] = "1"
        script = " && ".join([f". {context}/online.sh", *self._placed(layer, recipe).commands])
        argv = ["/bin/sh", "-c", script.replace("\n", " ")]
        if status := run_process(argv, home, env, output, self._cancellation, INSTALL_TIMEOUT):
            raise InstallFailed(f"the step exited with {status}")
        write_atomically(home / _DONE, "")
        return sum(path.lstat().st_size for path in home.rglob("*"))

    def remove(self, name: str) -> bool:
        home = self._cache / "prefixes" / name
        (home / _DONE).unlink(missing_ok=True)
        shutil.rmtree(home, ignore_errors=True)
        return True

    def free_space(self) -> int | None:
        return shutil.disk_usage(self._cache).free

    def environ(self, recipe: Recipe, task: ProbeTask) -> dict[str, str]:
        env = self._environ(recipe.top, recipe)
        if task.compiler_cache:
            env["CCACHE_DIR"] = str(self._cache / "ccache" / task.compiler_cache)
        if task.network:
            env |= {name: value for name, value in self._secrets.items() if name != "FTP_PROXY"}
        return env

    def _environ(self, top: Layer, recipe: Recipe) -> dict[str, str]:
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        for layer in self._placed(top, recipe).in_build_order():
            # Leave out the end that an image inherits from its base, such as ${PATH}.
            env |= {name: value.partition("${")[0] for name, value in layer.env}
        # Other packages go beside the cell's Python, which many cells share, not into it.
        env["PYTHONUSERBASE"] = str(self._home(top, recipe))
        env["PATH"] = f"{env['PYTHONUSERBASE']}/bin:{env.get('PATH', '')}{_SYSTEM_PATH}"
        env["TMPDIR"] = str(self._scratch) if top is not recipe.top else env.get("TMPDIR", "/tmp")
        return env

    def _home(self, layer: Layer, recipe: Recipe) -> Path:
        return self._cache / "prefixes" / self.locate(layer, recipe)

    def _folders(self, top: Layer, recipe: Recipe) -> Folders:
        """Where the parts of `top` are. One that it lacks must not be looked for in /opt."""
        folders = dict.fromkeys(IMAGE_FOLDERS, "/nonexistent")
        for layer in top.in_build_order():
            for name in (Path(folder).name for folder in layer.folders):
                folders[name] = str(self._home(layer, recipe) / name)
        return folders | {"torchmatrix": str(self._scratch / "context")}

    def _placed(self, layer: Layer, recipe: Recipe) -> Layer:
        """The same layer, with our folders in its commands and variables."""
        top = recipe.top_in(self._folders(layer, recipe)) if recipe.top_in else layer
        return next(each for each in top.in_build_order() if each.name == layer.name)
