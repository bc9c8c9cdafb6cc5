"""A league ranks a class in any game, and gives the same standings however it is run."""

import subprocess
import sys
from collections import Counter

import msgspec
import psutil
import pytest
from msgspec import structs

from playhall.engine import Bot
from playhall.engine.course.blocks import BlockPlayer, Venue
from playhall.engine.course.league import WITHDRAWN
from playhall.engine.course.league_schedule import league_schedule
from playhall.engine.course.records import League
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.saved_run import SavedRun
from tests.engine.course.leagues import assignment_in, class_of, league_of
from tests.support import ROOT, eventually, thorough_only

FORGETFUL = """
from playhall.engine import Bot
turns = 0
class Mine(Bot):
    def act(self, view):
        global turns
        turns += 1
        return "take" if view.must_take or turns % {} == 0 else "pass"
"""
DIES = """
import os
from playhall.engine import Bot
class Mine(Bot):
    def act(self, view):
        os._exit(1)
"""


class SlipsOnce(Bot):
    slipped = False

    def act(self, view):
        if not self.slipped:
            self.slipped = True
            return "sneeze"
        return "take"


def saved_games(folder, league):
    saved = Folder(folder / league.folder)
    return list(SavedRun(saved, saved.stored()).games())


def bot_files(folder, *sources):
    paths = [folder / f"bot{index}.py" for index in range(len(sources))]
    for path, source in zip(paths, sources, strict=True):
        path.write_text(source)
    return [str(path) for path in paths]


