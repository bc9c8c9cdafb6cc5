"""A student's feedback says what they need, and nothing that they must not know."""

import os
import re
import shutil
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from msgspec import structs

from playhall.engine.contract.registry import registered
from playhall.engine.course.league import WITHDRAWN
from playhall.engine.course.records import RungResult
from playhall.engine.support.errors import BadInput
from playhall.viz.course import feedback, feedback_findings, feedback_replay
from playhall.viz.course.feedback import write_feedback
from playhall.viz.course.feedback_findings import Findings, Inquiry
from playhall.viz.course.feedback_games import MarkedGames, MarkedTable
from playhall.viz.course.feedback_ladder import ladder_of
from playhall.viz.course.feedback_paths import PathHider
from playhall.viz.course.teacher_page import write_teacher_page
from playhall.viz.course.worst_games import worst_games
from tests.browser import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.support import ROOT, thorough_only
from tests.viz.course.small_class import (
    ASSIGNMENT,
    HOSTILE,
    SEED,
    SmallClass,
    all_that_is_in,
    assert_stayed_text,
    bot,
    words_in,
)

WITH_A_RIVAL = ASSIGNMENT.replace("mean = 5000", 'beat = "g1-v0"')
LEAGUE = "[league]\nheats = 2\ngames = 4\n"
HASTY = bot(f'self.note({HOSTILE!r} + " in " + __file__)\nreturn "take"')
FAULTY = bot(f"""
if view.value % 3 == 0:
    raise ValueError({HOSTILE!r} + " at " + __file__)
if view.value % 3 == 1:
    return "grab"
return "take"
""")
ADA, BO, CY, DI = "Ada Madeup", "Bo Notreal", "Cy & Nobody's #1", "Di Copycat"
CLASS = {ADA: ("hasty_ada.py", HASTY), BO: ("faulty_bo.py", FAULTY), CY: None}
CLASS[DI] = CLASS[ADA]
FLAG = "It has the same files as somebody."


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("teachers-own-folder") / "hw1"
    home.mkdir()
    small = SmallClass(home, WITH_A_RIVAL + LEAGUE)
    graded = small.grade(CLASS, Ada={"flags": (FLAG,)}, Cy={"reason": f"No bot. {HOSTILE}"})
    small.told.clear()  # of what the league said
    write_feedback(graded, small.venue)
    assert small.told == []
    return small, graded


@pytest.fixture
def copied(marked, tmp_path):
    """The course, moved to a folder that the test may change."""
    small, graded = marked
    shutil.copytree(graded.folder, tmp_path / "out")
    told = []
    venue = structs.replace(small.venue, folder=tmp_path / "out", tell=told.append)
    return structs.replace(graded, folder=venue.folder), venue, told


def page_of(graded, student):
    return graded.folder / "feedback" / student / "index.html"


def games_of(graded, student, rival=False):
    rung = next(mark for mark in graded.latest.students if mark.student == student).rungs[-1]
    folder = rung.rival_folder if rival else rung.folder
    return MarkedGames(graded.folder, MarkedTable(folder, rung.games))


def test_it_gives_the_mark_the_rungs_the_next_idea_and_the_league(marked):
    _, graded = marked
    mark, words = graded.latest.students[0], words_in(page_of(graded, ADA))
    assert "20 / 100" in words
    assert "Next: Out of reach Hold out for <more>." in words
    assert all(rung.summary in words for rung in mark.rungs)
    assert "Your alias is Quiet Otter 1" in words
    assert re.search(r"Your rank is [12–]+ of 2", words)
    assert "hasty_ada.py was taken for your bot, in Python" in words
    assert re.search(r"costliest habits Took a bowl worth passing.* Costs \d", words)
    assert "Faults" not in words


def test_the_teacher_is_told_of_a_bot_that_the_league_withdrew(copied):
    words = words_in(write_teacher_page(copied[0], None))
    assert f"not in the league 1 {BO}{WITHDRAWN}" in words


def test_a_zero_has_its_reason(marked):
    words = words_in(page_of(marked[1], CY))
    assert f"No bot was found in what you handed in No bot. {HOSTILE}" in words
    assert "not in this round's league. It did not play." in words


