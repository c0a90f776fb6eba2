import base64
import io
import os
import subprocess
import tarfile
from dataclasses import replace

import pytest

from orchestrator import redact
from orchestrator.config.requirements_file import Line
from orchestrator.core.cell import Cell
from orchestrator.core.errors import RunFault
from orchestrator.recipe.dockerfile import dockerfile
from orchestrator.recipe.network import with_logins
from orchestrator.recipe.overrides import PYTORCH_INDEX, companions, fit
from orchestrator.recipe.recipes import Recipes
from orchestrator.recipe.requirements import at_tested_url, pip_install
from orchestrator.targets.index import default_index
from orchestrator.targets.model import Prepared
from tests.config.reading import read
from tests.config.test_requirements_file import GIT, no_logins, write  # noqa: F401

CELL = Cell("2.4.1", "cpu", "12", "3.11", variant="cu121", base_image="debian")
MATRIX = "matrix: {torch: 2.4.1}\nrequirements: [-r r.txt]\ntargets: {t: {path: ops/roi}}"


def book_of(folder, text, files=None):
    return Recipes(read(write(folder, {"r.txt": text, **(files or {})}), MATRIX))


def completed(book, tree, requirements=()):
    target = replace(book.matrix.targets[0], requirements=requirements)
    return book.complete(Prepared(target, tree, "ops", "", None, (), ()), CELL)


@pytest.mark.parametrize(
    ("written", "kept", "noted"),
    [
        ("torch>=2 torchvision>=0.16", "torchvision", 0),
        ("torch==2.4.1+cu121 triton==3.0.0 a==1+cu121", "triton==3.0.0 a==1+cu121", 0),
        ("torch==2.4.1+cu118", "", 1),
        ("Torch==2.1.0+cu118 torchaudio==2.1.0+cu118 a==1+pt21cu118", "torchaudio a==1", 3),
        ("torch==2.1 triton==2.1 xformers==0.0.22 numpy==1.26", "xformers numpy==1.26", 3),
        (
            "torch nvidia-cublas-cu11==11.1 nvidia-ml-py==12 torch-ema",
            "nvidia-ml-py==12 torch-ema",
            0,
        ),
        ("torch==1.0;sys_platform=='darwin'", "", 0),
        ("--constraint=torch==1.8 --constraint=torchvision==0.9", "--constraint=torchvision", 2),
        (f"--index-url={PYTORCH_INDEX.format(variant='cu118')} a", "a", 1),
        ("--find-links=https://w.example/torch-1.8.0+cu111.html", "", 1),
        (
            "--find-links=https://w.example/cu121/torch2.4/",
            "--find-links=https://w.example/cu121/torch2.4/",
            0,
        ),
    ],
)
def test_the_cell_overrides_what_is_tied_to_another_torch(written, kept, noted):
    lines, notes = fit([Line(each, "r.txt:1") for each in written.split()], CELL)
    assert (lines, len(notes)) == (kept.split(), noted)
    assert all(note.startswith("r.txt:1") for note in notes)


def test_a_wheels_pins_give_way_and_its_range_does_not():
    assert fit(["torch==1.4.0", "torchvision==0.5.0"], CELL)[0] == ["torchvision"]
    assert fit(["torch<2"], CELL) == (["torch<2"], [])
    assert fit([Line("torch<2"), "torch<2"], CELL)[0] == []
    assert fit([Line("torchvision==0.2.2", firm=True)], CELL) == (["torchvision==0.2.2"], [])


@pytest.mark.parametrize(
    ("torch", "series"),
    [("1.1.0", "0.3"), ("1.3.1", "0.4"), ("1.7.0", "0.8"), ("1.13.1", "0.14"), ("2.4.1", "0.19")],
)
def test_the_torchvision_of_a_torch(torch, series):
    assert companions(torch)["torchvision"] == series


def test_what_pip_is_given():
    lines = [f"--index-url={default_index()}", "--pre", "--constraint=c[x]<2", "torchaudio==2.4.1"]
    install = pip_install([*lines, "A>1", "a[x]<3", "b==1 --hash=sha256:1", GIT], "2.4.1")
    assert install.options == ["--pre"]
    assert install.constraints == ["c<2", "torchvision<0.20", "torchtext<0.20"]
    assert install.packages == [GIT, "torchaudio==2.4.1", "A[x]<3,>1", "b==1"]
    assert install.hashed == ["b==1 --hash=sha256:1"]


def test_whatever_changes_the_install_changes_the_key(tmp_path):
    def key(text, module=""):
        files = {"lib/setup.py": "", "lib/m.py": module}
        return book_of(tmp_path, text, files | {"c.txt": "a<2"}).recipe(CELL).key

    texts = ["", "a", "a==1", "a\n--pre", "a\n-c c.txt", "a\n-i https://i.example/s", "./lib"]
    assert len({*map(key, texts), key("./lib", "edited")}) == len(texts) + 1
    assert key("torch==1.0\n--pre") == key("")