def test_tiers_of_bots_get_ranges_of_their_own(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 6", "heats = 36\ngames = 6")
    league = league_of(tmp_path, assignment, ["fixed:bar=0", "g1-v0"] * 4)
    assert {row.alias for row in league.rows[:4]} == {"Bot 001", "Bot 003", "Bot 005", "Bot 007"}
    assert [row.rank for row in league.rows] == [(1, 4)] * 4 + [(5, 8)] * 4
    assert {row.games for row in league.rows} == {216}
    ahead = league.cross_table.wins
    assert ahead[0][0] is None
    assert ahead[0][7] > 0.6
    assert ahead[0][7] + ahead[7][0] == pytest.approx(1, abs=0.002)


def test_the_means_are_those_of_the_saved_games_and_each_heat_has_its_own_deals(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 5\ngames = 3")
    league = league_of(tmp_path, assignment, ["dumb", "g1-v0", "fixed", "dumb"])
    games = saved_games(tmp_path, league)
    totals, seats = Counter(), Counter()
    for game, played in games:
        for seat, (row, score) in enumerate(zip(game.seating.rows, played.scores, strict=True)):
            totals[f"Bot {row:03}"] += score
            seats[f"Bot {row:03}", seat] += 1
    assert all(row.mean == totals[row.alias] / 15 for row in league.rows)
    assert {seats[row.alias, seat] for row in league.rows for seat in range(3)} == {5}
    assert Counter(Counter(game.seed for game, _ in games).values()) == {2: 15}


def test_pairs_can_be_ranked_by_wins(tmp_path):
    rules = 'heats = 30\ngames = 2\nmeasure = "wins"'
    assignment = assignment_in(tmp_path, "coins", "rows = 4", rules)
    league = league_of(tmp_path, assignment, ["random", "memo", "random"])
    best = league.rows[0]
    assert (best.alias, best.rank, best.mean) == ("Bot 001", (1, 1), best.wins)


def test_a_table_that_scores_together_is_one_bot_and_fewer_rounds_are_better(tmp_path):
    top = 'players = 2\nboard = "8x8"\nmax-rounds = 100'
    assignment = assignment_in(tmp_path, "together", top)
    league = league_of(tmp_path, assignment, ["random", "champion"])
    assert league.apart
    assert [row.alias for row in league.rows] == ["Bot 001", "Bot 000"]
    assert league.rows[0].mean < league.rows[1].mean
    assert league.cross_table.wins[0][1] > 0.5
    assert all(len(set(game.seating.rows)) == 1 for game, _ in saved_games(tmp_path, league))


def test_robbers_play_the_same_deals_against_the_same_cops(tmp_path):
    top = 'role = "robber"\nmap = "town"\ncops = 2\nmax-moves = 5\nlevel = "easy"'
    assignment = assignment_in(tmp_path, "cops", top, "heats = 3\ngames = 1")
    league = league_of(tmp_path, assignment, ["random-robber"] * 3)
    assert league.apart
    assert len({(row.mean, row.rank) for row in league.rows}) == 1
    assert league.cross_table.wins[0] == [None, 0.5, 0.5]


def test_a_fault_is_charged_to_its_own_bot(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3")
    league = league_of(tmp_path, assignment, [SlipsOnce, "dumb"])
    slipper, other = sorted(league.rows, key=lambda row: row.alias)
    games = saved_games(tmp_path, league)
    scored = sum(played.scores[game.seating.rows.index(0)] for game, played in games)
    assert slipper.mean == pytest.approx(scored / 12 - 20)
    assert (slipper.faults, slipper.wins, other.faults) == (12, 0, 0)


def test_a_bot_that_dies_is_withdrawn_and_the_rest_fare_as_if_it_had_never_entered(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 5\ngames = 1")
    sound = ["dumb", "g1-v0", "fixed"]
    league = league_of(tmp_path / "with", assignment, sound + bot_files(tmp_path, DIES))
    assert league.left_out == {"Bot 003": WITHDRAWN}
    assert league.rows == league_of(tmp_path / "without", assignment, sound).rows


@pytest.mark.parametrize(("heats", "rank", "warnings"), [(5, (1, 2), 1), (6, (1, 1), 0)])
def test_it_warns_if_the_heats_are_too_few_for_any_lead_to_count(tmp_path, heats, rank, warnings):
    rules = f'heats = {heats}\ngames = 2\nmeasure = "wins"'
    assignment, told = assignment_in(tmp_path, "coins", "rows = 5", rules), []
    league = league_of(tmp_path, assignment, ["memo", "greedy"], tell=told.append)
    assert league.rows[0].rank == rank
    assert sum("set heats to 6 or more" in message for message in told) == warnings


def test_one_bot_makes_no_league(tmp_path):
    assert league_of(tmp_path, assignment_in(tmp_path, "fruit"), ["dumb"]) is None
    assert not (tmp_path / "league").exists()


def test_a_rerun_plays_nothing_even_after_a_move(tmp_path, monkeypatch):
    assignment = assignment_in(tmp_path, "fruit", "players = 3")
    first = league_of(tmp_path / "here", assignment, ["dumb", "g1-v0"])
    (tmp_path / "here").rename(tmp_path / "there")
    monkeypatch.setattr(BlockPlayer, "_open_runner", lambda _: pytest.fail("It played again."))
    assert league_of(tmp_path / "there", assignment, ["dumb", "g1-v0"]) == first


def test_a_changed_class_gets_new_deals_and_the_old_games_stay(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 2\ngames = 1")
    deals = []
    for every in (2, 3):
        bots = ["dumb", *bot_files(tmp_path, FORGETFUL.format(every))]
        league = league_of(tmp_path, assignment, bots)
        deals += [game.seed for game, _ in saved_games(tmp_path, league)]
    assert len(set(deals)) == 4
    assert len(list((tmp_path / "league").glob("*/games.jsonl"))) == 2


def test_a_submission_whose_data_alone_has_changed_plays_again(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 2\ngames = 1")
    entrants = class_of(assignment, ["dumb", *bot_files(tmp_path, FORGETFUL.format(2))])
    entry, folders = entrants["Bot 001"], set()
    for digest in ("old", "new"):
        program = structs.replace(entry.program, folder=str(tmp_path / digest), owns_folder=True)
        entrants["Bot 001"] = entry.with_program(program)
        league = league_schedule(Venue(tmp_path, 1), assignment, assignment.league, entrants)
        folders.add(league.folder)
    assert len(folders) == 2


def test_a_block_that_was_cut_short_is_played_again_whole(tmp_path):
    """The bot counts turns from game to game, so half a block in a new process would differ."""
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 2\ngames = 4")
    bots = ["dumb", *bot_files(tmp_path, FORGETFUL.format(7))]
    whole = league_of(tmp_path, assignment, bots)
    games = tmp_path / whole.folder / "games.jsonl"
    lines = games.read_bytes().splitlines(keepends=True)
    games.write_bytes(b"".join(lines[:5]) + lines[5][:20])
    assert league_of(tmp_path, assignment, bots) == whole
    assert len(games.read_bytes().splitlines()) == 5 + 4


RUN = """
import sys
from pathlib import Path
import msgspec
from playhall.engine.course.assignment_file import read_assignment
from tests.engine.course.leagues import league_of
folder, jobs, assignment, *bots = sys.argv[1:]
if __name__ == "__main__":
    league = league_of(Path(folder), read_assignment(Path(assignment)), bots, jobs=int(jobs))
    print(msgspec.json.encode(league).decode())
"""


@thorough_only
def test_the_standings_are_the_same_after_a_kill_and_with_more_workers(tmp_path):
    assignment = assignment_in(tmp_path, "fruit", "players = 3", "heats = 8\ngames = 3")
    bots = bot_files(tmp_path, *(FORGETFUL.format(every) for every in (2, 3, 5, 7)))
    out = tmp_path / "killed"
    command = [sys.executable, "-c", RUN, str(out), "2", str(assignment.path), *bots]
    with subprocess.Popen(command, cwd=ROOT) as run:
        eventually(lambda: any(file.stat().st_size for file in out.glob("league/*/games.jsonl")))
        psutil.Process(run.pid).kill()
    (games,) = out.glob("league/*/games.jsonl")
    assert len(games.read_bytes().splitlines()) < 48
    printed = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    assert msgspec.json.decode(printed, type=League) == league_of(tmp_path, assignment, bots)
