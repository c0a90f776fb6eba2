import os
import shutil

import pytest

from orchestrator.config.model import GitSource, Patch, PathSource, SmokeCommand, SmokeFile
from orchestrator.core.errors import RunFault
from orchestrator.markers import END, START
from orchestrator.plan import frozen
from orchestrator.report.markdown import update
from orchestrator.results.model import Report, dump_report
from orchestrator.targets import listing
from tests.targets.sources import commit, git, prepare, read, write

SOURCE = {"setup.py": "setup", "src/op.cpp": "code", "src/é op.h": "header"}


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "my op", SOURCE)


@pytest.mark.parametrize(
    "leftover",
    [
        "build/temp.linux-x86_64-3.7/op.o",
        "build/lib/op/__init__.py",
        "build/notes.txt",
        "dist/op-1.0.whl",
        "op.egg-info/SOURCES.txt",
        "src/_C.cpython-37m-x86_64-linux-gnu.so",
        "src/libop.so",
        "src/op.o",
        "src/__pycache__/op.pyc",
        "env/pyvenv.cfg",
        "conda/conda-meta/history",
        "out/CMakeCache.txt",
        "src/.op.cpp.swp",
        "run.log",
    ],
)
def test_leftovers_are_left_out(cache, folder, leftover):
    assert read(prepare(cache, PathSource(write(folder, {leftover: "old"}))).tree) == SOURCE


@pytest.mark.parametrize("name", ["build/__init__.py", "build/flags.cmake", "src/build/table.txt"])
def test_a_build_folder_that_is_source_is_kept(cache, folder, name):
    write(folder, {name: "source", "build/lib.linux-x86_64-3.7/op.py": "old"})
    assert read(prepare(cache, PathSource(folder)).tree) == SOURCE | {name: "source"}


@pytest.mark.parametrize("name", ["pin.json", "results.json"])
def test_our_pins_and_reports_are_left_out_and_a_users_files_are_not(cache, folder, name):
    ours = dump_report(Report("1", ()))
    theirs = {f"data/{name}": "{}", f"src/{name}": ours}
    commit(folder, theirs | {f"out/{name}": ours, "out/logs/op.Dockerfile": ""})
    assert read(prepare(cache, PathSource(folder)).tree) == SOURCE | theirs


def test_git_tells_source_from_data(cache, folder):
    tracked = {
        ".gitignore": "data/\ndeps/\n*.pt\nversion.py\n",
        "build/table.txt": "",
        "libv.so": "",
    }
    needed = {"new.cpp": "", "version.py": "", "deps/cub/cub.cuh": ""}
    commit(folder, tracked | {"_C.so": "committed by mistake"})
    write(folder, needed | {"data/train/1.jpg": "", "model.pt": "", "build/lib/op.py": ""})
    assert read(prepare(cache, PathSource(folder)).tree) == SOURCE | tracked | needed


@pytest.mark.parametrize("rule", ["*", "work/", "op/"])
def test_a_folder_that_its_repository_ignores_is_taken_whole(cache, tmp_path, rule):
    git(write(tmp_path, {".gitignore": rule}), "init")
    files = SOURCE | {"README.md": "", "docs/a.txt": ""}
    assert read(prepare(cache, PathSource(write(tmp_path / "work/op", files))).tree) == files


def test_the_digest_is_the_same_on_every_host(cache, folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "elsewhere", copy_function=shutil.copyfile)
    commit(copy, {})
    (copy / "setup.py").chmod(0o600)
    (copy / "empty").mkdir()
    there = prepare(tmp_path / "another cache", PathSource(copy))
    assert there.digest == prepare(cache, PathSource(folder)).digest


