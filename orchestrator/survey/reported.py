"""The machine that `collect_env` output describes, as a host and a cell."""

import re

from orchestrator.config import forms
from orchestrator.config.model import Host
from orchestrator.diagnose.collect_env import ReportedEnv
from orchestrator.facts.gpus import capability_of
from orchestrator.survey.cells import Wish
from orchestrator.versions import minor


def host_of(env: ReportedEnv, warnings: list[str]) -> Host:
    names = [" ".join(re.findall(r"[\w.+-]+", gpu)) for gpu in env.gpus]
    gpu = next(filter(capability_of, names), None)
    if names and gpu is None:
        warnings.append(f"{names[0]} is not a known GPU: set `host.gpu` to its compute capability.")
    elif len(names) > 1:
        warnings.append(f"The machine has several kinds of GPU; the matrix is for the {gpu}.")
    driver = env.driver if re.fullmatch(forms.driver.pattern, env.driver or "") else None
    return Host(driver, gpu, capability_of(gpu) if gpu else None)


def cell_of(env: ReportedEnv, warnings: list[str]) -> Wish:
    cuda = env.torch_cuda or env.cuda
    if env.cuda and cuda and cuda != "cpu" and minor(env.cuda) != minor(cuda):
        warnings.append(
            f"collect_env shows the toolkit {minor(env.cuda)} beside a torch built for CUDA "
            f"{minor(cuda)}. Its cell uses {minor(cuda)}, as extensions should."
        )
    values = {
        "torch": env.torch,
        "cuda": cuda and (minor(cuda) or cuda),
        "gcc": env.gcc and env.gcc.partition(".")[0],
        "python": env.python and minor(env.python),
    }
    return Wish({axis: value for axis, value in values.items() if value}, "collect_env", keep=True)
