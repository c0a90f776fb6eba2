"""Diagnosing a pasted log, of which nothing is known but its text."""

from dataclasses import replace
from typing import IO

from orchestrator.diagnose.advice import advise
from orchestrator.diagnose.collect_env import ReportedEnv, read_collect_env
from orchestrator.diagnose.conflicts import Conflict, conflicts
from orchestrator.diagnose.engine import diagnose_lines
from orchestrator.diagnose.excerpt import read_excerpt
from orchestrator.diagnose.lines import Log
from orchestrator.diagnose.model import Context, Diagnosis


def explain(stream: IO[bytes]) -> Diagnosis:
    log = Log(read_excerpt(stream))
    env = read_collect_env("\n".join(line.text for line in log.lines)) or ReportedEnv()
    context = Context(torch=env.torch, cuda=env.cuda, gcc=env.gcc, python=env.python)
    diagnosis = diagnose_lines(log, context)
    if diagnosis.cause == "driver-too-old":
        # The driver has to run torch's CUDA, whatever toolkit is installed beside it.
        diagnosis = diagnose_lines(log, replace(context, cuda=env.torch_cuda))
    found = conflicts(env)
    if diagnosis.cause == "unknown":
        diagnosis = _blame_versions(diagnosis, found)
    return replace(diagnosis, notes=tuple(conflict.note for conflict in found))


def _blame_versions(diagnosis: Diagnosis, found: list[Conflict]) -> Diagnosis:
    for conflict in found:
        symptom = conflict.symptom
        if conflict.cause and symptom and symptom.regex.search(diagnosis.evidence or ""):
            advice = f"{conflict.note} {advise(conflict.cause, Context())}"
            return replace(diagnosis, cause=conflict.cause, advice=advice)
    return diagnosis
