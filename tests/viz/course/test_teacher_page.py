"""The teacher's page, from made-up marks."""

import re
from html import unescape
from urllib.parse import unquote

import pytest
from msgspec import structs

from playhall.engine.course.graded import Graded
from playhall.engine.course.records import Mark, Round, RungResult, Submission
from playhall.viz.course.gradebook import Filled
from playhall.viz.course.teacher_figures import Bar, ladder_remarks, spread_of
from playhall.viz.course.teacher_page import write_teacher_page
from tests.browser import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.support import thorough_only
from tests.viz.course.small_class import HOSTILE, SmallClass, assert_stayed_text, words_in


def mark(student, reached, late=False, **fields):
    """`reached` says how many of two rungs, which are worth 20 and 80."""
    rungs = tuple(
        RungResult(title, "A goal", "", worth * got, worth, "reached" if got else "missed", "")
        for title, worth, got in [("First", 20, reached > 0), ("Second", 80, reached > 1)]
    )
    submission = Submission(student, student, f"{student} {reached}", late=late)
    points = sum(rung.points for rung in rungs)
    plain = Mark(student, f"Alias {student[:2]}", points, 100, "ok", "", 0, submission, 2, rungs)
    return structs.replace(plain, **fields)


FIRST = (mark("Ada Madeup", 1), mark("Bo Notreal", 2), mark("Cy #1 100%", 1))
SECOND = (
    mark("Ada Madeup", 2, late=True, flags=("It has the same files as Émile Fictif.", HOSTILE)),
    mark("Bo Notreal", 0, status="cannot-start", reason=f"SyntaxError: {HOSTILE}"),
    mark("Cy #1 100%", 1, handed_in=1),
    mark("Émile Fictif", 2),
    mark(HOSTILE, 1),
    mark("W" * 100, 1),
)


def written(path, sandbox="bubblewrap"):
    rounds = tuple(
        Round(number, "2027-01-31", sandbox, False, marks)
        for number, marks in enumerate([FIRST, SECOND], start=1)
    )
    graded = Graded(SmallClass(path).assignment, path, rounds, {}, None)
    filled = Filled(path / "gradebook.csv", "Bots", ("Émile Fictif",), (HOSTILE,), ("A remark.",))
    return write_teacher_page(graded, filled)


def test_it_tells_everything(tmp_path):
    words = words_in(written(tmp_path))
    for part in [
        "Students6 Mean43.3 / 100 Median20 Zeros1 Flagged1 Late1 Absent1",
        f"Zeros 1 Bo Notreal SyntaxError: {HOSTILE}",
        "Ada Madeup 100 / 100 It has the same files as Émile Fictif.",
        "Late 1 Ada Madeup",
        "Absent from this download 1 Cy #1 100% (round 1)",
        "1. First A goal 5 2. Second A goal 2",
        "2 students handed in changed files. The mean mark by round: 46.7 → 43.3.",
        "Marks that fell 1 Bo Notreal 100 → 0",
        "Marks that rose 1 Ada Madeup 20 → 100",
        "New in this round 3 Émile Fictif",
        "no row in the gradebook 1 Émile Fictif",
        f"with no student 1 {HOSTILE}",
        "A remark.",
    ]:
        assert part in words


def test_it_warns_if_the_sandbox_was_off(tmp_path):
    assert "The sandbox was off" not in words_in(written(tmp_path))
    assert "The sandbox was off" in words_in(written(tmp_path, sandbox=None))


def test_it_links_to_each_students_feedback_and_to_a_site_that_exists(tmp_path):
    def links():
        found = re.findall(r'<a href="([^"#]*)"', written(tmp_path).read_text("utf-8"))
        return {unquote(unescape(link)) for link in found}

    feedback = {f"feedback/{each.student}/index.html" for each in SECOND}
    assert links() == {*feedback, "gradebook.csv", "submissions/Ada Madeup 2/"}
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").touch()
    assert "site/index.html" in links()


def test_many_different_marks_are_put_in_bands():
    assert spread_of(FIRST, 100) == [Bar("0", 0), Bar("20", 2), Bar("100", 1)]
    bars = spread_of([mark("Ada", 0, points=points) for points in range(101)], 100)
    assert bars == [*(Bar(f"{low}+", 10) for low in range(0, 100, 10)), Bar("100", 1)]


@pytest.mark.parametrize(
    ("reached", "said"),
    [
        ([0, 1, 2] * 3, "The rungs tell this class apart, with 3 different marks."),
        ([1] + [2] * 8, "8 of the 9 bots that started have 100 points. Add a harder one."),
        ([0] + [1] * 8, "Try a smaller step there. Nobody has reached “Second” yet."),
    ],
)
def test_it_says_whether_the_rungs_tell_the_class_apart(reached, said):
    marks = [mark("Ada", count) for count in reached]
    assert " ".join(ladder_remarks(marks)).endswith(said)
    assert ladder_remarks(marks[:3]) == []


def test_in_a_browser_names_stay_text_and_students_are_found_and_sorted(tmp_path, tabs):
    tab = tabs.open(written(tmp_path).as_uri())
    assert_stayed_text(tab)
    assert_fits(tab)
    names = tab.locator("#students tbody tr:visible a")
    tab.get_by_role("button", name="Mark").click()
    assert names.all_inner_texts()[:2] == ["Ada Madeup", "Émile Fictif"]
    tab.get_by_role("button", name="Mark").click()
    assert names.first.inner_text() == "Bo Notreal"
    tab.get_by_role("searchbox").fill("fictif EMILE")
    assert names.all_inner_texts() == ["Émile Fictif"]


@thorough_only
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_it_fits_and_is_accessible(tmp_path, tabs, size, scheme):
    tab = tabs.open(written(tmp_path, sandbox=None).as_uri(), size, color_scheme=scheme)
    assert_fits(tab)
    assert_accessible(tab)


def test_a_flag_links_to_the_students_files(tmp_path):
    flagged = mark("Ada", 1, flags=("It is odd.",), main_file="src/bot #2.py")
    latest = Round(1, "2027-01-31", None, False, (flagged, mark("Bo", 1)))
    graded = Graded(SmallClass(tmp_path).assignment, tmp_path, (latest,), {}, None)
    page = write_teacher_page(graded, None).read_text("utf-8")
    links = re.findall(r'href="submissions/([^"]*)', page)
    assert links == ["Ada%201/src/bot%20%232.py", "Ada%201/"]
    assert "--unranked STUDENT" in page
