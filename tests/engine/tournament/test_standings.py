import random
import statistics

import pytest

from playhall.engine.contract.registry import load_game
from playhall.engine.tournament.intervals import t_95
from playhall.engine.tournament.job import PlayedGame, RunSpec
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import KeyReader, find_plan
from playhall.engine.tournament.runner import InProcess, play_all
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker
from tests.support import sample


def plan_of(game, **keys):
    reader = KeyReader(load_game(game))
    return find_plan(game).overridden({key: reader.read(key, keys[key]) for key in keys})


def tallied(plan, scores, numbers=None):
    tally = Tally(make_schedule(plan, 1)[0])
    for number in numbers or range(1, len(scores) + 1):
        tally.add(PlayedGame(number, scores[number - 1], ()))
    return tally


@pytest.mark.parametrize(("freedom", "t"), [(4, 2.776), (9, 2.262), (30, 2.042), (1000, 1.962)])
def test_students_t(freedom, t):
    assert t_95(freedom) == pytest.approx(t, abs=0.001)


def test_intervals_are_over_deals_whatever_the_order_of_the_games():
    rng = random.Random(1)
    scores = [tuple(rng.choices(range(100), k=3)) for _ in range(30)]
    plan = plan_of("fruit", bots="fixed,2xdumb", games=30)
    table = standings_of(tallied(plan, scores)).tables[0]
    own = [game[number % 3] for number, game in enumerate(scores)]
    others = [(sum(game) - one) / 2 for game, one in zip(scores, own, strict=True)]
    mine, theirs = ([sum(each[n : n + 3]) / 3 for n in range(0, 30, 3)] for each in (own, others))
    gaps = [a - b for a, b in zip(mine, theirs, strict=True)]
    fixed, dumb = table.rows
    assert (fixed.mean, fixed.sd) == pytest.approx((statistics.mean(own), statistics.stdev(own)))
    assert (fixed.best_game, dumb.games) == (own.index(max(own)) + 1, 30)
    for found, values in ((fixed, mine), (dumb, theirs), (table.differences[0], gaps)):
        assert found.mean == pytest.approx(abs(statistics.mean(values)))
        assert found.ci95 == pytest.approx(2.262 * statistics.stdev(values) / 10**0.5, rel=1e-3)
    shuffled = rng.sample(range(1, 31), 30)
    assert standings_of(tallied(plan, scores, shuffled * 2)).tables[0] == table


def test_only_whole_deals_count():
    plan = plan_of("fruit", bots="fixed,dumb", games=8)
    tally = tallied(plan, [(1, 2), (4, 3), (90, 90), (), (), (90, 90)], [1, 2, 3, 6])
    standings = standings_of(tally)
    assert (standings.complete, standings.played, standings.tables[0].deals) == (False, 4, 1)
    assert [(row.mean, row.ci95) for row in standings.tables[0].rows] == [(2, None), (3, None)]
    assert standings.tables[0].differences[0].verdict == "too few deals"
    assert list(tally.unplayed()) == [range(4, 6), range(7, 9)]


def test_one_game_repeated_has_no_interval_and_lower_can_be_better():
    plan = plan_of("together", compare="herd,hv", players=2, games=6)
    table = standings_of(tallied(plan, [(9, 9), (5, 5)] * 6)).tables[0]
    assert [row.ci95 for row in table.rows] == [None, None]
    (gap,) = table.differences
    assert (gap.bot, gap.other, gap.mean, gap.verdict) == ("hv", "herd", 4, "constant")


def test_overall_is_the_mean_of_the_tables():
    plan = plan_of("fruit", bots="2xdumb", bowl="1,2", games=5)
    standings = standings_of(tallied(plan, [(n, n) for n in range(10)]))
    (overall,) = standings.overall
    assert (overall.tables, overall.mean) == (2, 4.5)
    assert overall.ci95 == pytest.approx(standings.tables[0].rows[0].ci95 / 2**0.5)


def test_a_lead_at_one_table_is_set_against_a_loss_at_another():
    plan = plan_of("fruit", compare="fixed,dumb", players=2, bowl="1,2", games=5)
    scores = [(score, score) for lead in (10, -4) for n in range(5) for score in (lead + n, 2)]
    standings = standings_of(tallied(plan, scores))
    assert [table.differences[0].bot for table in standings.tables] == ["fixed", "dumb"]
    (gap,) = standings.overall_differences
    assert (gap.bot, gap.mean, gap.verdict) == ("fixed", 3, "established")
    assert gap.ci95 == pytest.approx(2.776 * 0.5, abs=0.001)


def test_95_in_100_intervals_between_a_bot_and_itself_hold_zero():
    plan, held = plan_of("fruit", compare="dumb,dumb", bots="dumb", games=16), 0
    for seed in range(runs := sample(600)):
        schedule, entries = make_schedule(plan, seed)
        tally = Tally(schedule)
        with Worker(RunSpec(schedule, entries)) as worker:
            for games in play_all(InProcess(worker), tally.unplayed()):
                for played in games:
                    tally.add(played)
        held += standings_of(tally).tables[0].differences[0].verdict == "not established"
    assert abs(held - 0.95 * runs) <= 2.75 * (0.95 * 0.05 * runs) ** 0.5
