"""A review finds a friend's blunders, spares sound play, and charts the score to be expected."""

from itertools import count, islice
from statistics import fmean, median

import pytest

from playhall.engine import play, play_out, start
from playhall.engine.analysis.judgement import MISTAKE
from playhall.engine.games.together import HEADINGS, HERE, MOVES
from playhall.viz.session.decisions import TurnJudge, judge_seat, turn_judges
from tests.support import THOROUGH, near, sample


def last_steps(seat):
    """Games that the seat ended by stepping onto a neighbour, each with the opposite move."""
    for seed in count():
        match = play("together", "herd", seed=seed, board="17x13")
        view, end = match.past_views()[seat][-1], match.view(seat)
        beside = [move for move, friends in zip(HEADINGS, view.players, strict=False) if friends]
        if beside == [end.last_move] and len(end.held) == len(match.seats):
            yield match, HEADINGS[HEADINGS.index(end.last_move) - 4]


@pytest.mark.parametrize("seat", range(5))
def test_to_turn_away_from_the_last_meeting_is_a_mistake_in_every_seat(seat):
    """Not always, as the seat may have had no sign of what its neighbour held."""
    games = islice(last_steps(seat), 15 if THOROUGH else 5)
    found = [TurnJudge(match, seat, len(match.steps) - 1).judge(away) for match, away in games]
    assert median(each.severity for each in found) >= MISTAKE


def slips(team, players, board):
    """For turns beside a neighbour, each listed mistake with what it costs in the real game."""
    for seed in count():
        seat, bots = seed % players, [team] * players
        bots[seat] = "champion"
        match = play("together", bots, seed=seed, players=players, board=board)
        views = match.past_views()[seat]
        step = next((n for n, view in enumerate(views) if any(view.players[:HERE])), None)
        if step is None:
            continue
        match.rewind(step)
        mistakes = [each for each in TurnJudge(match, seat, step).judge_all() if each.is_mistake]
        lengths = {}
        for move in {move for each in mistakes for move in (each.played, each.advice.move)}:
            trial = match.copy()
            trial.submit(seat, move)
            lengths[move] = play_out(trial, bots=bots, seed=seed)[seat]
        if mistakes:
            yield [(each, lengths[each.played] - lengths[each.advice.move]) for each in mistakes]


@pytest.mark.parametrize("team", ["hv", "alldir"])
def test_a_meeting_that_is_put_off_by_a_round_is_priced_at_a_round(team):
    found = [slip for turn in islice(slips(team, 2, "22x16"), 12) for slip in turn]
    prices = [each.cost for each, real in found if real == 1]
    assert len(prices) > 20
    assert median(prices) == 1


@pytest.mark.parametrize(
    ("team", "players", "board"),
    [("herd", 3, "21x17"), ("alldir", 2, "27x21"), ("champion", 4, "27x21")],
)
def test_listed_mistakes_really_cost_about_their_price(team, players, board):
    turns = list(islice(slips(team, players, board), 50 if THOROUGH else 15))
    real = [fmean(cost for _, cost in turn) for turn in turns]
    charged = [fmean(each.cost for each, _ in turn) for turn in turns]
    assert fmean(real) > 2
    assert fmean(real) == near(fmean(charged), 0, real)


def test_a_review_that_overrules_the_hint_among_wanderers_says_why():
    def overruled():
        for seed in range(20):
            match = play("together", "champion,random", seed=seed, players=2, board="22x16")
            for judge in turn_judges(match, 0):
                view = match.view(0, judge.step)
                if any(view.players[:HERE]):
                    advice = judge.judge("s").advice
                    if advice.move != judge.hint:
                        yield view, judge.hint, advice

    view, hint, advice = next(overruled())
    assert hint == "stay"
    assert view.players[MOVES.index(advice.move)] == (1,)
    assert "walks at random" in advice.note.text


def test_a_move_that_is_not_the_coachs_is_never_called_as_good_for_sure():
    match = play("together", "random,4xherd", seed=1, board="12x9")
    judgements = [each for each in islice(judge_seat(match, 0), 20) if not each.is_same]
    assert judgements
    assert all(each.gap for each in judgements)


def charge(bot, team, games):
    """The mean cost of a bot's moves with a neighbour in sight, where most mistakes are made."""
    costs = []
    for seed in range(games):
        seat, bots = seed % 5, [team] * 5
        bots[seat] = bot
        match = play("together", bots, seed=seed, board="15x12")
        views = match.past_views()[seat]
        for judge in islice(turn_judges(match, seat), 60):
            if any(views[judge.step].players[:HERE]):
                costs.append(judge.judge(match.played(judge.step + 1)[seat]).cost)
    return fmean(costs)


@pytest.mark.parametrize(
    ("bot", "team"),
    [("champion", "champion"), ("champion", "herd"), ("herd", "herd"), ("hv", "hv")],
)
def test_a_sound_player_is_charged_little(bot, team):
    assert charge(bot, team, sample(20)) < 0.3


def test_a_careless_player_is_charged_more():
    assert charge("random", "herd", 15) > 0.6


def test_the_leader_is_not_blamed_for_leaving_a_plan_that_may_not_exist():
    match = start("together", "human,4xherd", seed=1, board="35x35").match
    assert not any(each.is_mistake for each in TurnJudge(match, 0, 0).judge_all())


def test_the_leader_is_blamed_for_leaving_a_plan_that_others_have_joined():
    match = play("together", "champion", seed=1, board="23x15")
    views = match.past_views()[0]
    step = 3 + next(n for n, view in enumerate(views) if len(view.held) > 1)
    judge = TurnJudge(match, 0, step)
    assert judge.judge(match.played(step + 1)[0]).agrees
    assert judge.judge("stay").grade == "blunder"


def test_no_move_is_blamed_when_a_companion_will_make_the_last_meeting_anyway():
    checked = 0
    for seed in range(20):
        match = play("together", "champion", seed=seed, players=3, board="22x16")
        for seat in range(3):
            view = match.view(seat, step := len(match.steps) - 1)
            if 0 in view.held and len(view.players[HERE]) == 2 and any(view.players[:HERE]):
                assert not any(each.is_mistake for each in TurnJudge(match, seat, step).judge_all())
                checked += 1
    assert checked > 5


def test_the_chart_foretells_the_score_on_average():
    """Over the four kinds of team alike, as the coach is not told which it is among."""
    errors = []
    for seed in range(sample(400)):
        team = ("random", "herd", "hv", "champion")[seed % 4]
        bots = [team] * 5
        bots[seed % 5] = "champion"  # the chart expects good play from here on
        match = play("together", bots, seed=seed, board="15x12")
        if len(match.steps) > 12:
            prospect = TurnJudge(match, seed % 5, 12).judge("stay").prospect
            errors.append(prospect - match.scores[0])
    assert fmean(errors) == near(0, 0, errors)
