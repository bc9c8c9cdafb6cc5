import csv
import io

import pytest

from playhall.engine.support.errors import BadInput
from playhall.viz.course.gradebook import fill_gradebook, read_gradebook
from playhall.viz.course.gradebook_cells import MAX_BYTES, MAX_CELLS
from tests.viz.course.marks import TITLE, graded_in, mark

# {zoe} and {bo} stand where the marks go.
CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),{TITLE} (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Madeup, Zoë",101,007,zmadeup@example.edu,"A, B",9.50,{{zoe}},95.00
"Sample, Bo",102,008,bsample@example.edu,A,"=1+1",{{bo}},
"Unseen, Cy",103,009,cunseen@example.edu,A,,3.00,15.00
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",Notes
"Participant 31","Zoë Madeup",z@example.edu,Submitted,{zoe},20.00,Yes,"Two
lines, ""quoted"" too"
"Participant 32","Bo Sample",b@example.edu,Submitted,{bo},20.00,Yes,
"Participant 33","Cy Unseen",c@example.edu,"No submission",,20.00,Yes,
"""
GERMAN = """\
ID;Vollständiger Name;ID-Nummer;Status;Gruppe;Punktzahl;Bestwertung;Änderbar
Teilnehmer/in31;Zoë Madeup;7;Zur Bewertung abgegeben;;{zoe};20,00;Ja
Teilnehmer/in32;Bo Sample;8;Zur Bewertung abgegeben;;{bo};20,00;Ja
Teilnehmer/in33;Cy Unseen;9;Keine Abgabe;;;20,00;Ja
"""
BY_IDS = [
    mark("first", 12.5, ids={"canvas": "101", "moodle": "31"}),
    mark("second", 0, "no-bot", ids={"canvas": "102", "moodle": "32"}),
]
BY_NAMES = [mark("Zoë Madeup", 12.5), mark("Bo Sample", 0)]
EMPTY = {"zoe": "", "bo": ""}


def fill(folder, sheet, marks=BY_IDS, **changes):
    data = sheet if isinstance(sheet, bytes) else sheet.encode()
    (folder / "mine.csv").write_bytes(data)
    graded = graded_in(folder, marks, **changes)
    filled = fill_gradebook(read_gradebook(folder / "mine.csv", graded.assignment), graded)
    assert (folder / "mine.csv").read_bytes() == data
    return filled


def text_of(filled):
    return filled.path.read_bytes().decode()


def resaved(text, decimal=".", **dialect):
    rows = [
        [cell.replace(".", decimal) if cell[:1].isdigit() else cell for cell in row]
        for row in csv.reader(io.StringIO(text))
    ]
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(rows)
    return saved.getvalue()


FORMS = {
    "as exported": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "cp1252": lambda text: text.encode("cp1252"),
    "UTF-16 with tabs": lambda text: ("\ufeff" + resaved(text, delimiter="\t")).encode("utf-16-le"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "semicolons": lambda text: resaved(text, ",", delimiter=";").encode(),
    "decimal commas among commas": lambda text: resaved(text, ",").encode(),
    "all quoted": lambda text: resaved(text, quoting=csv.QUOTE_ALL).encode(),
    "title and blank rows": lambda text: (
        f"sep=,\nTerm 1, class 2, week 3\n\n{text},,,\n\n".encode()
    ),
    "upper case": lambda text: text.upper().encode(),
}


@pytest.mark.parametrize("marks", [BY_IDS, BY_NAMES], ids=["ids", "names"])
@pytest.mark.parametrize("sheet", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
@pytest.mark.parametrize("form", FORMS)
def test_only_the_marks_change_and_the_form_stays(tmp_path, form, sheet, marks):
    filled = fill(tmp_path, FORMS[form](sheet.format(**EMPTY)), marks)
    assert filled.path == tmp_path / "gradebook.csv"
    assert filled.path.read_bytes() == FORMS[form](sheet.format(zoe="12.50", bo="0.00"))
    assert (filled.unmatched_students, filled.remarks) == ((), ())
    assert [row.lower() for row in filled.unmatched_rows] in (
        ["unseen, cy (103)"],
        ["cy unseen (33)"],
    )


@pytest.mark.parametrize("marks", [BY_IDS, BY_NAMES], ids=["ids", "names"])
def test_moodles_columns_are_found_in_any_language(tmp_path, marks):
    filled = fill(tmp_path, GERMAN.format(**EMPTY), marks)
    assert text_of(filled) == GERMAN.format(zoe="12,50", bo="0,00")
    assert filled.column == "Punktzahl"


def test_canvas_is_read_in_another_language_and_with_names_apart(tmp_path):
    french = f"Étudiant;ID;Groupe;{TITLE} (8)\nPoints possibles;;;40\nMadeup, Zoë;101;A;{{}}\n"
    assert text_of(fill(tmp_path, french.format(""), BY_NAMES)) == french.format("25")
    apart = f"LastName,FirstName,ID,Section,{TITLE} (8)\nMadeup,Zoë,101,A,{{}}\n"
    assert text_of(fill(tmp_path, apart.format(""), BY_NAMES)) == apart.format("12.5")


def test_a_worksheet_for_blind_marking_is_filled_by_its_ids(tmp_path):
    sheet = (
        "Identifiant,Statut,Note,Note maximale\nParticipant 31,Remis,{},20\nParticipant 5,,,20\n"
    )
    filled = fill(tmp_path, sheet.format(""))
    assert text_of(filled) == sheet.format("12.5")
    assert (filled.unmatched_students, filled.unmatched_rows) == (("second",), ("5",))


@pytest.mark.parametrize("sheet", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
@pytest.mark.parametrize(("maximum", "zoe"), [("100.00", "62.50"), ('"1,000.00"', "625.00")])
def test_marks_are_scaled_to_the_sheets_maximum(tmp_path, sheet, maximum, zoe):
    sheet = sheet.replace("20.00", maximum)
    filled = fill(tmp_path, sheet.format(**EMPTY))
    assert text_of(filled) == sheet.format(zoe=zoe, bo="0.00")
    assert "the assignment out of 20, so the marks in it are scaled" in filled.remarks[0]


def test_the_maximum_is_taken_from_any_row_and_its_lack_is_told(tmp_path):
    sheet = MOODLE.replace("20.00", "", 1).replace("20.00", "1.00E+02")
    assert text_of(fill(tmp_path, sheet.format(**EMPTY))) == sheet.format(zoe="62.50", bo="0.00")
    sheet = MOODLE.replace("20.00", "")
    filled = fill(tmp_path, sheet.format(**EMPTY))
    assert text_of(filled) == sheet.format(zoe="12.5", bo="0")
    assert filled.remarks == ("The gradebook gives no maximum. The marks are out of 20.",)


def test_a_missing_column_is_added_and_then_found_again(tmp_path):
    before = CANVAS.format(zoe="1.00", bo="")
    filled = fill(tmp_path, before, title="=Week 2, cops")
    added = ['"\'=Week 2, cops"', "", "20.00", "12.50", "0.00", ""]
    after = "".join(f"{a},{b}\n" for a, b in zip(before.splitlines(), added, strict=True))
    assert text_of(filled) == after
    assert "one was added" in filled.remarks[0]
    assert "set title in the assignment's file" in filled.remarks[0]
    again = fill(tmp_path, after, title="=Week 2, cops")
    assert (text_of(again), again.remarks) == (after, ())


def test_an_added_title_is_spelt_so_that_the_encoding_can_hold_it(tmp_path):
    sheet = "Student,ID,Section\r\nZoë Madeup,101\r\n".encode("cp1252")
    filled = fill(tmp_path, sheet, title="Łódź")
    assert filled.path.read_bytes() == b"Student,ID,Section,Lodz\r\nZo\xeb Madeup,101,,12.5\r\n"


@pytest.mark.parametrize(
    ("headers", "title", "chosen"),
    [
        ("Bots 2 (7),BOTS (8)", "Bots", "BOTS (8)"),
        ("Quiz (7),HW 3: Bots (8)", "Bots", "HW 3: Bots (8)"),
        ("Bots (7),Bots (8)", "Bots (7)", "Bots (7)"),
        ("Robots (7),Bots Current Score", "Bots", "Bots"),
    ],
)
def test_the_column_is_chosen_by_the_title(tmp_path, headers, title, chosen):
    sheet = f"Student,ID,Section,{headers}\nZoë,101,A,,\n"
    assert fill(tmp_path, sheet, title=title).column == chosen


def test_a_read_only_column_is_never_filled(tmp_path):
    sheet = "Student,ID,Section,Bots\nPoints Possible,,,(read only)\nZoë,101,A,7\n"
    assert text_of(fill(tmp_path, sheet, title="Bots")).endswith(
        "(read only),20\nZoë,101,A,7,12.5\n"
    )


def test_an_excused_student_is_left_and_a_changed_grade_is_told(tmp_path):
    filled = fill(tmp_path, CANVAS.format(zoe="4.00", bo="EX"))
    assert text_of(filled) == CANVAS.format(zoe="12.50", bo="EX")
    assert filled.remarks == (
        "Left as they were, being excused or locked: second.",
        "The copy changes 1 grade that you had: first.",
    )
    locked = MOODLE.replace("Yes", "No").format(**EMPTY)
    assert text_of(fill(tmp_path, locked)) == locked


def test_the_teachers_file_is_kept_even_where_the_copy_would_go(tmp_path):
    own = tmp_path / "gradebook.csv"
    own.write_bytes(CANVAS.format(**EMPTY).encode())
    graded = graded_in(tmp_path, BY_IDS)
    spelt_otherwise = tmp_path / ".." / tmp_path.name / own.name
    filled = fill_gradebook(read_gradebook(spelt_otherwise, graded.assignment), graded)
    assert own.read_bytes().decode() == CANVAS.format(**EMPTY)
    assert filled.path.name == "gradebook-filled.csv"
    assert text_of(filled) == CANVAS.format(zoe="12.50", bo="0.00")


def grades_for(folder, names, marks):
    """The grade in each row, of a class whose ids count from 1."""
    rows = [f'"{name}",{n},00{n}5,user{n}@example.edu,A,\n' for n, name in enumerate(names, 1)]
    header = f"Student,ID,SIS User ID,SIS Login ID,Section,{TITLE}\n"
    filled = fill(folder, header + "".join(rows), marks)
    return [line.rpartition(",")[2] for line in text_of(filled).splitlines()[1:]], filled


@pytest.mark.parametrize(
    ("student", "ids"),
    [
        *((name, {}) for name in ("Zoë Ann O'Müller", "ZOE_ANN-O'MULLER", "omullerzoeann")),
        *((name, {}) for name in ("omllerzoann", "omüllerzoëann", "Zoe Ann OMueller")),
        *((name, {}) for name in ("Zoe\u0308 Ann O’Mu\u0308ller", "user2", "2", "0025")),
        ("Bo Sample", {"canvas": "2"}),
        ("Bo Sample", {"sid": "25"}),
        ("Bo Sample", {"email": "USER2@example.edu"}),
    ],
)
def test_a_student_is_found_by_any_id_and_then_by_any_spelling(tmp_path, student, ids):
    names = ["Sample, Bo", "O'Müller, Zoë Ann", "O'Müller, Zoë"]
    assert grades_for(tmp_path, names, [mark(student, ids=ids)])[0] == ["", "20", ""]


@pytest.mark.parametrize(
    ("names", "marks", "why"),
    [
        (["Sample, Bo", "Sample, Bo"], [mark("Bo Sample")], "fits the rows Sample, Bo (1) and"),
        (["Sample, Zoë", "Sample, Zoé"], [mark("samplezoe")], "fits the rows"),
        (["Sample, Bo"], [mark("Bo Sample"), mark("bo-sample")], "and so does a classmate"),
        (["Sample, Bo"], [mark("samplebo", ids={"canvas": "9"})], "has the id 9, unlike the row"),
    ],
)
def test_there_is_no_guess_between_two(tmp_path, names, marks, why):
    grades, filled = grades_for(tmp_path, names, marks)
    assert not any(grades)
    assert filled.unmatched_students == tuple(each.student for each in marks)
    assert len(filled.unmatched_rows) == len(names)
    assert why in filled.remarks[-1]


def test_names_that_differ_only_in_an_accent_or_a_character_are_kept_apart(tmp_path):
    marks = [mark("Zoé Sample", 1), mark("Zoë Sample", 2), mark("王伟", 3)]
    assert grades_for(tmp_path, ["Sample, Zoë", "Sample, Zoé", "王薇"], marks)[0] == ["2", "1", ""]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (b"PK\x03\x04\x14\x00", "is a workbook or a zip.*choose CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "is a workbook"),
        (bytes(range(256)), "is not a text file"),
        ("", "neither a Canvas gradebook"),
        ("Name,Mark,Remark\nBo,1,Good\n", "neither a Canvas gradebook"),
        ("Student,ID,Section\n", "no students"),
        ("Student,ID,Section\nSample, Bo,102,A\n", "line 2 has more cells than the header"),
        ('Student,ID,Section\nZoë,101,A\n"Bo,102,A\n', "line 3 opens a quote"),
        (CANVAS.replace("Quiz", TITLE), r"Salad \(7\)' and .* all fit the title"),
        (CANVAS.replace(TITLE, f"{TITLE} report"), "has grades, and only part of it is the title"),
        (CANVAS.replace("20.00", "1.000"), "line 3: the maximum grade '1.000' may be 1 or 1000"),
        (CANVAS.replace("20.00", "lots"), "line 3: the maximum grade 'lots' is no number"),
        (MOODLE.replace("20.00", "30", 1), "is '30' on line 2, and '20.00' on line 4"),
        (MOODLE.replace("Maximum grade", "Scale"), "graded on a scale"),
        (GERMAN.replace("20,00", "gut"), "line 1 has no column for a grade"),
        ("Kennung,Name,A,B,C\nTeilnehmer 1,Bo,,20,20\n", "any of the columns 'A' and 'B'"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(tmp_path, sheet, message):
    with pytest.raises(BadInput, match=f"mine.csv.*{message}"):
        fill(tmp_path, sheet.format(**EMPTY) if isinstance(sheet, str) else sheet)
    assert not (tmp_path / "gradebook.csv").exists()


@pytest.mark.parametrize(("size", "unit"), [(MAX_BYTES, "bytes"), (MAX_CELLS, "cells")])
def test_a_file_over_a_limit_is_refused(tmp_path, size, unit):
    with pytest.raises(BadInput, match=f"over the limit of {size:,} {unit}"):
        fill(tmp_path, b"," * (size + 1))
