"""Folders and git repositories for tests to fetch."""

import subprocess

from orchestrator.config.model import Sources, Target
from orchestrator.core.cell import Cell
from orchestrator.targets.fetch import Fetcher

CUDA_CELL = Cell("2.4.1", "12.1", "12", "3.11")
CPU_CELL = Cell("2.4.1", "cpu", "12", "3.11")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def read(tree):
    files = (path for path in tree.rglob("*") if path.is_file())
    return {str(path.relative_to(tree)): path.read_bytes().decode() for path in files}


def git(folder, *arguments):
    settings = ("user.name=t", "user.email=t@example.invalid", "protocol.file.allow=always")
    options = [word for setting in (*settings, "commit.gpgsign=false") for word in ("-c", setting)]
    command = ["git", "-C", folder, *options, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, files):
    """Write the files, commit the whole folder, and return the commit's hash."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".git").exists():
        git(folder, "init", "--initial-branch=main")
    git(write(folder, files), "add", "--all")
    git(folder, "commit", "--message=change")
    return git(folder, "rev-parse", "HEAD")


def prepare(cache, source, *, sources=None, cell=CUDA_CELL, matrix_file=None, **keys):
    """One target, in a run of its own."""
    fetcher = Fetcher(cache, sources or Sources(), matrix_file=matrix_file)
    return fetcher.prepare(Target("op", source, **keys), cell)