def test_faults_are_grouped_and_each_is_explained(marked):
    _, graded = marked
    words = words_in(page_of(graded, BO))
    counts = re.findall(r"(It crashed|It made an illegal move) (\d+) times", words)
    assert len(counts) == 2
    assert sum(int(count) for _, count in counts) == graded.latest.students[1].faults
    assert f"ValueError: {HOSTILE} at faulty_bo.py (faulty_bo.py, line 6)" in words
    assert "faulty_bo.py, line 6: raise ValueError(" in words
    values = [int(value) for value in re.findall(r"Its view: .*?\bvalue: (\d+)", words)]
    assert values[0] % 3 == (0 if counts[0][0] == "It crashed" else 1)


def test_the_worst_game_is_where_the_rival_led_by_most(marked):
    _, graded = marked
    own, rival = games_of(graded, ADA), games_of(graded, ADA, rival=True)
    scores = [(game.scores[seat], rival.played[game.game].scores[seat]) for game, (seat,) in own]
    mine, theirs = min(scores, key=lambda pair: (pair[0] - pair[1], pair[0]))
    assert mine < theirs
    said = f"You scored {mine}, where the bot to beat scored {theirs}"
    assert said in words_in(page_of(graded, ADA))
    assert worst_games(own, None, "score", 1)[0].score == min(scores)[0]


def test_a_folder_holds_nothing_of_a_classmate_the_teacher_or_the_seed(marked):
    _, graded = marked
    marks = graded.latest.students
    schedule = games_of(graded, ADA).run.schedule
    seeds = [SEED, *(schedule.game_at(number).seed for number in range(1, schedule.total + 1))]
    for mark in marks:
        everything = all_that_is_in(page_of(graded, mark.student).parent)
        secrets = [*map(str, seeds), FLAG, "teachers-own-folder", str(ROOT)]
        for other in marks:
            if other is not mark:
                secrets += [other.student, *other.submission.ids.values()]
            if other.submission.digest != mark.submission.digest:
                secrets.append(other.main_file)
        assert [secret for secret in secrets if secret and secret in everything] == []
    assert " in hasty_ada.py" in all_that_is_in(page_of(graded, ADA).parent)  # so films are read


@pytest.mark.parametrize("student", [BO, DI])
def test_a_folder_stands_alone(marked, student):
    page = page_of(marked[1], student)
    links = set(re.findall(r'<a [^>]*href="([^#"][^"]*)"', page.read_text("utf-8")))
    replays = {f"replays/{path.name}" for path in (page.parent / "replays").iterdir()}
    assert links == replays
    assert len(replays) == feedback_findings.MOST_REPLAYS


def test_an_error_cannot_have_a_file_of_the_teachers_quoted(tmp_path, monkeypatch):
    monkeypatch.setattr(Inquiry, "_add_replays", lambda *_: None)
    small = SmallClass(tmp_path)
    secret = tmp_path / "secret.txt"
    secret.write_text("the teacher's secret", "utf-8")
    message = f"(../../../secret.txt, line 1) ({secret}, line 1) {secret}:1"
    graded = small.grade({ADA: ("mine.py", bot(f"raise ValueError({message!r})"))})
    write_feedback(graded, small.venue)
    words = words_in(page_of(graded, ADA))
    assert "ValueError: (../../../secret.txt, line 1)" in words
    assert "the teacher's secret" not in words


def test_an_error_cannot_pass_on_the_deals_of_other_games(tmp_path, monkeypatch):
    monkeypatch.setattr(feedback_findings, "MOST_REPLAYS", 1)
    hoarder = bot("""
seen = vars(os).setdefault("seen", [])
seen.append(view.value)
if len(seen) > 6:
    raise ValueError(f"I have seen {seen * 20} and no more")
return "take"
""")
    small = SmallClass(tmp_path)
    graded = small.grade({ADA: ("mine.py", hoarder)})
    write_feedback(graded, small.venue)
    longest = re.compile(r"(?:\d+, ){12}")
    assert any(longest.search(str(played.faults)) for played, _ in games_of(graded, ADA))
    everything = all_that_is_in(page_of(graded, ADA).parent)
    hoards = re.findall(r"I have seen .{0,100}", everything)
    assert hoards
    assert not any(map(longest.search, hoards))
    assert "crashed: a fallback move was played" in everything
    assert "did not happen when the game was played again" in everything


