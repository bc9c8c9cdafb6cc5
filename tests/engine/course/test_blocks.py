import pytest

from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.course.blocks import BlockPlayer, Venue
from playhall.engine.course.faults import charged
from playhall.engine.match.records import Fault
from playhall.engine.players.entries import read_entries
from playhall.engine.tournament.giving_up import FEWEST_LOST_GAMES, GAVE_UP
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import TournamentPlan

BOT = """
import os
from playhall.engine import Bot

games = 0

class Mine(Bot):
    def start(self):
        global games
        games += 1

    def act(self, view):
        {move}
"""


def played(folder, move, blocks, jobs=1):
    """The games of a Fruit Salad bot that makes this move, in order."""
    (folder / "mine.py").write_text(BOT.format(move=move))
    roster = load_roster("fruit")
    keys = {
        "compare": tuple(read_entries([str(folder / "mine.py")], roster)),
        "bots": tuple(read_entries(["2xdumb"], roster)),
        "games": 24,
    }
    schedule, entries = make_schedule(TournamentPlan("fruit", "", (keys,)), 1, 30)
    with BlockPlayer(Venue(folder, 1, jobs=jobs), schedule, entries) as player:
        results = dict(player.play(blocks))
    assert set(results) == set(blocks)
    return sorted((game for games in results.values() for game in games), key=lambda g: g.game)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_block_has_a_process_of_its_own(tmp_path, jobs):
    move = 'assert games != 3; return "take"'
    games = played(tmp_path, move, [range(1, 9, 2), range(2, 9, 2), range(9, 14)], jobs)
    assert [game.game for game in games] == list(range(1, 14))
    assert [game.game for game in games if game.faults] == [5, 6, 11]


def test_a_bot_that_keeps_dying_is_not_started_again_in_its_block(tmp_path):
    games = played(tmp_path, "os._exit(1)", [range(1, 25)])
    gave_up = [game.faults[0].message.startswith(GAVE_UP) for game in games]
    assert gave_up == [False] * FEWEST_LOST_GAMES + [True] * (24 - FEWEST_LOST_GAMES)


def test_a_bot_that_only_raises_plays_on(tmp_path):
    games = played(tmp_path, "raise ValueError('oops')", [range(1, 25)])
    assert all("oops" in game.faults[0].message for game in games)


@pytest.mark.parametrize(("game", "score"), [("fruit", 7), ("together", 13)])
def test_faults_make_a_score_worse_once_and_forfeit_the_win(game, score):
    faults = (Fault(0, 1, "crash", ""), Fault(0, 2, "illegal", ""))
    result = PlayedGame(1, (10, 10), (), faults, winners=(0, 1))
    assert charged(load_game(game), result, 0, 3) == (score, False)
    assert charged(load_game(game), result, 1, 3) == (10, True)
