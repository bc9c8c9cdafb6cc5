"""A review finds a friend's blunders, spares sound play, and charts the score to be expected."""

from itertools import count, islice
from statistics import fmean, median

import pytest

from playhall.engine import play, start
from playhall.engine.analysis.judgement import MISTAKE
from playhall.engine.games.together import HEADINGS, HERE
from playhall.viz.session.decisions import Position, positions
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
    found = [Position(match, seat, len(match.steps) - 1).judge(away) for match, away in games]
    assert median(each.severity for each in found) >= MISTAKE


def charge(bot, team, games):
    """The mean cost of a bot's moves with a neighbour in sight, where most mistakes are made."""
    costs = []
    for seed in range(games):
        seat, bots = seed % 5, [team] * 5
        bots[seat] = bot
        match = play("together", bots, seed=seed, board="15x12")
        views = match.past_views()[seat]
        for position in islice(positions(match, seat), 60):
            if any(views[position.step].players[:HERE]):
                costs.append(position.judge(match.played(position.step + 1)[seat]).cost)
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
    judgements = Position(match, 0, 0).judge_all()
    assert judgements[-1].gap > 10
    assert not any(each.is_mistake for each in judgements)


def test_the_leader_is_blamed_for_leaving_a_plan_that_others_have_joined():
    match = play("together", "champion", seed=1, board="23x15")
    views = match.past_views()[0]
    step = 3 + next(n for n, view in enumerate(views) if len(view.held) > 1)
    position = Position(match, 0, step)
    assert position.judge(match.played(step + 1)[0]).agrees
    assert position.judge("stay").grade == "blunder"


def test_the_chart_foretells_the_score_on_average():
    """Over the four kinds of team alike, as the coach is not told which it is among."""
    errors = []
    for seed in range(sample(400)):
        team = ("random", "herd", "hv", "champion")[seed % 4]
        match = play("together", team, seed=seed, board="15x12")
        if len(match.steps) > 12:
            prospect = Position(match, seed % 5, 12).judge("stay").prospect
            errors.append(prospect - match.scores[0])
    assert fmean(errors) == near(0, 0, errors)
