"""Runs every job in one image, built afresh from a pin and removed afterwards."""

import contextlib
from collections.abc import Mapping

from orchestrator.core.errors import RunFault
from orchestrator.recipe.model import Layer, Recipe
from orchestrator.recipe.network import with_logins
from orchestrator.runners.docker_images import build_image
from orchestrator.runners.docker_runner import REPOSITORY, DockerRunner
from orchestrator.runners.model import Output


class PinnedRunner(DockerRunner):
    def __init__(self, owner: str, secrets: Mapping[str, str], base_image: str | None) -> None:
        super().__init__(owner, secrets, base_image)
        self._tag = f"{REPOSITORY}:pin-{owner}"
        self._stages: list[str] = []

    def build(self, files: Mapping[str, bytes], output: Output) -> None:
        secrets = with_logins(self._secrets, files["Dockerfile"].decode())
        build_image(self._tag, files, secrets, output, self.cancellation, fresh=self._stages.append)

    def origin(self, recipe: Recipe) -> str:
        return self._tag

    def locate(self, layer: Layer, recipe: Recipe) -> str:
        return self._tag

    def close(self) -> None:
        with contextlib.suppress(RunFault):
            for image in (self._tag, *reversed(self._stages)):
                self.remove(image)
