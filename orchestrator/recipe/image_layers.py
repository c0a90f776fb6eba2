"""A user's image as layers: one that installs nothing, and then whatever a job adds."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from orchestrator.core.image import ImageContents
from orchestrator.recipe.dockerfile import commands
from orchestrator.recipe.layers import PIP_LOCK, CellLayers
from orchestrator.recipe.model import CONTEXT, Layer
from orchestrator.recipe.wheel import TorchWheel

_UNREAD = (
    "The image, unread. With it in the engine, `torchmatrix render` also activates its Python."
)


@dataclass(frozen=True)
class ImageLayers(CellLayers):
    """The layers of a cell that `matrix.image` names."""

    def top(self) -> Layer:
        found, locks = self.cell.contents, [PIP_LOCK] if self.locked else []
        return Layer(
            "cell",
            "The image, with its Python active for any user and command." if found else _UNREAD,
            image=self.cell.image,
            files=("online.sh", "ca-bundle.crt*", "pip-index*", *locks),
            env=_environment(found) if found else (),
            bootstrap=commands("image", found=found, bin=f"{CONTEXT}/bin") if found else (),
            needs_image=True,
            megabytes=1,
        )

    @property
    def _wheel(self) -> TorchWheel:
        found = self.cell.contents
        version = found and found.packages.get("pip:torch")
        pin = f"torch=={version}" if version else "torch"
        return TorchWheel(pin, pin)

    def _commands(self, step: str, specs: str = "", **values: object) -> tuple[str, ...]:
        # What holds torch in place is kept with our files, and not beside the image's Python.
        apart = replace(self, opt={**self.opt, "python": CONTEXT})
        with_pip = commands("image-pip", held=f"{CONTEXT}/constraints.txt")
        return (*with_pip, *CellLayers._commands(apart, step, specs, **values))


def _environment(found: ImageContents) -> tuple[tuple[str, str], ...]:
    env = {name: _literal(value) for name, value in found.env}
    if not found.on_path:
        beside = _literal(str(PurePosixPath(found.python).parent))
        # An environment's other programs, such as ninja, come with it. The system's stay in place.
        folders = [f"{CONTEXT}/bin", *([] if beside in ("/usr/bin", "/bin") else [beside])]
        env["PATH"] = ":".join([*folders, env.get("PATH", "${PATH}")])
    return tuple(env.items())


def _literal(value: str) -> str:
    return re.sub(r'[\\"$]', r"\\\g<0>", value)
