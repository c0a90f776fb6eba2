import json

import pytest

from orchestrator.core.errors import InputError
from orchestrator.markers import END, START
from orchestrator.report import publish
from orchestrator.report.markdown import update
from orchestrator.results.model import dump_report
from orchestrator.results.reading import read_report
from tests.report.samples import one_of_each, report, result

NAMES = ["badge.svg", "index.html", "junit.xml", "report.md", "results.csv"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_our_own_files_are_all_replaced(tmp_path):
    publish.write_reports(report(result()), tmp_path)
    first = contents(tmp_path)
    assert publish.write_reports(report(*one_of_each()), tmp_path) == []
    assert sorted(first) == [*NAMES, "results.json"]
    assert all(data != first[name] for name, data in contents(tmp_path).items())


def test_the_user_s_files_are_left_and_named(tmp_path):
    for name in NAMES:
        (tmp_path / name).write_text("mine")
    assert len(publish.write_reports(report(result()), tmp_path)) == len(NAMES)
    assert {(tmp_path / name).read_text() for name in NAMES} == {"mine"}


@pytest.mark.parametrize("text", ['{"schema": 12, "tool_version": "9", "results": []}', "[1]", "x"])
def test_results_that_are_newer_or_not_ours_stop_everything(tmp_path, text):
    (tmp_path / "results.json").write_text(text)
    with pytest.raises(InputError, match=r"results\.json"):
        publish.write_reports(report(result()), tmp_path)
    assert contents(tmp_path) == {"results.json": text.encode()}


@pytest.mark.parametrize(
    "damage", [lambda text: text[:70], lambda text: json.dumps(json.loads(text), sort_keys=True)]
)
def test_our_results_are_known_when_cut_short_or_reformatted(tmp_path, damage):
    (tmp_path / "results.json").write_text(damage(dump_report(report(result("fail")))))
    publish.write_results(report(result()), tmp_path)
    assert read_report(tmp_path / "results.json").results == (result(),)


def test_a_job_summary_is_added_to_and_kept_within_github_s_limit(tmp_path, monkeypatch):
    path = tmp_path / "summary"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(path))
    for text in ("first", "é row\n" * 200_000, "last" * 100):
        publish.append_job_summary(text)
    assert path.stat().st_size <= publish.SUMMARY_LIMIT
    assert path.read_text().startswith("\nfirst\n\né row\n")
    assert "é row\n\n*Cut short" in path.read_text()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_a_readme_changes_between_the_markers_only(tmp_path, newline, encoding):
    def readme(middle):
        example = f"```\n{START}\n{END}\n```\n"
        text = f"é\n{example}{START}\n{middle}{END}\nno final newline"
        mark = "\ufeff" if encoding == "utf-16-be" else ""
        return (mark + text).replace("\n", newline).encode(encoding)

    path = tmp_path / "README.md"
    path.write_bytes(readme("old\n"))
    assert update(path, "a\nb\n")
    assert path.read_bytes() == readme("\na\nb\n\n")
    assert not update(path, "a\nb\n")


def test_a_linked_readme_stays_a_link_with_its_mode(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "README.md"
    real.write_text(f"{START}\n{END}\n")
    real.chmod(0o640)
    link.symlink_to(real)
    update(link, "table")
    assert link.is_symlink()
    assert "table" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("lines", [[], [START], [END, START]])
def test_a_readme_without_its_markers_is_refused(tmp_path, lines):
    path = tmp_path / "README.md"
    path.write_text("\n".join(lines))
    with pytest.raises(InputError, match="needs these two lines"):
        update(path, "table")
