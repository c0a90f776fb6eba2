import pytest

from orchestrator.results.model import exit_status
from tests.report.samples import result


@pytest.mark.parametrize(
    ("results", "accept", "status"),
    [
        ([result("pass"), result("skipped")], "pass", 0),
        ([result("built")], "built", 0),
        ([result("built"), result("pass")], "pass", 4),
        ([result("fail", expected=True)], "pass", 0),
        ([result("fail"), result("error")], "built", 1),
        ([result("pass", expected=False)], "built", 1),
        ([result("error"), result("built")], "pass", 3),
        ([result("skipped")], "built", 4),
        ([], "built", 4),
    ],
)
def test_the_first_status_that_applies(results, accept, status):
    assert exit_status(results, accept) == status