def test_a_new_round_in_a_moved_folder_redoes_nothing_and_loses_nothing(copied, monkeypatch):
    graded, venue, _ = copied
    folder = page_of(graded, ADA).parent
    before = {path: path.read_bytes() for path in folder.rglob("*.html")}
    del before[folder / "index.html"]
    monkeypatch.setattr(Inquiry, "find", lambda inquiry: pytest.fail("It was found again."))
    second = structs.replace(graded.latest, number=2)
    write_feedback(structs.replace(graded, rounds=(graded.latest, second)), venue)
    assert {path: path.read_bytes() for path in before} == before
    assert folder / "round-1.html" in before
    assert 'href="round-1.html"' in (folder / "index.html").read_text("utf-8")
    assert "this is the work from round 1" in words_in(folder / "round-2.html")


@thorough_only
def test_a_lost_replay_is_made_again_just_as_it_was(copied):
    graded, venue, _ = copied
    folder = page_of(graded, ADA).parent
    before = all_that_is_in(folder)
    next((folder / "replays").iterdir()).unlink()
    write_feedback(graded, venue)
    assert all_that_is_in(folder) == before


@thorough_only
def test_a_part_that_fails_costs_only_itself_and_is_tried_again(copied, monkeypatch):
    graded, venue, told = copied
    shutil.rmtree(graded.folder / "cache")
    monkeypatch.setattr(feedback_findings, "find_habits", lambda games: 1 / 0)
    monkeypatch.setattr(feedback_findings, "MOST_REPLAYS", 1)
    (graded.folder / graded.latest.students[0].rungs[0].folder / "run.json").write_bytes(b"?")
    write_feedback(graded, venue)
    assert told[0].startswith(f"The feedback for {ADA} lacks its games (")
    assert told[1].startswith(f"The feedback for {DI} lacks its games (")
    assert told[2:] == [f"The feedback for {BO} lacks its habits (division by zero)."]
    assert "20 / 100" in words_in(page_of(graded, ADA))
    words = words_in(page_of(graded, BO))
    assert all(part in words for part in ("It crashed", "worst games", "could not be made"))
    assert not (graded.folder / "cache").exists()


def test_a_worker_that_dies_costs_one_student_their_findings(copied, monkeypatch):
    def dying(function, inquiries, jobs):
        for inquiry in inquiries:
            if inquiry.replay_folders[0].parent.name == ADA:
                raise BadInput("A worker died.")
            yield Findings()

    graded, venue, told = copied
    shutil.rmtree(graded.folder / "cache")
    shutil.rmtree(graded.folder / "feedback")
    monkeypatch.setattr(feedback, "map_in_workers", dying)
    write_feedback(graded, venue)
    lack = "lacks its faults, habits and replays (A worker died.)."
    assert told == [f"The feedback for {student} {lack}" for student in (ADA, DI)]
    assert all(page_of(graded, student).is_file() for student in CLASS)


@thorough_only
def test_workers_write_the_same_feedback(copied):
    graded, venue, _ = copied
    before = all_that_is_in(graded.folder / "feedback")
    shutil.rmtree(graded.folder / "cache")
    shutil.rmtree(graded.folder / "feedback")
    write_feedback(graded, structs.replace(venue, jobs=2))
    assert all_that_is_in(graded.folder / "feedback") == before


@thorough_only
def test_a_bot_that_plays_otherwise_is_shown_with_the_moves_that_were_marked(copied, monkeypatch):
    graded, venue, _ = copied
    mark = graded.latest.students[0]
    other = SmallClass(graded.folder.parent).keep("other", "mine.py", bot('return "pass"'))
    alone = structs.replace(graded.latest, students=(mark,))
    shutil.rmtree(graded.folder / "cache")
    monkeypatch.setattr(feedback_findings, "MOST_REPLAYS", 1)
    before = words_in(page_of(graded, ADA))
    entries = {mark.submission.digest: other}
    write_feedback(structs.replace(graded, rounds=(alone,), entries=entries), venue)
    words = words_in(page_of(graded, ADA))
    assert "played otherwise" not in before
    assert "played otherwise at step" in words
    assert re.findall(r"You scored .*? wins? with \d+", words)[0] in before


