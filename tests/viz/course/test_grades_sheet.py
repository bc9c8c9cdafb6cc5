import csv
import io

from playhall.viz.course.grades_sheet import write_grades
from tests.viz.course.marks import graded_in, mark


def lines_of(folder, *marks):
    data = write_grades(graded_in(folder, marks)).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_everybody_has_a_line_with_their_rungs_lateness_and_reason(tmp_path):
    zoe, bo = lines_of(
        tmp_path,
        mark("Zoë Madeup", 12.5, late=True, ids={"canvas": "101"}, faults=2, flags=("A.", "B.")),
        mark("Bo Sample", 0.0, "cannot-start", "SyntaxError at line 3.\nMend it."),
    )
    assert zoe == {
        "student": "Zoë Madeup",
        "canvas_id": "101",
        "alias": "Amber Otter",
        "points": "12.5",
        "out_of": "20",
        "status": "ok",
        "late": "yes",
        "round": "1",
        "faults": "2",
        "rung 1: Play by the rules": "5",
        "rung 2: Be choosy": "7.5",
        "reason": "",
        "flags": "A. B.",
    }
    assert (bo["points"], bo["rung 2: Be choosy"], bo["late"]) == ("0", "0", "no")
    assert (bo["status"], bo["reason"]) == ("cannot-start", "SyntaxError at line 3. Mend it.")


def test_text_stays_text(tmp_path):
    (line,) = lines_of(
        tmp_path, mark("=1+1", 0, "no-bot", "@SUM(A1);-2\x1b[2J\udcff", ids={"email": "+a"})
    )
    assert (line["student"], line["email"]) == ("'=1+1", "'+a")
    assert line["reason"] == "'@SUM(A1);'-2?[2J?"


def test_a_reason_keeps_the_first_error_and_no_carets(tmp_path):
    error = "mine.c does not compile:\nmine.c:3:9: error: expected ';'"
    in_c = f"{error}\n    3 | int a\n      |     ^\nmine.c:9:1: error: another"
    in_node = "It stopped: mine.js:3\nlet a b;\n      ^\n\nSyntaxError: Unexpected identifier"
    marks = [mark("Bo Sample", 0, "cannot-start", reason) for reason in (in_c, in_node)]
    assert [line["reason"] for line in lines_of(tmp_path, *marks)] == [
        "mine.c does not compile: mine.c:3:9: error: expected ';'",
        "It stopped: mine.js:3 SyntaxError: Unexpected identifier",
    ]