@pytest.mark.parametrize(
    "change",
    [
        lambda path: path.write_text("edoc"),
        lambda path: path.rename(path.with_suffix(".cc")),
        lambda path: path.chmod(0o755),
        lambda path: path.unlink(),
        lambda path: path.with_name("alias").symlink_to(path.name),
    ],
)
def test_each_change_gives_another_digest(cache, folder, change):
    before = prepare(cache, PathSource(folder))
    change(folder / "src/op.cpp")
    assert prepare(cache, PathSource(folder)).digest != before.digest
    assert read(before.tree) == SOURCE


def test_what_belongs_to_the_matrix_is_no_part_of_the_source(folder):
    ours = ("ci/matrix.yaml", "ci/images/cell/Dockerfile", "ci/reports/results.json", "smoke.py")
    plan = frozen.dump(frozen.FrozenPlan((), {}, "0" * 64))
    write(folder, dict.fromkeys(ours, "") | {"ci/plan.json": plan, "frozen": plan})
    keys = {"matrix_file": folder / "ci/matrix.yaml", "smoke": SmokeFile(folder / "smoke.py")}
    for _ in range(2):
        assert read(prepare(folder / "cache", PathSource(folder), **keys).tree) == SOURCE


def test_a_package_named_reports_is_source(cache, folder):
    write(folder, {"reports/__init__.py": ""})
    prepared = prepare(cache, PathSource(folder), matrix_file=folder / "matrix.yaml")
    assert "reports/__init__.py" in read(prepared.tree)


def test_links_stay_inside_the_tree(cache, tmp_path):
    project = write(
        tmp_path / "project", {"common/a.h": "shared", ".secret/key": "", "op/b.h": "b"}
    )
    write(tmp_path, {"elsewhere/key": ""})
    links = {"include": "../common", "absolute": project / "op/b.h", "up": ".."}
    links |= {"far": "../../elsewhere", "hidden": "../.secret/key", "gone": "../absent"}
    for name, target in links.items():
        (project / "op" / name).symlink_to(target)
    prepared = prepare(cache, PathSource(project / "op"), matrix_file=project / "matrix.yaml")
    assert read(prepared.tree) == {"include/a.h": "shared", "absolute": "b", "b.h": "b"}
    assert str((prepared.tree / "absolute").readlink()) == "b.h"
    assert prepared.notes == (
        "links that lead out of the source were left out: far, gone, hidden and 1 more",
    )


def test_only_changed_files_are_read_again(cache, folder, monkeypatch):
    monkeypatch.setattr(listing, "SETTLED_NS", -(10**9))
    for _ in range(2):
        prepare(cache, PathSource(folder))
    hashed, sha256_of = [], listing.sha256_of
    monkeypatch.setattr(listing, "sha256_of", lambda path: hashed.append(path) or sha256_of(path))
    prepare(cache, PathSource(folder))
    assert hashed == []
    write(folder, {"src/op.cpp": "longer code"})
    prepare(cache, PathSource(folder))
    assert [path for path in hashed if path.is_relative_to(folder)] == [folder / "src/op.cpp"]


def test_too_large_a_folder_names_the_culprit(cache, folder, monkeypatch):
    monkeypatch.setattr("orchestrator.targets.path.LIMIT_BYTES", 100)
    with pytest.raises(RunFault, match=r"in data; list data in \.gitignore"):
        prepare(cache, PathSource(write(folder, {"data/a": "x" * 200})))


def test_the_table_in_a_readme_is_no_part_of_the_source(cache, folder):
    readme = write(folder, {"README.md": f"# op\r\n{START}\r\n{END}\r\n"}) / "README.md"
    before = prepare(cache, PathSource(folder))
    assert update(readme, "| a table |")
    after = prepare(cache, PathSource(folder))
    assert after.digest == before.digest and "a table" not in read(after.tree)["README.md"]
    readme.write_bytes(readme.read_bytes() + b"more")
    assert prepare(cache, PathSource(folder)).digest != before.digest


