"""Cuts what follows a move to a length worth watching, and says what happens in it."""

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.sequels import Sequel, typical_attempts
from playhall.engine.analysis.trying import Attempt
from playhall.engine.match.match import Match
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.track import Track

MOST_MOMENTS = 12


def sequels_of(
    match: Match, judgement: Judgement, coach: Coach | None = None
) -> tuple[Sequel, Sequel] | None:
    """What follows the move played, and what follows the better one. None with no sampler.

    `coach` is the seat's, if it has already come some of the way.
    """
    advice = judgement.advice
    coach = coach or Coach(match, advice.seat)
    coach.reach(advice.step)
    attempts = typical_attempts(coach, judgement)
    if attempts is None:
        return None
    played, better = attempts
    return (
        _sequel(match, advice.seat, played, judgement.played),
        _sequel(match, advice.seat, better, advice.move),
    )


def _sequel(real: Match, seat: int, attempt: Attempt, move: str) -> Sequel:
    match = attempt.match
    match.seats, match.names = real.seats, real.names
    track = Track(match, load_presentation(match.game.name), seat)
    track.catch_up(len(match.steps))
    first = track.moment_at(attempt.start)
    last = min(track.last, first + MOST_MOMENTS)
    lines = track.lines_since(track.log_size(first), last)
    match.rewind(track.steps[last])
    return Sequel(match, seat, attempt.start, move, " ".join(line.text for line in lines[:3]))
