"""A shell in the environment where a job was tested, or else where it was built."""

from dataclasses import replace

from orchestrator.core.errors import InputError
from orchestrator.execute.faults import StageFault
from orchestrator.execute.job import Job
from orchestrator.execute.job_executor import JobExecutor
from orchestrator.execute.tasks import shell_task
from orchestrator.results.records import wheels_of


def open_shell(stages: JobExecutor, job: Job, command: str | None) -> int:
    if reason := stages.environments.refuses(job.recipe()):
        raise InputError(reason)
    with stages.environments.visit(job.cell.id):
        needs = stages.builds_needed(job)
        own = [build] if (build := stages.cached_build(job)) else []
        recipe = job.recipe(needs + own)
        try:
            stages.environments.prepare(recipe, job.cell.id)
        except StageFault as fault:
            if fault.cause != "python-deps" or recipe == job.recipe(needs):
                raise
            stages.events.warn(f"the shell lacks what the wheel declares: {fault}")
            recipe = job.recipe(needs)
            stages.environments.prepare(recipe, job.cell.id)
        task = shell_task(job, wheels_of(needs), wheels_of(own), stages.shares, command)
        gpus = () if stages.why_no_gpu(job) else stages.pool.gpus
        return stages.runner.shell(recipe, replace(task, gpus=gpus))
