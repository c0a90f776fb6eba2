"""Image cells without an engine. What is read inside them comes from stand-ins."""

import json
from dataclasses import replace

import pytest

from orchestrator.config.load import load_matrix
from orchestrator.config.model import Host
from orchestrator.core.errors import InputError
from orchestrator.core.image import ImageContents, image_cell_id
from orchestrator.diagnose.engine import diagnose
from orchestrator.diagnose.model import Context
from orchestrator.execute.judging import blame_image
from orchestrator.plan import frozen
from orchestrator.plan.expand import make_plan
from orchestrator.plan.image_cells import image_cell, with_contents
from orchestrator.plan.select import only, select_cell
from orchestrator.recipe.overrides import fit
from orchestrator.results.model import Result
from orchestrator.search.newest import find_newest
from tests.plan.matrices import FACTS, matrix, selector

NVIDIAS = "2.5.0a0+872d972e41.nv24.08"
SEEN = {
    **{"torch": NVIDIAS, "torch_cuda": "12.6", "cuda": "12.6", "gcc": "11.4.0"},
    **{"python": "3.10.12", "torch_archs": "sm_80 sm_86 sm_90 compute_90", "activated": True},
}


def read(name="a:1", lacks=(), of=None, found=None, **seen):
    of, contents = of or matrix(), ImageContents("sha256:1", "1", lacks=lacks)
    return with_contents(image_cell(name, of, found), contents, SEEN | seen, of, FACTS)


def load(tmp_path, text):
    (tmp_path / "matrix.yaml").write_text(f"matrix: {text}")
    return load_matrix(tmp_path / "matrix.yaml")


def ids(cells):
    return [cell.id for cell in cells]


def test_images_are_the_only_cells_unless_an_axis_is_given(tmp_path):
    alone = load(tmp_path, "{image: [my/app:1.2, app, 'app:latest']}")
    assert ids(make_plan(alone, FACTS).cells) == ["image-my_app_1.2", "image-app_latest"]
    mixed = load(tmp_path, "{image: app, torch: 2.4.1, exclude: [{torch: '!=2.4'}]}")
    assert [cell.image for cell in make_plan(mixed, FACTS).cells] == [None, "app"]
    assert frozen.matrix_digest(mixed) != frozen.matrix_digest(replace(mixed, images=("b",)))


@pytest.mark.parametrize("value", ["[]", "", "'My App'", "'a:{cuda}'", "[{name: a}]", "../a"])
def test_what_is_no_image_is_refused_with_its_line(tmp_path, value):
    with pytest.raises(InputError, match=r"matrix.yaml:2.*matrix\.image"):
        load(tmp_path, f"\n  image: {value}")


def test_names_that_look_alike_are_different_cells():
    digests = [f"a/b@sha256:{digit * 64}" for digit in "01"]
    names = ["a/b:c", "a_b:c", "a/b:C", "a/b/c", "a:5/b:c", "a/5/b:c", "a:b_c", *digests]
    found = {image_cell_id(name) for name in names}
    assert len(found) == len(names) and not any(set(each) & set("/:@C") for each in found)


def test_an_image_is_chosen_by_name_id_or_glob_and_never_by_versions(tmp_path):
    mine = load(tmp_path, "{image: ['my/app:V1', app], torch: 2.4.1}")
    ordinary, first, second = cells = make_plan(mine, FACTS).cells
    for text in ("my/app:V1", "image=my/app:V1", first.id, "image=my/*", "my/*"):
        assert only(cells, [text]) == (first,)
    assert only(cells, ["app"]) == only(cells, ["app:latest"]) == (second,)
    assert only(cells, ["torch!=2.7"]) == (ordinary,)
    assert select_cell("other/app:2", mine, FACTS).image == "other/app:2"
    assert select_cell("torch=2.7", mine, FACTS).image is None
    for text in ("image=other/*", "image=Other App", "image="):
        with pytest.raises(InputError):
            select_cell(text, mine, FACTS)


