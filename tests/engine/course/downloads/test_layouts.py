"""Each course system's download gives each student their own files, under their own names."""

import pytest

from playhall.engine.course.downloads import layouts
from playhall.engine.course.downloads.reading import is_one_bot, read_download
from playhall.engine.support.errors import BadInput
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, within, zipped

ADA, BO, ZOE = "Ada Example", "Bo Example", "Zoë Exämple"
CLASS = {
    ADA: made_up.python_bot_with_helpers(),
    BO: made_up.java_bot_with_helpers(),
    ZOE: made_up.c_bot_with_helpers(),
}
BOT = python_bot()["mine.py"]
METADATA = "submission_metadata.yml"
LAYOUTS = {
    "canvas": (
        made_up.canvas(CLASS, resubmitted=CLASS),
        ["exampleada", "examplebo", "exämplezoë"],
    ),
    "anonymous": (
        made_up.canvas(CLASS, anonymous=True),
        ["anon_a1001", "anon_a1002", "anon_a1003"],
    ),
    "moodle": (made_up.moodle(CLASS), CLASS),
    "gradescope": (made_up.gradescope(CLASS), CLASS),
    "folders": (made_up.folder_each(CLASS), CLASS),
    "zips": (made_up.zip_each(CLASS), CLASS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_back_what_was_handed_in(layout, form, read):
    files, students = LAYOUTS[layout]
    download = read(files, form)
    assert read.by_student(download) == dict(zip(students, CLASS.values(), strict=True))
    assert (download.is_one_bot, download.remarks) == (False, ())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_wrapping_and_order_change_nothing(layout, read):
    files, _ = LAYOUTS[layout]
    backwards = dict(reversed(files.items()))
    wrapped = within("week 1/all", backwards) | {"grades.csv": "", "__MACOSX/week 1/._all": ""}
    plain = read(files).submissions
    assert read(wrapped).submissions == plain
    assert read({"all.zip": zipped(files)}, "folder").submissions == plain


def test_a_digest_follows_the_files_and_not_the_layout(read):
    digests = {
        tuple(each.digest for each in read(files).submissions) for files, _ in LAYOUTS.values()
    }
    assert len(digests) == 1
    different = [python_bot(), python_bot(1.2), {"bot.py": BOT}, python_bot() | {"empty": ""}]
    assert len({read(files).submissions[0].digest for files in different}) == len(different)


def test_canvas_gives_ids_and_lateness(read):
    ada, bo, _ = read(made_up.canvas(CLASS, late=[BO])).submissions
    assert (ada.ids, ada.late, bo.ids, bo.late) == (
        {"canvas": "1001"},
        False,
        {"canvas": "1002"},
        True,
    )
    ada, bo, _ = read(made_up.canvas(CLASS, late=[BO], anonymous=True)).submissions
    assert (ada.ids, ada.late, bo.student, bo.late) == ({}, False, "anon_a1002", True)


def test_a_canvas_student_keeps_their_key_when_late_or_renamed(read):
    (before,) = read({"exampleada_7_100_mine.py": BOT}).submissions
    (after,) = read({"wedada_LATE_7_205_mine-1.py": BOT}).submissions
    assert (after.key, after.digest) == (before.key, before.digest)
    assert "mine-1.py to mine.py" in after.remarks[0]


@pytest.mark.parametrize(
    ("uploaded", "expected"),
    [
        ({"1_helper-2.py": "a", "2_table-1.json": "b"}, {"helper.py": "a", "table.json": "b"}),
        ({"9_helper-1.py": "old", "10_helper-2.py": "new"}, {"helper.py": "new"}),
        ({"1_data-1.csv": "a", "2_data-2.csv": "b"}, {"data-1.csv": "a", "data-2.csv": "b"}),
        ({"1_a.py": "'x-1.csv'", "2_x-1.csv": ""}, {"a.py": "'x-1.csv'", "x-1.csv": ""}),
        ({"1_a.py": "'x-1.csv'", "2_x-1-1.csv": ""}, {"a.py": "'x-1.csv'", "x-1.csv": ""}),
        ({"1_mine.py-1.txt": "a", "2_run_3_4_b.csv": ""}, {"mine.py": "a", "run_3_4_b.csv": ""}),
        ({"1_a-0f8fad5b-d9cb-469f-a165-70867728950e.py": ""}, {"a.py": ""}),
    ],
)
def test_canvas_numbering_is_undone_only_where_canvas_added_it(uploaded, expected, read):
    download = read({f"ada_7_{name}": data for name, data in uploaded.items()})
    assert read.by_student(download) == {"ada": expected}


def test_text_and_link_entries_get_a_line_and_a_reason(read):
    entries = {"ada_1_text.html": "<p>hi", "bo_LATE_2_link.html": "<a>", "cy_3_9_mine.py": BOT}
    ada, bo, cy = read(entries | {"cy_3_text.html": ""}).submissions
    assert ada.problem.startswith("A text entry was handed in")
    assert (bo.problem[:6], bo.late, cy.problem) == ("A link", True, "")
    (ada,) = read({"Ada_1_assignsubmission_onlinetext_/onlinetext.html": "<p>hi"}).submissions
    assert ada.problem.startswith("Online text was handed in")


def test_a_bot_that_the_teacher_adds_by_hand_is_graded_too(read):
    download = read(made_up.canvas(CLASS) | {"by_email.py": BOT, "notes.txt": ""})
    assert read.by_student(download)["by_email"] == {"by_email.py": BOT}
    assert download.remarks == (
        "Also graded by_email, though not named as Canvas would.",
        "Passed over notes.txt, as no student's.",
    )


def test_moodle_flat_and_with_no_last_underscore(read, form):
    files = made_up.moodle({BO: CLASS[BO]}, flat=True) | {"A_B_7_assignsubmission_file/a.py": BOT}
    download = read(files, form)
    assert read.by_student(download) == {"A_B": {"a.py": BOT}, BO: CLASS[BO]}
    assert [each.ids for each in download.submissions] == [{"moodle": "7"}, {"moodle": "1001"}]


def test_names_are_fit_for_folders_and_no_two_are_alike(read):
    names = ["Sam Lee", "SAM LEE", "CON", 'A: "B"?', "..", "Rene\u0301e", "é" * 200, "a\x1b[2J"]
    download = read(made_up.moodle(dict.fromkeys(names, python_bot())))
    assert {each.student for each in download.submissions} == {
        *("Sam Lee (1001)", "SAM LEE (1002)", "CON_", "A_ _B__", "student"),
        *("Renée", "é" * 50, "a_[2J"),
    }


def test_gradescope_partners_share_files_and_keep_their_keys(read):
    students = {(ADA, BO): python_bot(), ZOE: python_bot(1.2)}
    ada, bo, zoe = first = read(made_up.gradescope(students, late=[ZOE])).submissions
    assert (ada.digest, ada.group) == (bo.digest, bo.group)
    assert (bool(ada.group), zoe.group, ada.late, zoe.late) == (True, "", False, True)
    assert bo.ids == {"sid": "1002", "email": "s1002@example.invalid"}
    second = read(made_up.gradescope(students, first_number=900)).submissions
    assert [each.key for each in second] == [each.key for each in first]


def test_gradescope_metadata_as_ruby_writes_it(read):
    metadata = """---
submission_9:
  :submitters: &1
  - :name: !binary |-
      Wm/Dqw==
    :sid: 00123
    :email:
  :created_at: &2 2027-01-30 10:00:00.000000000 Z
  :history:
  - :submitters: *1
    :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {score: 1}
submission_10:
  :submitters: *1
submission_11:
  :submitters:
  - :name: No
"""
    folders = {f"submission_{number}/a.py": str(number) for number in (9, 10, 12)}
    download = read(folders | {METADATA: metadata.replace("\n", "\r\n").encode("utf-16")})
    assert read.by_student(download) == {
        "No": {},
        "submission_12": {"a.py": "12"},
        "Zoë": {"a.py": "10"},
    }
    assert "no files" in download.submissions[0].problem
    assert download.submissions[2].ids == {"sid": "00123"}
    assert download.remarks == (
        "Zoë has several submissions. Took submission_10.",
        f"{METADATA} names nobody for submission_12.",
    )


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ("a:\n  b: 1\n c: 2\n", "line 3, cannot be read"),
        ("[" * 5_000, "cannot be read"),
        ("- a\n", "lists no :submitters"),
        (b"\x00\x01\x02", "lists no :submitters"),
    ],
    ids=["indent", "deep", "list", "binary"],
)
def test_damaged_metadata_is_refused(metadata, message, read):
    with pytest.raises(BadInput, match=f"{METADATA}.*{message}.*Export"):
        read({"submission_1/mine.py": BOT, METADATA: metadata})


@pytest.mark.parametrize("files", [{}, {"notes.txt": "", "photos/a.png": ""}])
def test_an_unknown_layout_is_refused_with_what_was_expected(files, form, read):
    with pytest.raises(BadInput, match=r"(?s)no bot is here.*Canvas.*Moodle.*Gradescope.*one bot"):
        is_one_bot(read.write(files, form))
    assert not read.course.exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("all.zip", "damaged, or is no zip"), ("all.rar", "no folder, zip or bot"), ("", "no such")],
)
def test_a_file_that_is_no_download_is_refused(name, message, read):
    made_up.write_folder(read.folder, {"all.zip": "text", "all.rar": "text"})
    with pytest.raises(BadInput, match=message):
        read_download(read.folder / (name or "missing"), read.course)


def test_too_many_students_are_refused_before_any_is_kept(read, monkeypatch):
    monkeypatch.setattr(layouts, "MAX_STUDENTS", 2)
    with pytest.raises(BadInput, match="3 students, and the limit is 2"):
        read(made_up.moodle(CLASS))
    assert list(read.course.iterdir()) == []
