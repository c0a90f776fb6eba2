"""What release 3b294bd wrote opens in every later one. Never regenerate these files."""

import json
from pathlib import Path

from orchestrator.config.load import load_matrix
from orchestrator.pins.pin import earlier_files
from orchestrator.plan import frozen
from orchestrator.plan.digest import matrix_digest
from orchestrator.results.merge import outline
from orchestrator.results.model import result_to_json
from orchestrator.results.reading import read_report, result_from_json
from orchestrator.results.records import RecordCache
from tests.config.reading import read

STORED = Path(__file__).parent / "3b294bd"


def stored(name):
    return json.loads((STORED / name).read_text())


def test_a_matrix_with_every_key_keeps_its_digest(tmp_path):
    matrix = read(tmp_path, (STORED / "every_key.yaml").read_text())
    assert matrix_digest(matrix) == (
        "cc4a73f5d4cf964075470da74f1ae29478e12ea5d63ea4e4a5fe6383eada61aa"
    )


def test_a_key_that_came_later_counts_only_when_it_is_set(tmp_path):
    def digest(more):
        return matrix_digest(read(tmp_path, f"targets: {{roi: {{path: ops{more}}}}}"))

    assert digest("") == digest(", build_gpu: false") != digest(", build_gpu: true")


def test_the_plan_and_the_results_still_belong_to_their_matrix():
    matrix = load_matrix(STORED / "matrix.yaml")
    plan = frozen.parse((STORED / "plan.json").read_text())
    assert plan.matrix_digest == matrix_digest(matrix)
    assert [cell.status for cell in plan.cells] == ["planned", "impossible"]
    assert read_report(STORED / "reports/results.json").plan == outline(plan.cells, matrix)


def test_the_results_open_whole():
    results = read_report(STORED / "reports/results.json").results
    for written, result in zip(stored("reports/results.json")["results"], results, strict=True):
        assert written.items() <= result_to_json(result).items()


def test_the_pin_opens_whole():
    manifest = stored("pinned/pin.json")
    assert earlier_files(STORED / "pinned") == ["pin.json", *manifest["files"]]
    (written,) = manifest["results"]
    assert written.items() <= result_to_json(result_from_json(written)).items()


def test_the_saved_wheels_open_whole():
    folder = STORED / "reports/wheels"
    records = [RecordCache(folder).get(path.stem) for path in folder.glob("*.json")]
    assert len(records) == 3
    wheels = [wheel.name for record in records for wheel in record.wheels]
    assert wheels == ["double-1.0-py3-none-any.whl"]
