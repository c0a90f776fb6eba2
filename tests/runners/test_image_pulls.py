"""Getting a user's image, from an engine that runs nothing."""

import pytest

import torchmatrix
from tests.project import TINY, Project


@pytest.fixture
def project(tmp_path, monkeypatch, mock):
    monkeypatch.setenv("TORCHMATRIX_CACHE", str(tmp_path / "cache"))
    made = Project.copy_of(TINY, tmp_path / "project", tmp_path / "cache")
    return made.write_matrix(matrix={"image": ["a:1", "b:1"]}, requirements=["six"])


def run(project, runner="docker", **options):
    with torchmatrix.Session(project.folder / "matrix.yaml", runner=runner, gpus="none") as session:
        return session.run(**options).results


def test_only_the_chosen_image_is_pulled_and_one_for_arm_is_refused(project, mock, monkeypatch):
    usual = mock.answer

    def answer(path, query):
        if path == "/images/create":
            mock.images["a:1"] = {"Id": "1", "Os": "linux", "Architecture": "arm64", "RootFS": {}}
            return {}
        return [] if path == "/containers/json" else usual(path, query)

    monkeypatch.setattr(mock, "answer", answer)
    (result,) = run(project, only="a:1")
    assert len(mock.asked("/images/create")) == 1 and not mock.asked("/containers/create")
    assert result.verdict == "error" and "linux/arm64" in result.summary


def test_a_pull_that_fails_is_the_runs_fault(project, mock, monkeypatch):
    usual, answers = mock.answer, {"/images/create": {"error": "denied"}, "/containers/json": []}
    monkeypatch.setattr(mock, "answer", lambda p, q: answers[p] if p in answers else usual(p, q))
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    (result,) = run(project, only="b:1")
    assert (result.verdict, result.stage, result.image) == ("error", "environment", "b:1")
    assert "docker login" in result.summary and "base_image" not in result.summary


def test_the_local_runner_skips_images_and_asks_no_engine(project, mock):
    results = run(project, "local")
    assert [each.verdict for each in results] == ["skipped", "skipped"]
    assert "local runner" in results[0].summary and not mock.requests
    text = (project.folder / "images/image-a_1/Dockerfile").read_text()
    assert "FROM a:1 AS cell" in text and "set -- six" in text
