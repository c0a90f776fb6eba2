from dataclasses import replace

import pytest

from orchestrator.core.errors import InputError
from orchestrator.results.merge import merge
from orchestrator.results.model import Outline
from orchestrator.results.nearest import with_nearest
from tests.report.samples import result, save

JOBS = (result("pass", "2.4.1"), result("fail", "2.6.0"), result("skipped", "2.7.1"))
PLAN = Outline("d", tuple((r.cell, r.torch, r.cuda, r.gcc, r.python) for r in JOBS), ("op",))


def shard(folder, *results, plan=PLAN, files=None):
    save(folder, *results, plan=plan)
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def texts(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def test_three_shards_in_any_order_give_one_machine_s_table(tmp_path):
    shards = [shard(tmp_path / str(number), job) for number, job in enumerate(JOBS)]
    merged = merge(shards[::-1], tmp_path / "out")
    assert merged.report.results == with_nearest(JOBS)
    assert merged.report.results[1].nearest == JOBS[0].cell
    assert (merged.report.plan, merged.warnings) == (PLAN, ())


def test_a_missing_shard_shows_as_errors(tmp_path):
    merged = merge([shard(tmp_path / "a", JOBS[0]), tmp_path / "lost"], tmp_path / "out")
    assert [(one.verdict, one.cause, one.expected) for one in merged.report.results] == [
        ("pass", None, True),
        *[("error", "interrupted", False)] * 2,
    ]
    assert "lost does not exist" in merged.warnings[0]


@pytest.mark.parametrize("other", [replace(PLAN, digest="e"), None])
def test_different_plans_are_refused_before_anything_is_written(tmp_path, other):
    shards = [shard(tmp_path / "a", files={"wheels/w": ""}), shard(tmp_path / "b", plan=other)]
    with pytest.raises(InputError, match="different plans"):
        merge(shards, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("earlier", "later", "kept"),
    [
        (result("built"), result("pass"), "pass"),
        (result("pass"), result("built"), "pass"),
        (result("fail", stage="smoke"), result("built"), "fail"),
        (result("fail", stage="build"), result("built"), "built"),
        (result("pass"), result("fail"), "fail"),
        (result("fail"), result("pass"), "pass"),
        (result("error"), result("built"), "built"),
        (result("built"), result("error"), "built"),
        (result("pass"), result("skipped"), "pass"),
        (result("pass", observed={"source_revision": "older"}), result("built"), "built"),
        (result("pass", inputs="same"), result("built", inputs="same"), "pass"),
        (result("pass", inputs="before an edit"), result("built", inputs="now"), "built"),
        (result("pass", inputs="before an edit"), result("skipped", inputs="now"), "skipped"),
    ],
)
def test_the_better_evidenced_or_later_result_wins(tmp_path, earlier, later, kept):
    one = shard(tmp_path / "a", replace(earlier, finished_at="2026-01-01T12:00:00+05:00"))
    other = shard(tmp_path / "b", replace(later, finished_at="2026-01-01T08:00:00Z"))
    for order in ([one, other], [other, one]):
        merged = merge(order, tmp_path / "out")
        assert merged.report.results[0].verdict == kept
        assert bool(merged.warnings) == (later.verdict == "error")


def test_logs_dockerfiles_and_wheels_come_along(tmp_path):
    files = {"logs/a.log": "log", "images/Dockerfile": "FROM x", "wheels/cell/op.whl": "wheel"}
    job = replace(JOBS[0], log="logs/a.log", dockerfile="images/Dockerfile")
    merged = merge([shard(tmp_path / "a", job, files=files)], tmp_path / "out")
    assert (merged.report.results[0], texts(tmp_path / "out")) == (job, files)


def test_files_of_one_name_are_all_kept(tmp_path):
    out = tmp_path / "out"
    (out / "logs").mkdir(parents=True)
    (out / "logs/x").write_text("mine")
    shards = [
        shard(tmp_path / str(n), replace(job, log=name), files={name: job.cell})
        for n, (job, name) in enumerate(zip(JOBS, ["logs/x", "logs/x", "index.html"], strict=True))
    ]
    for one in merge(shards, out).report.results:
        assert (out / one.log).read_text() == one.cell
    assert (out / "logs/x").read_text() == "mine"
    assert [path.name for path in out.iterdir()] == ["logs"]


def test_no_path_or_link_is_followed_out_of_a_shard(tmp_path):
    (tmp_path / "private").write_text("private")
    paths = ("../private", str(tmp_path / "private"), "wheels/link")
    jobs = [replace(job, log=path) for job, path in zip(JOBS, paths, strict=True)]
    one, other = shard(tmp_path / "a", *jobs, files={"wheels/w": "w"}), shard(tmp_path / "b")
    (one / "wheels/link").symlink_to(tmp_path / "private")
    (one / "wheels/up").symlink_to(tmp_path)
    (other / "wheels").symlink_to(tmp_path)
    merged = merge([one, other], tmp_path / "out")
    assert [job.log for job in merged.report.results] == [None] * 3
    assert texts(tmp_path / "out") == {"wheels/w": "w"}


def test_no_link_is_followed_out_of_the_output(tmp_path):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out/logs").symlink_to(tmp_path / "elsewhere")
    one = shard(tmp_path / "a", replace(JOBS[0], log="logs/x"), files={"logs/x": "log"})
    assert merge([one], tmp_path / "out").report.results[0].log is None
    assert texts(tmp_path / "elsewhere") == {}