def test_a_local_package_travels_without_secrets_and_a_target_is_not_one(tmp_path):
    setup = "install_requires=['d @ https://me:hush@w.example/d.zip']"
    files = {"lib/setup.py": setup, "lib/.env": "hush", "lib/build/m.o": "", "setup.py": ""}
    book = book_of(tmp_path, "-e .\n./ops/roi\n./lib", files)
    recipe = book.recipe(CELL)
    (packed,) = recipe.context_of(recipe.top).values()
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        assert archive.getnames() == ["source/setup.py"]
        assert b"hush" not in archive.extractfile("source/setup.py").read()
    assert [note.partition(" is ")[0] for note in completed(book, None).notes] == [
        "r.txt:1: ./.",
        "r.txt:2: ./ops/roi",
    ]
    tools = recipe.top.in_build_order()[0]
    assert recipe.context_of(tools) == book.context


def test_a_file_in_a_fetched_source_is_read_there_and_no_further(tmp_path):
    book = book_of(tmp_path, "")
    files = {"ops/own.txt": "a\n-r ../top.txt\n-e .", "top.txt": "torch==1.0", "ops/setup.py": ""}
    tree = write(tmp_path / "tree", files | {"out.txt": "-r ../r.txt"})
    prepared = completed(book, tree, ("-r own.txt",))
    assert prepared.target.requirements == ("a", "torch==1.0")
    assert "top.txt:1 asks for torch==1.0" in prepared.notes[-1]
    for name, message in [("out.txt", "out.txt:1: .* outside"), ("gone.txt", "no file")]:
        with pytest.raises(RunFault, match=message):
            completed(book, tree, (f"-r {name}",))


def test_a_stored_wheels_password_comes_from_its_source_and_reaches_one_step(tmp_path):
    book = book_of(tmp_path, "")
    setup = "# https://x:other@o.example/a\nsetup(install_requires=['d @ https://me:hush@w.example/d.zip'])"
    completed(book, write(tmp_path / "tree", {"ops/setup.py": setup}))
    text = dockerfile(book.recipe(CELL, ["d @ https://w.example/d.zip"]).top, "")
    netrc = base64.b64decode(with_logins({}, text)["FTP_PROXY"].removeprefix("netrc:"))
    assert netrc == b"machine w.example login me password hush\n"
    assert with_logins({}, dockerfile(book.recipe(CELL).top, "")) == {}
    assert redact.redact("hush") == redact.MASK


def test_a_password_in_an_older_record_stays_out_of_the_dockerfile(tmp_path):
    top = book_of(tmp_path, "").recipe(CELL, ["d@ https://me:hush@w.example/d.zip"]).top
    assert "hush" not in dockerfile(top, "")


@pytest.mark.parametrize(
    ("line", "locked"),
    [
        (f"A[x] @ {GIT}@main", f"A[x] @ {GIT}@c0ffee"),
        (f'{GIT} ; os_name == "posix"', f'a @ {GIT}@c0ffee ; os_name == "posix"'),
        (f"{GIT}#subdirectory=b", f"{GIT}#subdirectory=b"),
        ("a>1", "a>1"),
    ],
)
def test_a_pin_holds_a_url_to_what_was_tested(line, locked):
    assert at_tested_url(line, {"a": f"{GIT}@c0ffee"}).replace(" @ ", "@ ") == locked.replace(
        " @ ", "@ "
    )


# A stand-in, for the order of the calls only: `needy` builds without isolation, and `gone` never.
PIP = """#!/bin/sh
wanted=$(echo $(cat "$HOME/requirements"))
case "$*" in *--no-build-isolation*) wanted="$wanted, not isolated";; esac
echo "$wanted" >> "$HOME/calls"
case $wanted in
    *gone*) echo "No matching distribution found for gone"; exit 1;;
    *"not isolated") touch "$HOME/built";;
    *needy*) [ -e "$HOME/built" ] || { echo "error: subprocess-exited-with-error"; exit 1; };;
esac
"""


@pytest.mark.parametrize(
    ("text", "status", "calls"),
    [
        ("a\nb", 0, ["a b"]),
        ("a\ngone", 1, ["a gone"]),
        ("needy\nz", 0, ["needy z", "needy", "z", "needy, not isolated", "needy z"]),
    ],
)
def test_only_a_failed_build_is_tried_again_after_the_rest(tmp_path, text, status, calls):
    script = " && ".join(book_of(tmp_path, text).recipe(CELL).top.commands).replace("\n", " ")
    (write(tmp_path, {"python": PIP}) / "python").chmod(0o755)
    env = {"HOME": str(tmp_path), "PATH": f"{tmp_path}:{os.defpath}"}
    done = subprocess.run(
        ["sh", "-c", script], env=env, capture_output=True, text=True, check=False
    )
    assert (done.returncode, (tmp_path / "calls").read_text().splitlines()) == (status, calls)
    assert "subprocess-exited" not in done.stdout
    assert ("No matching distribution" in done.stdout) == bool(status)
