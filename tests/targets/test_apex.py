import os
import runpy
import shutil
import subprocess
import sys
import unittest
import zipfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from orchestrator.config.model import GitSource, PypiSource, SmokeCommand, Target
from orchestrator.targets.apex import apply_preset, known_refs
from orchestrator.versions import parts
from tests.targets.apex_standin import GENERATIONS, MODULES, make_repository
from tests.targets.sources import CPU_CELL, CUDA_CELL, prepare, write

APEX = Target("apex", preset="apex", devices=("cuda",))
builds = pytest.mark.skipif(
    not (shutil.which("gcc") and find_spec("setuptools") and find_spec("wheel")),
    reason="needs gcc, setuptools and wheel",
)


@pytest.mark.parametrize(
    ("torch", "ref", "nearest"),
    [
        ("1.8.1", "22.04-dev", None),
        ("1.10.1", "22.02-parallel-state", None),
        ("2.0.1", "2386a91", None),
        ("2.3.0", "a7de60e", None),
        ("2.3.1", "23c1f86", None),
        ("2.10.0", "5c8860f", None),
        ("1.0.0", "f3a960f", "1.2"),
        ("1.3.1", "f3a960f", "1.2"),
        ("1.12.1", "2386a91", "1.13"),
        ("2.16.0", "becbb77", "2.13"),
        ("3.0.0", "becbb77", "2.13"),
    ],
)
def test_the_ref_follows_torch_and_a_guess_says_so(torch, ref, nearest):
    target, notes = apply_preset(APEX, replace(CUDA_CELL, torch=torch))
    assert target.source.ref.startswith(ref)
    guess = f"no apex ref is known for torch {torch}; tried the one for torch {nearest}"
    assert notes == ((guess,) if nearest else ())


def test_the_known_refs_are_in_order_and_have_sources():
    _, refs = known_refs()
    ends = [parts(end) for known in refs for end in (known.first, known.last)]
    assert ends == sorted(ends)
    assert all(known.source for known in refs)


def test_the_users_keys_win():
    own = {"build": "make", "modules": ("syncbn",), "smoke": SmokeCommand("true"), "ref": "25.09"}
    written = replace(APEX, env=(("APEX_CPP_EXT", "0"),), requirements=("NumPy<2",), **own)
    target, _ = apply_preset(written, CUDA_CELL)
    assert {key: getattr(target, key) for key in own} == own
    assert target.source.ref == "25.09"
    assert dict(target.env) == {"APEX_CPP_EXT": "0", "APEX_CUDA_EXT": "1"}
    assert target.requirements == ("packaging", "NumPy<2")


@pytest.mark.parametrize("source", [PypiSource("fork==1"), GitSource("/fork")])
def test_the_users_source_is_left_alone(source):
    assert apply_preset(replace(APEX, source=source), CUDA_CELL)[0].source == source


def test_the_smoke_file_skips_the_cpu(monkeypatch):
    for name in ("torch", "apex", "apex.normalization", "apex.optimizers"):
        monkeypatch.setitem(sys.modules, name, MagicMock())
    smoke = runpy.run_path(str(apply_preset(APEX, CUDA_CELL)[0].smoke.file))
    for function in ("build", "check"):
        with pytest.raises(unittest.SkipTest, match="falls back"):
            smoke[function]("cpu")


@pytest.fixture(scope="module")
def standin(tmp_path_factory):
    return str(make_repository(tmp_path_factory.mktemp("apex")))


def build(prepared, tmp_path, *, nvcc):
    """Run the target's command as the probe does, and return the names in its wheel."""
    tree = shutil.copytree(prepared.tree, tmp_path / "work")
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    if nvcc:
        (write(tmp_path, {"bin/nvcc": "#!/bin/sh\n"}) / "bin/nvcc").chmod(0o755)
        env["CUDA_HOME"] = str(tmp_path)
    env |= dict(prepared.target.env)
    subprocess.run(["sh", "-c", prepared.target.build], cwd=tree, env=env, check=True)
    (wheel,) = tree.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        return [name for name in archive.namelist() if ".dist-info/" not in name]


def compiled(names):
    return tuple(sorted(name.partition(".")[0] for name in names if name.endswith(".so")))


@builds
@pytest.mark.parametrize("generation", GENERATIONS)
def test_one_command_compiles_each_generation(cache, tmp_path, standin, generation):
    prepared = prepare(cache, GitSource(standin, generation), preset="apex")
    assert compiled(build(prepared, tmp_path, nvcc=True)) == MODULES
    assert prepared.target.modules == ("amp_C", "fused_layer_norm_cuda")


@builds
def test_a_build_that_loses_the_flags_lacks_the_required_modules(cache, tmp_path, standin):
    plain = "python setup.py bdist_wheel"
    prepared = prepare(cache, GitSource(standin, "flags"), preset="apex", build=plain)
    assert compiled(build(prepared, tmp_path, nvcc=True)) == ()
    assert prepared.target.modules


@builds
@pytest.mark.parametrize("generation", GENERATIONS)
def test_a_cpu_cell_gets_it_python_only_with_no_nvcc(cache, tmp_path, standin, generation):
    prepared = prepare(cache, GitSource(standin, generation), preset="apex", cell=CPU_CELL)
    names = build(prepared, tmp_path, nvcc=False)
    assert sorted(names) == ["apex/__init__.py", "apex/normalization/__init__.py"]
    assert (prepared.target.modules, prepared.target.smoke) == ((), None)
