import re
import shutil

import pytest
from msgspec import structs

from playhall.engine import BadInput
from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment_file import MAX_RUNGS, read_assignment
from playhall.engine.course.assignment_tables import seats_of
from tests.support import ROOT

STORED = ROOT / "tests" / "stored" / "assignment-v1"
TOP = 'game = "fruit"\nbots = "3xdumb"\n'
RUNG = "[[rungs]]\npoints = 1\nno-faults = true\n"
SECOND = f"{TOP}{RUNG}[[rungs]]\npoints = 1\n"
COPS = 'game = "cops"\nrole = "robber"\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "assignment.toml").write_text(text, "utf-8")
        return read_assignment(tmp_path)

    return read


def test_a_stored_assignment_of_format_1_opens_whole():
    it = read_assignment(STORED)
    assert structs.astuple(it)[:7] == ("Every key of format 1", "fruit", "player", 7, 2.5, 256, 10)
    clean, level, first = it.rungs
    assert (it.out_of, clean.no_faults, level.idea) == (7.5, True, "Be choosy.")
    assert level.beat.program.path == STORED / "rival.py"
    assert (first.mean, first.measure, level.measure) == (0.4, "wins", "score")
    assert clean.table == level.table
    assert [(rung.table.games, rung.table.most_games) for rung in it.rungs[1:]] == [
        (24, 48),
        (30, 120),
    ]
    seats = seats_of(load_game("fruit"), "player", first.table.keys)
    assert [seat and seat.name for seat in seats] == ["fixed:bar=1.2", "./rival.py", None]
    assert (it.league.heats, it.league.games, it.league.measure) == (20, 6, "wins")
    assert (it.league.keys["players"], it.league.keys["bowl"]) == ([6], [4])


def test_the_docs_example_reads_and_has_the_defaults_that_they_give(read):
    page = (ROOT / "docs" / "assignments.md").read_text("utf-8")
    it = read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    table = it.rungs[0].table
    found = {"seed": it.seed, "time-limit": it.time_limit, "memory": it.memory_mb}
    for key, value in (found | {"games": table.games}).items():
        assert f"| `{key}` | {value:g} |" in page
    assert table.most_games == 8 * table.games
    assert f"`heats` ({it.league.heats})" in page
    assert f"of a heat ({it.league.games})" in page
    assert "bots" not in it.league.keys


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RUNG, "the key game must name a game"),
        (f'game = "frut"\n{RUNG}', "key game: Unknown game 'frut'. Did you mean fruit?"),
        (f"format = 2\nnew-key = 1\n{TOP}{RUNG}", "format is 2, and this Playhall reads up to 1"),
        (f'game = "cops"\n{RUNG}', 'Add role = "robber" or role = "cop"'),
        (f'game = "cops"\nrole = "cob"\n{RUNG}', "key role: Unknown role 'cob'. Did you mean cop?"),
        (f"timelimit = 1\n{TOP}{RUNG}", "Unknown key 'timelimit'. Did you mean time-limit?"),
        (f'memory = "1 GB"\n{TOP}{RUNG}', "memory must be a whole number of megabytes"),
        (f"time-limit = true\n{TOP}{RUNG}", "time-limit must be a number of seconds"),
        (f"points = 1\n{TOP}{RUNG}", "the key points is a rung's"),
        (TOP, "Begin each with [[rungs]]"),
        (f"{TOP}[rungs]\npoints = 1", "Begin each with [[rungs]]"),
        (f"{TOP}[[rung]]\npoints = 1", "Did you mean rungs?"),
        (TOP + RUNG * (MAX_RUNGS + 1), f"over {MAX_RUNGS} rungs"),
        (TOP + RUNG.replace("1", "0"), "points add up to 0"),
        (TOP + f'{RUNG}title = "A"\n' * 2, "rung 2: an earlier rung has the title 'A'"),
        (f"{TOP}[[rungs]]\nmean = 1", "rung 1: the key points is missing"),
        (SECOND, "rung 2: it has no goal"),
        (f"{SECOND}no-faults = false", "rung 2: it has no goal"),
        (f'{SECOND}mean = 0\nbeat = "dumb"', "rung 2: it has the goals beat and mean. Keep one"),
        (f'{SECOND}beats = "dumb"', "rung 2: Unknown key 'beats'. Did you mean beat?"),
        (f'{SECOND}beat = "dum"', "rung 2, key beat: Unknown bot 'dum'. Did you mean dumb?"),
        (f'{SECOND}beat = "dumb,fixed"', "rung 2, key beat: beat takes one bot"),
        (f"{SECOND}beat = 150", "rung 2, key beat: beat must name a bot"),
        (f'{SECOND}beat = "./gone.py"', "rung 2, key beat: gone.py: there is no such file"),
        (f'{SECOND}beat = "human"', "rung 2, key beat:"),
        (f"{SECOND}mean = nan", "rung 2, key mean: mean must be a number"),
        (f'{SECOND}mean = 60\nmeasure = "wins"', "For 60%, write 0.6"),
        (f"{SECOND}mean = 1\ngames = 5", "rung 2, key games: games must be a whole number from 20"),
        (f"{SECOND}mean = 1\nmost-games = 50", "rung 2: most-games is 50, which is under games"),
        (f"{SECOND}mean = 1\nbowl = [3, 6]", "rung 2, key bowl: bowl takes one value"),
        (f"{SECOND}mean = 1\nseed = 3", "rung 2: the key seed is the whole assignment's"),
        (f"{SECOND}mean = 1\nplayers = 3", "rung 2: bots fills 3 seats, at a table of 3"),
        (f'{COPS}{RUNG}bots = "diary-robber"', "rung 1: bots leaves the student no robber seat"),
        (f'{COPS}[[rungs]]\nbeat = "mcgruff"', "'mcgruff' plays the cop, and the students play"),
        (f'game = "gunslinger"\n{RUNG}players = 3\nenemies = 5', "rung 1: "),
        (f"league = true\n{TOP}{RUNG}", "the key league must be a heading"),
        (f"{TOP}{RUNG}[league]\nheat = 3", "league: Unknown key 'heat'. Did you mean heats?"),
        (f"{TOP}{RUNG}[league]\npoints = 3", "league: the key points is a rung's"),
        (f'{TOP}{RUNG}[league]\nplayers = 2\nbots = "2xdumb"', "league: bots fills 2 seats"),
    ],
    ids=lambda value: value[-30:].replace("\n", " "),
)
def test_a_slip_is_named(read, text, words):
    with pytest.raises(BadInput) as error:
        read(text)
    assert "assignment.toml" in str(error.value)
    assert words in str(error.value)
    assert " --" not in str(error.value)


