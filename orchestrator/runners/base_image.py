"""A base image made from Debian's packages, for hosts that reach no registry."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from orchestrator.core.errors import InputError, RunFault
from orchestrator.runners.engine import Engine, engine_faults

BASE_IMAGE = "torchmatrix-base:bookworm"


def make_base_image(engine: Engine) -> None:
    if not shutil.which("mmdebstrap"):
        raise InputError("building the base image needs mmdebstrap: apt-get install mmdebstrap")
    options = ["--quiet", "--variant=minbase", "--arch=amd64", "--include=ca-certificates"]
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "base.tar")
        done = subprocess.run(
            ["mmdebstrap", *options, "bookworm", archive], capture_output=True, text=True
        )
        if done.returncode:
            raise RunFault("environment-broken", f"mmdebstrap failed:\n{done.stderr[-2000:]}")
        repository, _, tag = BASE_IMAGE.partition(":")
        with engine_faults():
            engine.api.import_image_from_file(str(archive), repository=repository, tag=tag)
