"""The `host` and `arch` keys: the machine that the answer is for."""

import re

from orchestrator.config import forms, keys
from orchestrator.config.entry import Entry
from orchestrator.config.model import Host
from orchestrator.config.problems import closest, quoted
from orchestrator.config.spelling import clean_arch
from orchestrator.facts.gpus import capability_of
from orchestrator.facts.load import load_facts

_GPU_NAME = re.compile(r"[\w .()/+-]{1,100}")


def read_host(entry: Entry) -> Host:
    section = entry.section(keys.HOST)
    gpu, capability = section["gpu"].value(_gpu) or (None, None)
    return Host(section["driver"].value(forms.driver), gpu, capability)


def read_arch(entry: Entry) -> tuple[str, ...]:
    lists = entry.values(lambda text: () if text.lower() == "auto" else clean_arch(text))
    return tuple(dict.fromkeys(arch for listed in lists for arch in listed))


def _gpu(name: str) -> tuple[str, str]:
    if _GPU_NAME.fullmatch(name) and (capability := _written_out(name) or capability_of(name)):
        return name, capability
    close = " or ".join(map(quoted, closest(name, load_facts().gpus, most=3)))
    fix = f"did you mean {close}? If not, write" if close else "write"
    raise ValueError(f"unknown GPU {quoted(name)}; {fix} its compute capability, like 8.6")


def _written_out(name: str) -> str | None:
    try:
        (arch,) = clean_arch(name)
    except ValueError:
        return None
    return arch.removesuffix("+PTX").rstrip("af")