def test_a_folder_without_an_assignment_says_how_to_make_one(tmp_path):
    with pytest.raises(BadInput, match="new-assignment"):
        read_assignment(tmp_path)


def test_a_mean_of_0_is_a_goal(read):
    assert read(f"{SECOND}mean = 0").rungs[1].mean == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_reads_the_same(read, tmp_path, encoding):
    text = f'title = "Café"\ntime-limit = 2\n{TOP}{RUNG}'
    clean = read(text)
    untidy = (
        text.replace("\n", "\r\n").replace("time-limit", "Time_Limit").replace("rungs", "Rungs")
    )
    clean.path.write_bytes(untidy.encode(encoding))
    assert read_assignment(tmp_path) == clean


def test_a_digest_follows_what_is_played_and_not_how_it_is_spelt(read):
    def digest(keys):
        return read(f'game = "fruit"\n{RUNG}{keys}').rungs[0].table.digest

    plain = digest('bots = "2xdumb"')
    assert digest('bots = ["dumb", "Dumb"]\nplayers = 3\nbowl = 12') == plain
    others = ['bots = "3xdumb"', 'bots = "dumb,fixed"', 'bots = "2xdumb"\nbowl = 3']
    assert len({plain, *map(digest, others)}) == 4


def test_a_digest_follows_a_teachers_bot_and_not_its_folder(tmp_path):
    def digest(folder):
        return read_assignment(folder).rungs[2].table.digest

    moved = shutil.copytree(STORED, tmp_path / "moved")
    assert digest(moved) == digest(STORED)
    rival = moved / "rival.py"
    rival.write_text(rival.read_text().replace('"take"', '"pass"'))
    assert digest(moved) != digest(STORED)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ('"Friday,  before class"', "Friday, before class"),
        ("2027-02-05", "Friday 5 February 2027"),
        ("2027-02-05 23:59:00", "Friday 5 February 2027, 23:59"),
        ("2027-02-05T23:59:00-05:00", "Friday 5 February 2027, 23:59 UTC-05:00"),
    ],
)
def test_a_deadline_is_text_or_a_date(read, value, words):
    assert read(f"due = {value}\n{TOP}{RUNG}").due == words


@pytest.mark.parametrize("name", ["week2.zip", "mine.py"])
def test_submissions_in_the_assignments_place_are_told_the_order(tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04")
    with pytest.raises(BadInput, match="The assignment comes first"):
        read_assignment(tmp_path / name)