def test_an_ignored_file_that_the_build_file_names_is_kept(cache, folder):
    tracked = {".gitignore": "*.txt\n.env\n", "setup.py": "open('version.txt'); load('.env')"}
    commit(folder, tracked)
    write(folder, {"version.txt": "1.0", "notes.txt": "", ".env": "TOKEN=1"})
    tree = prepare(cache, PathSource(folder)).tree
    assert read(tree) == SOURCE | tracked | {"version.txt": "1.0"}


def test_a_committed_binary_is_named(cache, folder):
    commit(folder, {"kernels.so": ""})
    write(folder, {"mine.so": ""})
    for source in (PathSource(folder), GitSource(str(folder)), GitSource(str(folder))):
        notes = prepare(cache, source).notes
        assert notes == ("compiled files were left out of the source: kernels.so",)


@pytest.mark.parametrize(
    ("made", "content", "older"),
    [
        ("k.c", "/* Generated by Cython 3.0 */", False),
        ("ignored.h", "", False),
        ("table.h", "", True),
    ],
)
def test_what_was_generated_stays_older_than_its_source(cache, folder, made, content, older):
    commit(folder, {".gitignore": "ignored.h\n", "a.in": "", "z.in": ""})
    write(folder, {made: content})
    if older:
        os.utime(folder / made, (1.5e9, 1.5e9))
    patch = write(folder.parent, {"p.patch": "--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+1\n"})
    for patches in ((), (Patch(patch / "p.patch"),)):
        tree = prepare(cache, PathSource(folder), patches=patches).tree
        times = [(tree / name).stat().st_mtime for name in (made, "a.in", "z.in")]
        assert times[0] < min(times[1:])


def test_an_edit_keeps_no_second_copy_of_the_rest(cache, folder, monkeypatch):
    monkeypatch.setattr("orchestrator.targets.path.LARGE_BYTES", 100)
    before = prepare(cache, PathSource(write(folder, {"data/a": "x" * 200})))
    after = prepare(cache, PathSource(write(folder, {"setup.py": "edited"})))
    assert (after.tree / "data/a").samefile(before.tree / "data/a")
    assert not (after.tree / "data/a").samefile(folder / "data/a")
    assert read(before.tree)["setup.py"] == "setup" and "of it in data; list" in after.notes[0]


def test_an_edit_that_keeps_a_files_size_and_time_is_seen(cache, folder):
    before = (folder / "setup.py").stat()
    prepare(cache, PathSource(folder))
    write(folder, {"setup.py": "putes"})
    os.utime(folder / "setup.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read(prepare(cache, PathSource(folder)).tree)["setup.py"] == "putes"


def test_a_copy_or_a_clone_is_of_one_lineage_and_another_project_is_not(cache, folder, tmp_path):
    def lineage(path, edit):
        return prepare(cache, PathSource(write(path, {"setup.py": edit}))).lineage

    first, copy = lineage(folder, "1"), shutil.copytree(folder, tmp_path / "copy")
    assert first == lineage(copy, "1") == lineage(copy, "2") != lineage(tmp_path / "other", "3")
    commit(folder, {})
    for name in "ab":
        git(tmp_path, "clone", folder, name)
    assert lineage(tmp_path / "a", "4") == lineage(tmp_path / "b", "5")


def test_a_smoke_steps_folder_is_copied_whole_with_its_links_followed(cache, tmp_path):
    project = write(tmp_path / "p", {"golden/want.txt": "2", "data/run.log": "log"})
    write(tmp_path, {"elsewhere/key": ""})
    (project / "data/out").mkdir()
    for name, target in {"rel": "../golden", "abs": project / "golden", "far": tmp_path}.items():
        (project / "data" / name).symlink_to(target)
    smoke = SmokeCommand("true", (project / "data",))
    prepared = prepare(cache, None, smoke=smoke, matrix_file=project / "matrix.yaml")
    copy = prepared.copies[project / "data"]
    assert read(copy) == {"run.log": "log", "rel/want.txt": "2", "abs/want.txt": "2"}
    assert (copy / "out").is_dir() and prepared.notes[0].endswith("left out: data/far")