def test_a_long_game_is_cut_to_its_end_or_to_the_part_that_matters(marked, monkeypatch):
    monkeypatch.setattr(feedback_replay, "MOST_MOMENTS", 4)
    match = games_of(marked[1], ADA).match(1)
    start, end = feedback_replay._part_to_show(match, 0, None)
    assert 0 < start < end == len(match.steps)
    start, end = feedback_replay._part_to_show(match, 0, 0)
    assert 0 == start < end < len(match.steps)


@thorough_only
def test_a_plugins_game_gets_feedback(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "goofspiel")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "examples" / "goofspiel"), prepend=os.pathsep)
    for layer, name in (("games", "Goofspiel"), ("bots", "ROSTER")):
        point = EntryPoint("goofspiel", f"goofspiel:{name}", f"playhall.{layer}")
        monkeypatch.setitem(registered(layer), "goofspiel", point)
    assignment = ASSIGNMENT.replace("fruit", "goofspiel").replace("3xdumb", "3xmatcher")
    small = SmallClass(tmp_path, assignment)
    code = bot('self.note("Low first")\nreturn f"bid {view.hands[self.briefing.seat][0]}"')
    graded = small.grade({ADA: ("mine.py", code)})
    write_feedback(graded, small.venue)
    assert small.told == []
    assert "Low first" in all_that_is_in(page_of(graded, ADA).parent / "replays")


def test_paths_are_hidden_however_they_are_written(tmp_path):
    own, course = tmp_path / "course" / "built" / "abc", tmp_path / "course"
    hide = PathHider([own], [course, Path(tmp_path.anchor)])
    assert hide(f"at ({own / 'mine.js'}:3:5)") == "at (mine.js:3:5)"
    assert hide(repr(str(own / "data.txt"))) == "'data.txt'"
    assert hide(f"in {own}, or {course / 'x'}") == f"in ., or …{os.sep}x"
    assert hide((own / "mine.mjs").as_uri()) == "mine.mjs"
    assert hide("3/4 of a/b") == "3/4 of a/b"


@pytest.mark.parametrize("lower_is_better", [False, True])
def test_on_a_gauge_the_better_side_is_the_right(lower_is_better):
    rung = RungResult("", "", "", 0, 1, "missed", "", mean=10, target=20, ci95=5)
    gauge = ladder_of([rung], lower_is_better)[0].gauge
    assert (gauge.mean_at > gauge.target_at) == lower_is_better
    assert gauge.reach == pytest.approx(abs(gauge.mean_at - gauge.target_at) / 2, abs=0.1)
    assert 0 < gauge.mean_at - gauge.reach < gauge.mean_at + gauge.reach < 100


def test_in_a_browser_an_error_and_a_note_stay_text(marked, tabs):
    _, graded = marked
    tab = tabs.open(page_of(graded, BO).as_uri())
    assert_stayed_text(tab)
    assert_fits(tab)
    tab.goto(page_of(graded, ADA).as_uri())
    tab.locator("#habits a").first.click()
    tab.get_by_text("in hasty_ada.py").first.wait_for()
    assert_stayed_text(tab)


@thorough_only
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_every_page_fits_and_is_accessible(marked, tabs, size, scheme):
    for student in (BO, CY):
        tab = tabs.open(page_of(marked[1], student).as_uri(), size, color_scheme=scheme)
        assert_fits(tab)
        assert_accessible(tab)


def test_it_gives_a_real_command_folds_the_league_and_is_linked_from_its_replays(marked):
    _, graded = marked
    page = page_of(graded, ADA)
    assert "grade ./hw1 ./hasty_ada.py" in words_in(page)
    assert re.search(r"<details>\s*<summary>Show the leaders.*\s*<table>", page.read_text("utf-8"))
    replays = list(page.parent.glob("replays/*.html"))
    assert replays
    assert all(b'<a href="../index.html">' in replay.read_bytes() for replay in replays)


def test_practice_lists_tries_and_names_its_games_from_where_it_was_run(copied, monkeypatch):
    graded, venue, _ = copied
    ada = graded.latest.students[0]
    first = structs.replace(graded.latest, practice=True, students=(ada,), league=None)
    graded = structs.replace(graded, rounds=(first, structs.replace(first, number=2)))
    monkeypatch.chdir(graded.folder.parents[1])
    write_feedback(graded, venue)
    words = words_in(page_of(graded, ADA))
    assert "Try 1 hasty_ada.py" in words
    assert f"review {graded.folder.parent.name}/out/games/" in words
