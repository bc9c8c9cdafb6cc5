import statistics
from itertools import product
from random import Random

import pytest

from playhall.bots.together.champion import Champion
from playhall.engine import Bot, Driver, Match, play
from playhall.engine.games.together import MOVES, Board, Deal, LetsGetTogether, Options
from playhall.engine.table.seating import make_table


class Statue(Bot):
    def act(self, view):
        return "stay"


class Northbound(Bot):
    def act(self, view):
        return "n"


def game(bots, board, starts, cap=500):
    options = Options(len(starts), Board(*board), cap)
    match = Match(LetsGetTogether(), options, Deal(tuple(starts)), ["x"] * len(starts), 1)
    return Driver(match, make_table("together", {}, bots).entries, notes=True).run()


def mean(bots, games, **options):
    table = make_table("together", options, bots)
    return statistics.fmean(table.start(seed).run().scores[0] for seed in range(games))


def first_words(match, seat):
    return [" ".join(step.notes[seat].text.split()[:2]) for step in match.steps]


def test_a_team_of_champions_beats_a_team_of_beacons():
    options = {"players": 3, "board": "22x15"}
    assert mean("champion", 50, **options) < 0.9 * mean("beacon", 50, **options)


def test_among_the_reports_bots_it_beats_hv():
    ours, theirs = (mean(f"herd,rove,{bot},mixed,alldir", 60) for bot in ("champion", "hv"))
    assert ours < 0.85 * theirs


@pytest.mark.parametrize("board", [(4, 4), (8, 8), (12, 9), (5, 14)])
def test_the_leader_is_caught_in_time_from_every_square(board):
    for start in list(product(*map(range, board)))[1:]:
        match = game("champion,champion", board, [(0, 0), start])
        assert len(match.steps) <= max(board) // 2 + min(board) - 3


def test_the_leader_doubles_back_and_is_always_among_the_suspected_squares():
    match = game("champion,champion", (22, 15), [(0, 0), (20, 3)])
    assert [step.moves[0] for step in match.steps[:11]] == [
        MOVES.index(move) for move in ["se"] * 9 + ["e", "nw"]
    ]
    heats = [(n, step.notes[1].heat) for n, step in enumerate(match.steps) if step.notes[1].heat]
    assert heats
    for number, heat in heats:
        leader, seeker = match.overview(number).squares
        assert "{},{}".format(*match.options.board.offset(seeker, leader)) in heat


def test_a_leader_gives_up_the_plan_when_a_neighbour_does_not_join_it():
    match = game(["champion", Statue], (30, 30), [(0, 0), (1, 0)])
    assert first_words(match, 0) == ["Friend 0", "Step onto"]


def test_it_turns_round_on_the_trail_of_a_friend_going_its_way():
    match = game([Northbound, "champion"], (20, 20), [(0, 0), (6, 10)])
    assert {"Follow the", "Nobody has"} <= set(first_words(match, 1))
    assert len(match.steps) < 40


def test_trackers_find_each_other_when_friend_0_is_no_leader():
    for board, seed in product(["10x10", "15x22", "30x1"], range(4)):
        match = play("together", "rove,2xchampion", board=board, seed=seed, max_rounds=1000)
        assert match.outcome.winners


def test_advice_that_was_not_taken_changes_no_later_advice():
    match = play("together", "herd", board="15x15", seed=3, max_rounds=60)
    options = match.options
    state = match.game.start(options, match.deal)
    asked, unasked = (Champion().sit(match.game, state.briefing(1), 0, True) for _ in range(2))
    for step in match.steps[:-1]:
        for coach in asked, unasked:
            coach.see(state.view(1))
        asked.act(state.view(1))
        state.apply(step.moves)
    for coach in asked, unasked:
        coach.rng = Random(0)
        coach.see(state.view(1))
        coach.act(state.view(1))
    assert asked.latest_note == unasked.latest_note
