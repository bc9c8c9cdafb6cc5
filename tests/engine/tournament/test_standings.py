import random
import statistics

import pytest

from playhall.engine.contract.registry import load_game
from playhall.engine.support.student import t_95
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
    assert table.differences[0].mean == pytest.approx(abs(statistics.mean(gaps)))
    for found, values in ((fixed, mine), (dumb, theirs)):
        assert found.mean == pytest.approx(statistics.mean(values))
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
    plan = plan_of("fruit", compare="fixed,dumb", players=2, bowl="1,2", games=50)
    scores = [(each, each) for lead in (10, -4) for n in range(50) for each in (lead + n % 5, 2)]
    standings = standings_of(tallied(plan, scores))
    assert [table.differences[0].bot for table in standings.tables] == ["fixed", "dumb"]
    (gap,) = standings.overall_differences
    assert (gap.bot, gap.mean, gap.verdict) == ("fixed", 3, "established")
    assert [(row.name, row.rank) for row in standings.overall] == [
        ("fixed", (1, 1)),
        ("dumb", (2, 2)),
    ]


def made_up(plan, result, seed=1):
    """The standings of a run in which `result(game)` gives each game's scores and winners."""
    tally = Tally(make_schedule(plan, seed)[0])
    for number in range(1, tally.schedule.total + 1):
        scores, winners = result(tally.schedule.game_at(number))
        tally.add(PlayedGame(number, tuple(scores), (), winners=winners))
    return standings_of(tally)


def makes_a_claim(standings):
    rows = [[*table.rows] for table in standings.tables] + [standings.overall]
    return any(
        rank not in (None, (1, len(own)))
        for own in rows
        for row in own
        for rank in (row.rank, row.win_rank)
    )


def test_25_copies_of_one_bot_are_seldom_told_apart():
    plan = plan_of("fruit", compare="25xdumb", bots="dumb", games=60)
    claims = 0
    for seed in range(9, 9 + (runs := sample(20))):
        schedule, entries = make_schedule(plan, seed)
        tally = Tally(schedule)
        with Worker(RunSpec(schedule, entries)) as worker:
            for games in play_all(InProcess(worker), tally.unplayed()):
                for played in games:
                    tally.add(played)
        standings = standings_of(tally)
        (table,) = standings.tables
        assert len({row.mean for row in table.rows}) > 10
        verdicts = {gap.verdict for gap in table.differences}
        claims += makes_a_claim(standings) or verdicts != {"not established"}
    assert claims <= runs // 20


@pytest.mark.parametrize(
    ("keys", "draw"),
    [
        ({"compare": "8xdumb", "games": 5}, lambda rng: rng.random() < 0.5),
        ({"compare": "3xdumb", "games": 30}, lambda rng: int(rng.paretovariate(0.7))),
        ({"compare": "2xdumb", "games": 14, "bowl": "1,2,3,4"}, lambda rng: rng.randrange(9)),
    ],
)
def test_equal_bots_seldom_give_a_claim_whatever_their_scores(keys, draw):
    plan = plan_of("fruit", players=2, **keys)
    rng = random.Random(2)
    runs = [made_up(plan, lambda _: ([int(draw(rng))] * 2, None)) for _ in range(100)]
    assert sum(map(makes_a_claim, runs)) <= 5


def test_a_bot_in_one_seat_is_not_blamed_for_missing_a_rare_prize():
    plan = plan_of("fruit", bots="fixed,11xdumb", shuffle=True, games=12)
    rng = random.Random(3)
    runs = [made_up(plan, lambda _: (rng.sample([9] + [0] * 11, 12), None)) for _ in range(60)]
    assert sum(run.tables[0].rows[0].mean == 0 for run in runs) > 10
    assert sum(map(makes_a_claim, runs)) <= 3


def graded(means, **keys):
    rng = random.Random(4)
    plan = plan_of("fruit", compare=f"{len(means)}xdumb", players=2, **keys)
    return made_up(plan, lambda game: ([round(rng.gauss(means[game.seating.rows[0]], 10))] * 2, ()))


def test_a_rank_spans_the_bots_that_it_cannot_be_told_from():
    standings = graded([100, 130, 100, 70], games=60)
    assert [row.rank for row in standings.tables[0].rows] == [(2, 3), (1, 1), (2, 3), (4, 4)]
    assert (standings.decided, standings.games_to_settle_first) == (False, None)
    assert standings.games_to_settle > 60


def test_the_games_that_would_settle_it_are_about_enough():
    lead = [5, -3] * 20
    plan = plan_of("fruit", compare="dumb,fixed", players=2, games=40)
    asked = standings_of(tallied(plan, [(n, n) for each in lead for n in (each, 0)]))
    assert not asked.decided
    rng = random.Random(5)
    plan = plan_of("fruit", compare="dumb,fixed", players=2, games=asked.games_to_settle)
    runs = [
        made_up(plan, lambda game: ([0 if game.seating.rows[0] else rng.choice(lead)] * 2, None))
        for _ in range(60)
    ]
    assert 0.65 < statistics.mean(run.decided for run in runs) < 0.95


@pytest.mark.parametrize(("games", "verdict"), [(5, "too few deals"), (6, "constant")])
def test_a_few_equal_differences_are_no_certainty(games, verdict):
    plan = plan_of("fruit", compare="dumb,fixed", players=2, games=games)
    standings = standings_of(tallied(plan, [(9, 9), (5, 5)] * games))
    assert standings.tables[0].differences[0].verdict == verdict
    assert makes_a_claim(standings) == (verdict == "constant")


@pytest.mark.parametrize("game", ["coins", "fruit"])
def test_the_winner_and_the_best_scorer_are_ranked_apart(game):
    plan = plan_of(
        game, compare="3xrandom" if game == "coins" else "3xdumb", **{"round-robin": True}
    )

    def earlier_row_wins_but_scores_less(game):
        rows = game.seating.rows
        return [10 + row for row in rows], (rows.index(min(rows)),)

    (table,) = made_up(plan, earlier_row_wins_but_scores_less).tables
    assert [(row.rank[0], row.win_rank[0], row.wins) for row in table.rows] == [
        (3, 1, 1),
        (2, 2, 0.5),
        (1, 3, 0),
    ]
    assert table.cross_table.wins == [[None, 1, 1], [0, None, 1], [0, 0, None]]
    assert table.cross_table.mean == [[None, 10, 10], [11, None, 11], [12, 12, None]]


def test_wins_are_unknown_if_a_game_was_saved_without_them():
    plan = plan_of("fruit", bots="fixed,dumb", games=4)
    standings = made_up(plan, lambda game: ((2, 1), (0,) if game.deal else None))
    assert [(row.mean, row.wins) for row in standings.tables[0].rows] == [(1.5, None)] * 2


def test_a_large_round_robin_has_enough_deals_unless_told_otherwise():
    keys = {"compare": "20xrandom", "round-robin": True}
    for games, deals in (({}, 30), ({"games": 200}, 6)):
        assert make_schedule(plan_of("coins", **keys, **games), 1)[0].tables[0].deals == deals


def test_more_tables_and_a_ranking_by_wins_share_the_one_risk():
    def width(winners, **keys):
        plan = plan_of("fruit", compare="dumb,fixed", bots="dumb", games=40, **keys)
        standings = made_up(
            plan, lambda game: ([game.deal % (2 + game.seating.members[0])] * 2, winners)
        )
        return standings.tables[0].differences[0].ci95

    assert width((0, 1)) < width((0,)) < width((0, 1), bowl="1,2")
