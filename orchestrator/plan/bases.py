"""Where a cell's toolkit comes from, and the image that the cell starts on."""

from dataclasses import dataclass
from typing import Literal

from orchestrator.config.model import Sources
from orchestrator.facts.model import Toolkit
from orchestrator.plan.issues import PlanIssues, found
from orchestrator.plan.model import DEFAULT_BASE

_USE_RUNFILE = ("sources.cuda", "runfile")


@dataclass(frozen=True, slots=True)
class Base:
    """The image that a cell starts on, and where its toolkit comes from."""

    image: str  # empty when there is none to be had
    toolkit: Literal["conda", "image", "runfile"] | None = None
    findings: PlanIssues = ()
    is_users: bool = False  # the user's image for this CUDA, which may have any gcc


def choose_base(toolkit: Toolkit | None, sources: Sources, gcc_image: str | None = None) -> Base:
    """`gcc_image` has the cell's gcc, when conda-forge does not. It is taken where it can be."""
    given = sources.base_image or DEFAULT_BASE
    if toolkit is None:
        return Base(DEFAULT_BASE if "{cuda}" in given else given)
    image, for_this_cuda = given.replace("{cuda}", toolkit.version), "{cuda}" in given
    if sources.cuda == "conda" or (sources.cuda != "image" and toolkit.on_conda):
        return Base(image, "conda", () if toolkit.on_conda else _not_on_conda(toolkit))
    if sources.cuda == "image":
        return Base(image, "image", is_users=True) if sources.base_image else _nvidia_image(toolkit)
    wants_runfile = sources.cuda == "runfile" or sources.runfile
    if for_this_cuda:
        return Base(image, "runfile" if wants_runfile else "image", is_users=True)
    if gcc_image:
        return _instead_of_the_users(Base(gcc_image, "runfile"), toolkit, sources)
    if wants_runfile or toolkit.image is None:
        return Base(image, "runfile")
    return _instead_of_the_users(_nvidia_image(toolkit), toolkit, sources)


def _not_on_conda(toolkit: Toolkit) -> PlanIssues:
    return found("unavailable", f"conda-forge has no nvcc {toolkit.version}", _USE_RUNFILE)


def _nvidia_image(toolkit: Toolkit) -> Base:
    if toolkit.image:
        return Base(toolkit.image, "image")
    reason = f"No image of NVIDIA's is known for CUDA {toolkit.version}"
    setting = ("sources.cuda", "conda") if toolkit.on_conda else _USE_RUNFILE
    return Base("", "image", found("unavailable", reason, setting))


def _instead_of_the_users(base: Base, toolkit: Toolkit, sources: Sources) -> Base:
    """A plain base is taken to hold no toolkit until `sources.cuda` says that it does."""
    if sources.base_image is None:
        return base
    note = (
        f"Starts on {base.image}: if `sources.base_image` holds CUDA {toolkit.version}, "
        "set `sources.cuda: image`"
    )
    return Base(base.image, base.toolkit, found("note", note))
