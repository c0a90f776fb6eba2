"""What `host` and `arch` rule out, and the architectures that a cell compiles for."""

from dataclasses import dataclass

from orchestrator.config.model import Matrix
from orchestrator.core.cell import cuda_of
from orchestrator.facts.gpus import driver_reaches, oldest_driver, runs_on
from orchestrator.facts.model import Facts, Toolkit, TorchRelease
from orchestrator.plan.issues import PlanIssues, found
from orchestrator.versions import parts

_USUAL_ARCH = "8.0"


@dataclass(frozen=True)
class Code:
    """The device code that a toolkit can make, and that a torch wheel brings along."""

    toolkit: Toolkit
    release: TorchRelease
    variant: str

    @property
    def wheel_archs(self) -> tuple[str, ...]:
        return self.release.archs.get(self.variant, ())

    def wheel_runs_on(self, capability: str) -> bool:
        if self.wheel_archs:
            return runs_on(self.wheel_archs, capability)
        # Unknown, except that a newer variant does not bring back what an older one dropped.
        return all(
            parts(archs[0]) <= parts(capability)
            for variant, archs in self.release.archs.items()
            if parts(cuda_of(variant)) < parts(self.toolkit.version)
        )


class Hardware:
    def __init__(self, matrix: Matrix, facts: Facts, found_capability: str | None) -> None:
        self._host = matrix.host
        self._arch = matrix.arch
        self._found = found_capability
        self._facts = facts
        self._capabilities = sorted(set(facts.gpus.values()), key=parts)
        # Leaves out the Jetsons, which alone cannot run the code of their own major.
        self._desktop = [sm for sm in self._capabilities if runs_on([f"{parts(sm)[0]}.0"], sm)]

    def limits(self, code: Code) -> PlanIssues:
        """These never depend on the GPU found, so that every machine makes the same cells."""
        return self._driver(code) + self._gpu(code) + self._asked_arch(code)

    def arch(self, code: Code) -> tuple[str, ...]:
        if self._arch:
            return self._arch
        gpu = self._host.capability or self._found
        return ((gpu and self._arch_for(code.toolkit, gpu)) or self._default_arch(code),)

    def _arch_for(self, toolkit: Toolkit, capability: str) -> str | None:
        """The GPU's own architecture, or the newest before it whose code it runs."""
        for arch in (capability, *reversed(self._capabilities)):
            if _compiles(toolkit, arch) and runs_on([arch], capability):
                return arch
        return None

    def _default_arch(self, code: Code) -> str:
        built = [arch.removesuffix("+PTX") for arch in code.wheel_archs]
        usable = [arch for arch in built if _compiles(code.toolkit, arch)] or [
            arch for arch in self._desktop if _compiles(code.toolkit, arch)
        ]
        return min(usable, key=lambda arch: abs(float(arch) - float(_USUAL_ARCH)))

    def _driver(self, code: Code) -> PlanIssues:
        """A wheel for a later minor than the toolkit may need a later driver too."""
        wheels = self._facts.toolkits.get(cuda_of(code.variant), code.toolkit)
        toolkit = max(code.toolkit, wheels, key=lambda each: parts(each.version))
        driver, needed = self._host.driver, oldest_driver(toolkit)
        if not driver or not needed:
            return ()
        if not driver_reaches(driver, needed):
            return found(
                "unsupported",
                f"CUDA {toolkit.version} needs driver {needed} or newer, "
                f"and the host has driver {driver}",
            )
        if toolkit.driver_min and not driver_reaches(driver, toolkit.driver_min):
            return found(
                "note",
                f"Driver {driver} runs CUDA {toolkit.version} by minor-version compatibility, "
                "which leaves out PTX",
            )
        return ()

    def _gpu(self, code: Code) -> PlanIssues:
        capability = self._host.capability
        if capability is None:
            return ()
        gpu = f"the host's {self._host.gpu or 'GPU'} (compute capability {capability})"
        lacking = f"torch {code.release.version}+{code.variant} has no code for {gpu}"
        if not self._arch_for(code.toolkit, capability):
            if not runs_on(self._arch, capability):
                return found("unsupported", f"CUDA {code.toolkit.version} cannot compile for {gpu}")
            by_ptx = "The driver compiles the extension's PTX"
            if code.wheel_archs and code.wheel_runs_on(capability):
                return found("caveat", f"{by_ptx}, and torch's own, for {gpu}")
            needed = self._first_wheel_for(capability)
            return found("caveat", f"{by_ptx}, but {lacking}, so its own kernels need {needed}")
        if not code.wheel_runs_on(capability):
            return found("unsupported", lacking)
        if self._arch and not runs_on(self._arch, capability):
            own = self._arch_for(code.toolkit, capability) or capability
            return found("unsupported", f"No `arch` runs on {gpu}", ("arch", own))
        return ()

    def _first_wheel_for(self, capability: str) -> str:
        wheels = (
            f"torch {release.version}+{variant} or later"
            for release in self._facts.torch.values()
            for variant, archs in release.archs.items()
            if runs_on([arch.removesuffix("+PTX") for arch in archs], capability)
        )
        return next(wheels, "a build from source")

    def _asked_arch(self, code: Code) -> PlanIssues:
        toolkit, gpu = code.toolkit, self._host.capability
        for arch in self._arch:
            if not _compiles(toolkit, arch):
                problem = f"CUDA {toolkit.version} cannot compile for `arch` {arch}"
                usual = (gpu and self._arch_for(toolkit, gpu)) or self._default_arch(code)
                return found("unsupported", problem, ("arch", usual))
        return ()


def _compiles(toolkit: Toolkit, arch: str) -> bool:
    number = parts(arch)
    if toolkit.sm_max and number > parts(toolkit.sm_max):
        return False
    return number >= parts(toolkit.sm_min or "0") and number not in map(parts, toolkit.sm_lacks)
