"""One student's project is not taken for a class, nor a class for one student's project."""

import pytest

from playhall.engine.course.downloads.reading import is_one_bot, read_download
from playhall.engine.support.errors import BadInput
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, within, write_folder, zipped

BOT = python_bot()["mine.py"]
JAVA, C = made_up.java_bot()["mine.java"], made_up.c_bot()["mine.c"]
JAVASCRIPT = made_up.javascript_bot()["mine.js"]
PDF = made_up.pdf_only()["report.pdf"]
STRATEGY, PLUMBING = JAVA.split("// What a Bot has")
ONE_STUDENT = {
    "python": made_up.python_bot_with_helpers(),
    "javascript": made_up.javascript_bot_with_helpers(),
    "java": made_up.java_bot_with_helpers(),
    "c": made_up.c_bot_with_helpers(),
    "java in two": {"Bot.java": STRATEGY, "Plumbing.java": "//" + PLUMBING},
    "tests and a report": {"smart.py": BOT, "test_smart.py": BOT, "report.pdf": "", "README": ""},
    "a project": {"src/smart.py": BOT, "tests/fake.py": BOT, "data/a.json": "", "docs/a.md": ""},
    "two in src": {"src/greedy.py": BOT, "src/careful.py": BOT},
    "the starter": {"smart.py": BOT, "starter.py": BOT, "starter/mine.py": BOT},
    "the assignment": {"smart.py": BOT, "hw1/assignment.toml": "", "hw1/mine.py": BOT},
    "versions": {"mine.py": BOT, "mine2.py": BOT, "mine_old.py": BOT, "mine copy.py": BOT},
    "named versions": {"ada.py": BOT, "ada_v2.py": BOT, "ada (1).py": BOT, "old/ada.py": BOT},
    "a sparring partner": {"mine.py": BOT, "greedy.py": BOT},
    "bots that it uses": {"smart.py": "import a, kinds.b\n" + BOT, "a.py": BOT, "kinds/b.py": BOT},
    "data with numbers": {"mine.py": BOT, "run_1_2_a.csv": "", "run_1_3_a.csv": ""},
    "code with numbers": {"mine.py": BOT, "try_1_2_a.py": ""},
    "numbered folders": {"v1/a.py": BOT, "v2/a.py": BOT, "v3/a.py": BOT, "final/a.py": BOT},
    "a script": {"smart.py": BOT, "train.py": "import smart\n"},
}
CLASSES = {
    "files": ({"ada.py": BOT, "bo.py": BOT}, "ada bo"),
    "dates": ({"a_2027_1_5.py": BOT, "b_2027_1_5.py": BOT}, "a_2027_1_5 b_2027_1_5"),
    "odd names": ({"data/x.py": BOT, "lib/x.py": BOT, "bin/x.py": BOT}, "bin data lib"),
    "a starter too": (
        {"copy.py": BOT, "original.py": BOT, "starter.py": BOT},
        "copy original starter",
    ),
    "numbers": ({"bot1.py": BOT, "bot2.py": BOT}, "bot1 bot2"),
    "languages": (
        {"a.java": JAVA, "b.java": JAVA, "c.c": C, "d.c": C, "e.js": JAVASCRIPT},
        "a b c d e",
    ),
    "a syntax error": ({"ada.py": BOT, "bo.py.txt": "def ("}, "ada bo"),
    "no bot": ({"ada.py": BOT, "bo.py": BOT, "cy.pdf": PDF, "di.py": "print(1)"}, "ada bo cy di"),
    "one usual name": ({"ada.py": BOT, "bo.py": BOT, "mine.py": BOT}, "ada bo mine"),
    "a report each": ({"ada.py": BOT, "ada.pdf": PDF, "bo.py": BOT, "bo.pdf": PDF}, "ada bo"),
    "mixed": ({"ada.py": BOT, "bo/mine.py": BOT, "cy.zip": zipped(python_bot())}, "ada bo cy"),
    "one bot and a pdf": ({"ada/mine.py": BOT, "bo/report.pdf": PDF}, "ada bo"),
    "teacher's files": (
        {"a/x.py": BOT, "b/x.py": BOT, "handout.pdf": "", "README.md": ""},
        "a b",
    ),
    "repositories": (
        {"a/.git/HEAD": "", "a/src/x.py": BOT, "b/x.py": BOT, "c/.git/HEAD": ""},
        "a b c",
    ),
    "whole assignments": (
        {f"{name}/{file}": BOT for name in "ab" for file in ("assignment.toml", "mine.py")},
        "a b",
    ),
}


@pytest.mark.parametrize("case", ONE_STUDENT)
def test_one_students_project_is_one_bot(case, form, read):
    files = ONE_STUDENT[case]
    path = read.write(within("project", files), form)
    download = read_download(path, read.course)
    assert download.is_one_bot
    assert is_one_bot(path)
    assert len(read.kept(download.submissions[0])) == len(files)


@pytest.mark.parametrize("case", CLASSES)
def test_a_class_gives_everyone_a_line(case, form, read):
    files, students = CLASSES[case]
    download = read(files, form)
    assert not download.is_one_bot
    assert [each.student for each in download.submissions] == students.split()


