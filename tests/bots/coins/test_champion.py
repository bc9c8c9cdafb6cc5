from random import Random

import pytest

from playhall.bots.coins import Champion
from playhall.bots.coins.backtrack import OutOfBudget
from playhall.bots.coins.groups import Search, groups_of, on_grid
from playhall.bots.coins.tables import endgame_margins, endgame_winners, margins, verdicts
from playhall.bots.coins.verdict import mover_wins
from playhall.engine import play
from playhall.engine.games.coins import (
    Briefing,
    CoinsView,
    CoinTriangle,
    coins_in,
    full_board,
    mask_of,
    run_text,
    runs_in,
)

ENDINGS = pytest.mark.parametrize("last", ["loses", "wins"])


def seated(rows, last="loses", coin=1, win=10):
    return Champion().sit(CoinTriangle(), Briefing(0, rows, last, coin, win), 1, True)


def view_of(position, taken=(0, 0)):
    return CoinsView(None, (), 1, coins_in(position), taken)


def chosen(bot, position):
    return CoinTriangle().parse(bot.act(view_of(position)))


def scattered(coins, among, times):
    rng = Random(coins)
    return [mask_of(rng.sample(range(1, among + 1), coins)) for _ in range(times)]


def test_groups_do_not_join_round_the_edge():
    position = mask_of([1, 2, 3, 10, 11, 45, 46, 54, 55])
    assert sorted(map(int.bit_count, groups_of(on_grid(position)))) == [1, 1, 1, 3, 3]


@ENDINGS
def test_the_search_by_groups_agrees_with_the_table(last):
    table, search = verdicts(6, last), Search(last == "wins")
    search.budget = 10**9
    for position in [*range(1, 1 << 10), *scattered(7, 21, 100), *scattered(11, 21, 40)]:
        assert search.winning_run(position) in (table.winning_runs(position) or [None])
    with pytest.raises(OutOfBudget):
        Search(last == "wins").is_lost(full_board(4))


@ENDINGS
def test_endgames_agree_with_the_tables(last):
    table, scored = verdicts(5, last), margins(5, last, 3, 7)
    for position in [each for coins in (1, 5, 7, 12) for each in scattered(coins, 15, 3)]:
        assert endgame_winners(position, last) == table.winning_runs(position)
        replies = [scored[position ^ run] for run in runs_in(position)]
        assert endgame_margins(position, last, 3, 7) == replies


@ENDINGS
@pytest.mark.parametrize(("coin", "win"), [(1, 10), (0, 0), (1, 1), (3, 1)])
def test_it_gives_up_a_won_position_only_for_a_better_margin(last, coin, win):
    bot, table = seated(5, last, coin, win), verdicts(5, last)
    scored = margins(5, last, coin, win)
    for position in range(1, 1 << 15, 151):
        winners, run = table.winning_runs(position), chosen(bot, position)
        if winners and run not in winners:
            paid = {r: coin * r.bit_count() - scored[position ^ r] for r in (run, *winners)}
            assert all(paid[run] > paid[winner] for winner in winners)
            assert win < 10


@pytest.mark.parametrize(("rows", "seat"), [(8, 0), (8, 1), (9, 1), (10, 0)])
def test_past_the_tables_it_beats_the_learner(rows, seat):
    bots = ["learner:n=12"]
    bots.insert(seat, "champion")
    assert play("coins", bots, rows=rows, seed=rows).outcome.winners == (seat,)


def test_it_proves_a_win_among_more_coins_than_any_table_solves():
    rows = [[1], [4, 5, 6], [11, 12, 13, 14, 15], range(22, 29), range(37, 46)]
    bot, position = seated(9), mask_of(coin for row in rows for coin in row)
    run = chosen(bot, position)
    assert run.bit_count() == 9  # Nim with heaps of 1, 3, 5 and 7 is lost, and so is this
    assert bot.latest_note.text.startswith("This wins")
    priced = bot.appraise(view_of(position), [run_text(run), "1"])
    assert (priced.worth, priced.unit, priced.kind) == ({run_text(run): 1, "1": 0}, "wins", "exact")


def test_moves_are_priced_by_the_final_margin_once_that_is_known():
    view = view_of(mask_of([53, 54, 55]), taken=(27, 25))
    priced = seated(10).appraise(view, ["53 54", "53 54 55"])
    assert priced.worth == {"53 54": 13, "53 54 55": -5}
    assert (priced.unit, priced.kind) == ("points", "exact")


def test_moves_that_prove_nothing_cannot_be_told_apart():
    priced = seated(10).appraise(view_of(full_board(10)), ["1", "2 3"])
    assert (priced.worth, priced.kind) == ({"1": 0.5, "2 3": 0.5}, "estimated")
    assert priced.margins == priced.worth


@pytest.mark.parametrize("win", [0, 10])
def test_its_own_move_is_the_best_priced(win):
    bot, position, rng = seated(8, win=win), full_board(8), Random(1)
    compared = 0
    while position:
        view = view_of(position)
        move = bot.act(view)
        priced = bot.appraise(view, [move, *bot.moves(view)])
        if priced.kind == "exact":
            assert priced.worth[move] == max(priced.worth.values())
            compared += 1
        for _ in range(4):
            position ^= rng.choice(runs_in(position) or [0])
    assert compared >= 3


@ENDINGS
def test_who_wins_is_told_only_where_that_is_cheap(last, home):
    table, last_wins = verdicts(6, last), last == "wins"
    for position in [0, *scattered(6, 21, 5), *scattered(17, 21, 3)]:
        for rows in (6, 10):
            assert mover_wins(rows, position, last_wins) is not table.is_lost(position)
    assert mover_wins(10, full_board(10), last_wins) is None
    mover_wins(7, full_board(7), last_wins)
    assert not list(home.glob("tables/coins-7*"))
