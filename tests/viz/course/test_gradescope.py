import json

import pytest

from playhall.engine.support.errors import BadInput
from playhall.viz.course.gradescope import write_results
from tests.viz.course.marks import graded_in, mark


def results_of(folder, *marks, **changes):
    path = folder / "results" / "results.json"
    write_results(path, graded_in(folder, marks, **changes))
    return json.loads(path.read_text("ascii"))


def test_each_rung_is_a_test(tmp_path):
    results = results_of(tmp_path, mark("Ada", 5, faults=1, flags=("Has the same files as Bo.",)))
    assert results["score"] == 5
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        ("Play by the rules", 5, 5, "passed"),
        ("Be choosy", 0, 15, "failed"),
    ]
    assert results["tests"][1]["output"] == "Goal of Be choosy\nIt earned 0.\nPass a poor bowl."
    assert results["leaderboard"] == [
        {"name": "Points", "value": 5},
        {"name": "Mean score", "value": 140, "order": "desc"},
    ]
    assert "1 fault." in results["output"]
    assert "same files" not in json.dumps(results)


def test_the_leaderboard_has_the_lowest_first_where_that_is_best(tmp_path):
    assert results_of(tmp_path, mark("Ada"), game="together")["leaderboard"][1]["order"] == "asc"


@pytest.mark.parametrize("status", ["no-bot", "cannot-start"])
def test_a_zero_fails_every_test_and_gives_its_reason_as_text(tmp_path, status):
    results = results_of(tmp_path, mark("Ada", 0, status, "<b>é</b>\x1b[2J\nMend it."))
    assert results["score"] == 0
    assert results["output"] == "0 of 20 points.\n<b>é</b>?[2J\nMend it."
    assert [(t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        (0, 5, "failed"),
        (0, 15, "failed"),
    ]
    assert "Mend it." in results["tests"][0]["output"]
    assert {results[key] for key in results if key.endswith("_format")} == {"text"}
    assert results["leaderboard"] == [{"name": "Points", "value": 0}]


def test_a_class_is_refused(tmp_path):
    with pytest.raises(BadInput, match="--gradescope is for one submission, and there are 2"):
        results_of(tmp_path, mark("Ada"), mark("Bo"))
