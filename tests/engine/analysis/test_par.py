"""Par: what the champion averages in a seat, and the file that keeps it."""

import shutil
from pathlib import Path

import pytest

from playhall.engine import play, start
from playhall.engine.analysis.par import par_of
from playhall.engine.match.match import Match
from playhall.engine.replay.pars import Par, store_par, stored_pars
from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.table.seating import make_table
from playhall.engine.table.take_over import branch
from tests.support import ROOT


def test_par_is_the_champions_score_in_that_seat_of_that_deal():
    # These bots draw no chance, so one game is the mean.
    for seed in (1, 2):
        champion = play("fruit", "fixed,champion,fixed", seed=seed)
        person = start("fruit", "fixed,human,fixed", seed=seed).match
        won = 1 in champion.outcome.winners
        assert par_of(person, 1) == Par(champion.scores[1], 20, 20 * won)


def test_par_is_a_mean_that_repeats_whatever_was_played():
    fresh = start("coins", "human,random", seed=3, rows=4).match
    played = play("coins", "greedy,random", seed=3, rows=4)
    par = par_of(fresh, 0)
    assert par == par_of(played, 0)
    assert par.score % 1, "the games differ from one another"


def test_a_program_or_a_file_that_a_replay_names_is_never_touched(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    match = start("coins", "human,champion", seed=3, rows=3).match
    for name in (str(bot), "human", f"learner:n=0:memory={bot}"):
        named = Match(match.game, match.options, match.deal, ["human", name], 3)
        assert par_of(named, 0).stand_ins == (1,)
    assert par_of(match, 0).stand_ins == ()
    assert not (tmp_path / "ran").exists()


def test_a_bot_that_looks_ahead_has_a_stand_in():
    match = start("coins", "human,rollout:playouts=100000", seed=3, rows=3).match
    assert par_of(match, 0).stand_ins == (1,)


def test_a_seat_that_was_taken_over_has_its_par_from_that_step():
    parent = play("coins", "random,greedy", seed=1, rows=4)
    last_turn = max(n for n, step in enumerate(parent.steps) if 0 in step.moves)
    entries = make_table("coins", {}, "human,greedy").entries
    late = par_of(branch(parent, Path("a"), last_turn, entries), 0)
    assert late.from_step == last_turn
    assert late.score < par_of(parent, 0).score
    assert par_of(branch(parent, Path("a"), last_turn, entries), 1).from_step == 0


@pytest.mark.parametrize(("lower_is_better", "margin"), [(False, 2.7), (True, -2.7)])
def test_a_positive_margin_is_always_the_better_score(lower_is_better, margin):
    assert Par(7.3, 20, 0).margin(10, lower_is_better) == margin


def test_only_saved_games_keep_a_par_and_damage_loses_no_other(home, tmp_path):
    replay_folder().mkdir(parents=True)
    store_par(replay_folder() / "a.jsonl", 7, 0, Par(1, 20, 0))
    with (home / "pars.jsonl").open("ab") as file:
        file.write(b'\n{"version":1,"fi\xff')
    store_par(replay_folder() / "b.jsonl", 8, 1, Par(2, 20, 0))
    store_par(tmp_path / "a.jsonl", 7, 0, Par(3, 20, 0))
    assert stored_pars() == {("a.jsonl", 7, 0): Par(1, 20, 0), ("b.jsonl", 8, 1): Par(2, 20, 0)}


def test_stored_pars_open_whole(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "stored" / "pars-v1.jsonl", home / "pars.jsonl")
    assert stored_pars() == {("2026-12-30-010203-cops.jsonl", 5, 2): Par(412, 8, 4, (0,), 12)}