def test_a_stored_plan_holds_images_and_other_cells_as_before(tmp_path):
    cells = make_plan(load(tmp_path, "{image: app, torch: 2.4.1}"), FACTS, "8.6").cells
    plan = frozen.FrozenPlan(cells, {}, "abc")
    text = frozen.dump(plan)
    assert frozen.parse(text) == plan
    assert not {"image", "contents"} & set(json.loads(text)["cells"][0])
    with pytest.raises(InputError, match="`image` of cell 2"):
        frozen.parse(text.replace('"image": "app"', '"image": "app\\nRUN true"'))


def test_nvidias_torch_keeps_its_version_and_counts_as_its_release():
    cell = read()
    assert (cell.torch, cell.cuda, cell.gcc, cell.python) == (NVIDIAS, "12.6", "11", "3.10")
    assert selector(torch=">=2.5").matches(cell)
    assert fit(["torch>=2.5", "einops"], cell) == (["einops"], [])
    assert read(torch="2.4.1+cu121").torch == "2.4.1"
    log = "ImportError: op.so: undefined symbol: _ZN3c104cuda9SetDeviceEi"
    later = Context(torch="2.5.0a0+b465a5843b.nv24.09", stage="import", built_for=NVIDIAS)
    assert diagnose(log, later).cause == "stale-binary"


def test_the_host_is_held_against_what_the_image_was_compiled_for():
    assert (read().arch, read(found="8.6").arch) == (("8.0",), ("8.6",))
    old_gpu = read(of=matrix(host=Host(capability="6.1")))
    assert old_gpu.status == "unsupported" and "has no code for" in old_gpu.reason
    assert read(of=matrix(host=Host(driver="470.57"))).status == "unsupported"
    assert read(torch="2.99.0", cuda="19.1", torch_cuda="19.1").status == "planned"


@pytest.mark.parametrize(
    ("lacks", "output", "said"),
    [
        ("compiler", "error: command 'gcc' failed: No such file or directory", "no C++ compiler"),
        ("compiler", "/bin/sh: 1: c++: not found", "no C++ compiler"),
        ("compiler", "Command '['which', 'c++']' returned non-zero exit", "no C++ compiler"),
        ("compiler", "unable to execute 'x86_64-linux-gnu-gcc': No such file", "no C++ compiler"),
        ("nvcc", "OSError: CUDA_HOME environment variable is not set.", "no nvcc"),
        ("nvcc", "/bin/sh: 1: /usr/local/cuda/bin/nvcc: not found", "no nvcc"),
        ("ninja", "RuntimeError: Ninja is required to load C++ extensions", "no ninja"),
        ("ninja", "ModuleNotFoundError: No module named 'setuptools'", "no setuptools"),
        ("ninja", "op.cpp:3:1: error: 'x' was not declared in this scope", None),
        ("ninja", "sh: 1: cmake: not found", None),
        ("ninja", "g++: error: src/op.cc: No such file or directory", None),
        ("nvcc", "op.cpp:1:10: fatal error: THC/THC.h: No such file or directory", None),
    ],
)
def test_only_what_the_image_lacks_is_blamed_on_it(lacks, output, said):
    cell = read(lacks=(lacks,), cuda=None)
    found = diagnose(output, Context(stage="build", cuda="cpu"))
    blamed = blame_image(found, cell, output)
    if said:
        assert (blamed.cause, blamed.evidence) == ("environment-broken", f"the image has {said}")
    else:
        assert blamed == found


def test_find_infers_nothing_of_one_image_from_another():
    cells = [read(name) for name in ("a:1", "b:1", "c:1")]

    def run(cell):
        verdict, cause = ("pass", None) if cell.image == "c:1" else ("fail", "torch-api-removed")
        return [Result(cell.id, "", "", "", "", "op", verdict, cause=cause)]

    assert find_newest(cells, run, "pass").cell == cells[2]
