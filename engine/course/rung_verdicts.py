"""Judges a bot's games against a rung, and says why in a sentence. See docs/assignments.md."""

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame
from playhall.engine.course.assignment import Measure, Rung
from playhall.engine.course.records import RungResult, RungVerdict
from playhall.engine.course.rung_games import GameResult, RungGames
from playhall.engine.support.text import counted
from playhall.engine.tournament.intervals import Bar, Judgement, Leads


class _Evidence(Struct, frozen=True):
    """What so many games show of a bot and its target."""

    mean: float
    target: float
    gap: Judgement
    """Its mean is positive if the bot did better, whichever way the game's scores run."""


def goal_of(rung: Rung, game: AnyGame) -> str:
    """What a rung asks for, as in `Do as well as g1-v0`."""
    if rung.beat:
        verb = "Win as often as" if rung.measure == "wins" else "Do as well as"
        return f"{verb} {rung.beat.label or rung.beat.name}"
    if rung.mean is None:
        return "Make no fault"
    if rung.measure == "wins":
        return f"Win {100 * rung.mean:g}% of your games"
    return f"Average {rung.mean:g} or {'less' if game.lower_is_better else 'more'}"


def not_played(rung: Rung, game: AnyGame) -> RungResult:
    return _result(rung, game, "not played", "No game was played.")


def judge_faults(rung: Rung, game: AnyGame, own: RungGames, games: int) -> RungResult:
    """Judge a no-faults rung on the bot's first so many games."""
    faulty = sum(bool(result.faults) for result in own.results[:games])
    if faulty:
        summary = f"It had a fault in {faulty:,} of {counted(games, 'game')}."
    else:
        summary = f"It had no fault in {counted(games, 'game')}."
    result = _result(rung, game, "missed" if faulty else "reached", summary)
    return structs.replace(result, games=games, folder=own.folder)


def judge_mean(
    rung: Rung, game: AnyGame, own: RungGames, rival: RungGames | None, games: int
) -> RungResult | None:
    """Judge a `beat` or `mean` rung at the stage of so many games. None asks for the next stage."""
    evidence = _evidence(rung, game, own, rival, games, with_costs=True)
    gap = evidence.gap
    verdict: RungVerdict
    if gap.is_claim or gap.is_tie:
        verdict = "reached" if gap.mean >= 0 else "missed"
    elif games < own.stages[-1]:
        return None
    elif gap.ci95 is None:  # too few games to measure any doubt
        verdict = "reached" if gap.mean >= 0 else "missed"
    else:
        # A few costly faults widen the interval more than they move the mean. If that counted as
        # doubt, a bot could crash its way up to a rung.
        plain = _evidence(rung, game, own, rival, games, with_costs=False).gap
        ci95 = min(gap.ci95, plain.ci95 or 0.0)
        evidence = structs.replace(evidence, gap=structs.replace(gap, ci95=ci95))
        verdict = "missed" if gap.mean + ci95 < 0 else "too close"
    return structs.replace(
        _result(rung, game, verdict, _summary(rung, evidence, verdict)),
        games=games,
        mean=evidence.mean,
        target=evidence.target,
        ci95=evidence.gap.ci95 or None,
        folder=own.folder,
        rival_folder=rival.folder if rival else "",
    )


def _result(rung: Rung, game: AnyGame, verdict: RungVerdict, summary: str) -> RungResult:
    points = rung.points if verdict in ("reached", "too close") else 0
    goal = goal_of(rung, game)
    return RungResult(
        rung.title, goal, rung.idea, points, rung.points, verdict, summary, rung.measure
    )


def _evidence(
    rung: Rung, game: AnyGame, own: RungGames, rival: RungGames | None, games: int, with_costs: bool
) -> _Evidence:
    values = _values(own.results[:games], rung.measure, with_costs)
    scale = own.seats
    least_variance = 0.0
    if rival:
        targets = _values(rival.results[:games], rung.measure, with_costs)
    else:
        mean = Fraction(str(rung.mean))
        values = [value * mean.denominator for value in values]
        targets = [mean.numerator * scale] * games
        scale *= mean.denominator
        if rung.measure == "wins":  # all wins, or none, would seem to leave no doubt
            least_variance = float(mean * (1 - mean))
    sign = -1 if game.lower_is_better and rung.measure == "score" else 1
    leads = [sign * (value - target) for value, target in zip(values, targets, strict=True)]
    sums = Leads(games, sum(leads), sum(lead * lead for lead in leads), scale, least_variance)
    gap = Bar(len(own.stages)).judge([sums])
    return _Evidence(sum(values) / (games * scale), sum(targets) / (games * scale), gap)


def _values(results: Sequence[GameResult], measure: Measure, with_costs: bool) -> list[int]:
    if measure == "wins":
        return [each.charged_wins if with_costs else each.wins for each in results]
    return [each.charged_score if with_costs else each.score for each in results]


def _summary(rung: Rung, evidence: _Evidence, verdict: RungVerdict) -> str:
    gap = evidence.gap
    is_wins = rung.measure == "wins"
    times, unit = (100, "%") if is_wins else (1, "")
    width = times * (gap.ci95 or abs(gap.mean) or 1)
    decimals = min(4, max(1, 1 - math.floor(math.log10(width))))

    def shown(value: float) -> str:
        return f"{times * value:,.{decimals}f}{unit}"

    games = counted(gap.deals, "game")
    own = shown(evidence.mean)
    did = f"won {own} of {games}" if is_wins else f"averaged {own} in {games}"
    if rung.beat:
        against = f"{shown(evidence.target)} for {rung.beat.label or rung.beat.name}"
    else:
        against = f"the {times * evidence.target:g}{unit} asked for"
    if gap.mean == 0:
        lead = "level"
    else:
        lead = f"{'better' if gap.mean > 0 else 'worse'} by {shown(abs(gap.mean))}"
    if gap.ci95:
        lead += f" ± {shown(gap.ci95)}"
    if verdict == "too close":
        lead += ". That is too close to call, so the points are given"
    return f"It {did}, against {against}: {lead}."
