"""Where a cell's toolkit comes from, and the image that the cell starts on."""

from dataclasses import dataclass
from typing import Literal

from orchestrator.config.model import Sources
from orchestrator.facts.model import Toolkit
from orchestrator.plan.issues import PlanIssues, found
from orchestrator.plan.model import DEFAULT_BASE


@dataclass(frozen=True, slots=True)
class Base:
    image: str  # empty when there is none to be had
    toolkit: Literal["conda", "image"] | None = None
    findings: PlanIssues = ()


def choose_base(toolkit: Toolkit | None, sources: Sources) -> Base:
    given = sources.base_image or DEFAULT_BASE
    if toolkit is None:
        return Base(DEFAULT_BASE if "{cuda}" in given else given)
    image = given.replace("{cuda}", toolkit.version)
    if sources.cuda == "conda" or (sources.cuda is None and toolkit.on_conda):
        return Base(image, "conda", () if toolkit.on_conda else _not_on_conda(toolkit))
    if "{cuda}" in given or (sources.base_image and sources.cuda == "image"):
        return Base(image, "image")
    return _nvidia_image(toolkit, sources)


def _not_on_conda(toolkit: Toolkit) -> PlanIssues:
    needs = "" if toolkit.image else " and a `sources.base_image` that holds it"
    return found(
        "unavailable",
        f"conda-forge has no nvcc {toolkit.version}: set `sources.cuda: image`{needs}",
    )


def _nvidia_image(toolkit: Toolkit, sources: Sources) -> Base:
    if toolkit.image is None:
        reason = (
            f"No image of NVIDIA's is known for CUDA {toolkit.version}: "
            "set `sources.cuda: image` and a `sources.base_image` that holds it"
        )
        return Base("", "image", found("unavailable", reason))
    if sources.base_image is None:
        return Base(toolkit.image, "image")
    # A plain base is taken to hold no toolkit until `sources.cuda` says that it does.
    note = (
        f"Starts on {toolkit.image}: if `sources.base_image` holds CUDA {toolkit.version}, "
        "set `sources.cuda: image`"
    )
    return Base(toolkit.image, "image", found("note", note))
