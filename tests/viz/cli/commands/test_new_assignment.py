import html
import json
import re
import shutil
import zipfile

import pytest

from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.support.quoting import quote_command
from playhall.engine.table.trial_tables import load_trials
from playhall.viz.cli.commands import new_assignment
from playhall.viz.course.handout import handout_of
from playhall.viz.course.new_assignment import assignment_text, shipped_name
from tests.support import ROOT, words_of

ROLES = [(game, role) for game in game_names() for role in load_trials(game).rivals]


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    """A new assignment, hw1, in the working folder. Its autograder is slow, and is left out."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(new_assignment, "write_autograder", lambda folder, _: folder / "a.zip")
    assert cli("new-assignment", "fruit", "hw1")[0] == 0
    return tmp_path / "hw1"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def watch_commands(page):
    found = re.findall(r"</summary><pre>(.*?)</pre>", page)
    return [words_of(html.unescape(command))[1:] for command in dict.fromkeys(found)]


def test_it_writes_all_that_a_course_needs_and_names_no_folder_in_it(cli, tmp_path):
    folder = tmp_path / "week 1" / "hw1"
    status, out, _ = cli("new-assignment", "fruit", folder)
    assert status == 0
    assert quote_command([folder.as_posix()]) in out
    assert sorted(path.name for path in (folder / "starter").iterdir()) == [
        "mine.c",
        "mine.java",
        "mine.js",
        "mine.py",
    ]
    for path in [folder / "assignment.toml", folder / "handout.html", *folder.glob("starter/*")]:
        text = path.read_text("utf-8")
        assert "week 1" not in text
        assert ROOT.as_posix() not in text
    with zipfile.ZipFile(folder / "gradescope" / "autograder.zip") as autograder:
        packed = autograder.read("assignment/assignment.toml")
    assert packed == (folder / "assignment.toml").read_bytes()


@pytest.mark.parametrize(("game", "role"), ROLES)
def test_each_role_has_a_ladder_and_a_handout_whose_commands_play(folder, cli, game, role):
    assert shipped_name(load_game(game), role)
    assert cli("new-assignment", game, "hw2", "--role", role)[0] == 0
    assignment = read_assignment("hw2")
    page = folder.with_name("hw2").joinpath("handout.html").read_text("utf-8")
    assert (assignment.game, assignment.role) == (game, role)
    assert all(rung.title in html.unescape(page) for rung in assignment.rungs)
    status, out, _ = cli(*watch_commands(page)[-1], "--json", "--in-process", "--seed", 1)
    assert (status, json.loads(out)["faults"]) == (0, [])


@pytest.mark.parametrize(("game", "role"), ROLES)
def test_a_game_with_no_ladder_gets_one_from_its_levels(tmp_path, monkeypatch, game, role):
    monkeypatch.setattr("playhall.viz.course.new_assignment.shipped", lambda kind: [])
    (tmp_path / "assignment.toml").write_text(assignment_text(load_game(game), role), "utf-8")
    first, *rest = read_assignment(tmp_path).rungs
    assert first.no_faults
    assert len({rung.beat.name for rung in rest}) == len(rest) > 0


def test_run_again_it_keeps_the_teachers_work_and_updates_the_handout(folder, cli):
    edit(folder / "assignment.toml", "points = 20", "points = 47.5")
    edit(folder / "starter" / "mine.py", "0.5", "0.25")
    (folder / "starter" / "mine.c").unlink()
    before = contents(folder)
    assert cli("new-assignment", "fruit", "hw1")[0] == 0
    after = contents(folder)
    page = after.pop(folder / "handout.html").decode()
    del before[folder / "handout.html"]
    assert after == before
    assert "47.5 points" in page
    assert "127.5" in page
    assert "starter/mine.java" in page
    assert "starter/mine.c" not in page


def test_a_handout_that_was_edited_is_kept_and_the_teacher_is_told(folder, cli):
    edit(folder / "handout.html", "What to hand in", "Due on Friday")
    edit(folder / "assignment.toml", "points = 20", "points = 30")
    before = contents(folder)
    status, out, _ = cli("new-assignment", "fruit", "hw1")
    assert (status, contents(folder)) == (0, before)
    assert "NOT updated" in out


def test_a_handout_whose_line_ends_git_changed_is_still_updated(folder, cli):
    page = folder / "handout.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    edit(folder / "assignment.toml", "points = 20", "points = 31")
    cli("new-assignment", "fruit", "hw1")
    assert "31 points" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["coins", "hw1"], "is for Fruit Salad, and is left alone"),
        (["cops", "hw2"], "Add --role robber or --role cop"),
        (["fruit", "hw2", "--role", "cop"], "Unknown role"),
        (["fruit", "hw1/handout.html"], "is a file, and is left alone"),
        (["fruit", "hw1/handout.html/inside"], "cannot be written"),
        (["fruit", ""], "DIR is empty"),
    ],
)
def test_a_refusal_changes_nothing(folder, cli, arguments, words):
    before = contents(folder.parent)
    status, _, err = cli("new-assignment", *arguments)
    assert (status, contents(folder.parent)) == (2, before)
    assert words in err


def test_a_teachers_words_stay_text_in_the_handout(folder):
    edit(folder / "assignment.toml", "Be choosy", "<script>a</script>")
    edit(folder / "assignment.toml", "A bowl that", "If `a <b> c` then <i>")
    page = handout_of(read_assignment(folder))
    assert "&lt;script&gt;a" in page
    assert "<code>a &lt;b&gt; c</code> then &lt;i&gt;" in page


def test_the_handouts_commands_find_a_teachers_own_files(folder, cli):
    shutil.copytree(ROOT / "tests" / "stored" / "assignment-v1", folder, dirs_exist_ok=True)
    (folder / "mix.txt").write_text("1 " * 12)
    edit(folder / "assignment.toml", "power2", "mix.txt")
    command = watch_commands(handout_of(read_assignment(folder)))[-1]
    assert "./hw1/mix.txt" in command
    status, out, _ = cli(*command, "--json", "--in-process")
    assert (status, len(json.loads(out)["scores"])) == (0, 3)


def test_the_handout_tells_how_to_set_up_and_any_deadline(folder):
    page = handout_of(read_assignment(folder))
    assert "Get Playhall from your teacher" in page
    assert "py -3 play" in page
    assert "Due:" not in page
    edit(folder / "assignment.toml", 'game = "fruit"', 'game = "fruit"\ndue = "<Friday>"')
    assert "Due:</b> &lt;Friday&gt;" in handout_of(read_assignment(folder))


def test_the_handout_has_commands_for_each_language_and_explains_a_bots_settings(folder):
    page = html.unescape(handout_of(read_assignment(folder)))
    assert "javac -d ./hw1/starter/mine-classes ./hw1/starter/mine.java" in page
    assert re.search(r"check-bot fruit .cmd:node ./hw1/starter/mine.js", page)
    assert page.count("check-bot fruit") == 4
    assert "Words after a colon" in page