def test_a_guess_says_what_was_assumed_and_how_to_say_otherwise(read):
    (remark,) = read({"greedy.py": BOT, "careful.py": BOT}).remarks
    assert remark.startswith("Took careful and greedy for different students.")
    assert "give the bot's own file" in remark
    for files in ({"mine.py": BOT, "zed.py": BOT}, {"mine.py": "print(1)", "zed.py": BOT}):
        (remark,) = read(files).remarks
        assert remark.startswith("Took mine.py and zed.py for one student's work.")
        assert "put each in a folder" in remark
    assert "ada.py and bo.pdf for one" in read({"ada.py": BOT, "bo.pdf": PDF}).remarks[0]
    assert "ada and starter for one" in read({"ada/a.py": BOT, "starter/a.py": BOT}).remarks[0]
    assert read(ONE_STUDENT["python"]).remarks == read(ONE_STUDENT["a script"]).remarks == ()


def test_a_caller_that_knows_it_has_one_student_is_believed(read):
    for files in ({"greedy.py": BOT, "careful.py": BOT}, {"report.pdf": "text"}):
        download = read(files, one_bot=True)
        assert (download.is_one_bot, read.kept(download.submissions[0])) == (True, files)
    assert not read(made_up.moodle({"A": python_bot(), "B": python_bot()}), one_bot=True).is_one_bot


def test_in_a_class_a_file_brings_its_helper_and_nothing_of_anyone_elses(read):
    greedy = "import ada_tools, bo, cy\nopen('grades.csv'), open('cy/mine.py')\n" + BOT
    files = {"ada.py": greedy, "ada_tools.py": "", "bo.py": BOT, "cy/mine.py": BOT, "di.py": BOT}
    assert read.by_student(read(files | {"grades.csv": "secret"})) == {
        "ada": {"ada.py": greedy, "ada_tools.py": ""},
        "bo": {"bo.py": BOT},
        "cy": {"mine.py": BOT},
        "di": {"di.py": BOT},
    }


def test_importing_the_whole_class_does_not_make_it_one_students(read):
    files = {f"{name}.py": BOT for name in "bcde"} | {"a.py": "import b, c, d, e\n" + BOT}
    assert len(read(files).submissions) == len(files)


@pytest.mark.parametrize("case", ["python", "javascript", "java", "c"])
def test_a_single_file_brings_only_what_it_uses(case, read):
    files = ONE_STUDENT[case]
    others = {"other.py": BOT, "other.java": JAVA, "other.c": C, "diary.txt": "", "photos/a": ""}
    others["engine/a.py"] = ""  # as in a clone of Playhall
    folder = write_folder(read.folder / "home", files | others)
    download = read_download(folder / next(iter(files)), read.course)
    assert (download.is_one_bot, read.by_student(download)) == (True, {"mine": files})
    assert "and bar.json, which it uses" in download.remarks[0]


def test_a_courses_folder_inside_the_submissions_is_skipped(tmp_path):
    earlier = {"earlier/course.json": "{}", "earlier/submissions/0a/mine.py": BOT}
    folder = write_folder(tmp_path, {"ada/mine.py": BOT, "bo/mine.py": BOT} | earlier)
    first = read_download(folder, folder / "out")
    assert [each.student for each in first.submissions] == ["ada", "bo"]
    assert read_download(folder, folder / "out") == first


@pytest.mark.parametrize("inside", ["", "submissions"])
def test_grading_never_writes_among_the_submissions_themselves(inside, tmp_path):
    folder = write_folder(tmp_path / inside, {"ada.py": BOT, "bo.py": BOT})
    with pytest.raises(BadInput, match="Give --out another folder"):
        read_download(folder, tmp_path)
    assert sorted(path.name for path in folder.iterdir()) == ["ada.py", "bo.py"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.py", f"# José\n{BOT}"),
        ("mine.py", f"# -*- coding: utf-8 -*-\n# José\n{BOT}"),
        ("mine.js", f"// José\n{JAVASCRIPT}"),
        ("mine.java", f"// José\n{JAVA}"),
        ("mine.c", f"// José\n{C}"),
    ],
    ids=["python", "wrongly declared", "javascript", "java", "c"],
)
def test_source_in_another_encoding_is_kept_as_utf8_and_data_is_not(read, name, text, encoding):
    data = "José".encode(encoding)
    (one,) = read({name: text.encode(encoding), "names.txt": data}).submissions
    assert read.kept(one) == {name: text, "names.txt": data.decode(errors="replace")}
    assert one.remarks == (f"Converted {name} to UTF-8. Set your editor to save as UTF-8.",)


def test_python_that_declares_its_encoding_is_kept_as_it_is(read):
    data = f"#!/usr/bin/python\n# coding: cp1252\n# José\n{BOT}".encode("cp1252")
    (one,) = read({"mine.py": data}).submissions
    assert (read.kept(one), one.remarks) == ({"mine.py": data.decode(errors="replace")}, ())


def test_one_file_with_canvass_name_is_that_students_bot(read, tmp_path):
    files = {
        "madeupada_LATE_105_9999_mine-1.py": f"import helper\n{BOT}",
        "madeupada_LATE_105_9998_helper.py": "OWNER = 'Ada'\n",
        "notrealbo_106_10000_helper.py": "OWNER = 'Bo'\n",
        "bot_2027_11_final.py": BOT,
    }
    write_folder(tmp_path / "all", files)
    download = read_download(tmp_path / "all" / "madeupada_LATE_105_9999_mine-1.py", read.course)
    (ada,) = download.submissions
    assert download.is_one_bot
    assert (ada.student, ada.key, ada.late) == ("madeupada", "canvas:105", True)
    assert ada.ids == {"canvas": "105"}
    assert read.kept(ada) == {"mine.py": f"import helper\n{BOT}", "helper.py": "OWNER = 'Ada'\n"}
    (dated,) = read_download(tmp_path / "all" / "bot_2027_11_final.py", read.course).submissions
    assert (dated.key, list(read.kept(dated))) == ("one-bot", ["bot_2027_11_final.py"])
