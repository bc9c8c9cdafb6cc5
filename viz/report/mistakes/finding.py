"""Finds the mistakes of one seat in one game.

Asking for the coach's move is quick, and pricing another is slow. So only moves that differ from
the coach's are priced. If there are too many, each kind of them has the same share of the work.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.engine.players.driver import SITS_OUT
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import derive
from playhall.engine.support.text import clean
from playhall.viz.model.presenter import load_presentation
from playhall.viz.report.mistakes.sources import Appearance, Source
from playhall.viz.session import coach_work
from playhall.viz.session.decisions import TurnJudge, decision_steps, seat_track
from playhall.viz.session.track import Track

FAULTED = "had a fault, so the fallback move was played"


class Slip(Struct, frozen=True):
    """A mistake, or a move that differs from the coach's and has no price."""

    kind: str
    judgement: Judgement
    weight: float
    """How many of the game's moves it stands for."""


class JudgedSeat(Struct, frozen=True):
    appearance: Appearance
    seed: int = 0
    """Games on one deal share their luck, so they count as one towards an interval."""
    decisions: int = 0
    differed: int = 0
    """How many of them were not the coach's move."""
    priced: int = 0
    slips: Sequence[Slip] = ()
    work: float = 0
    """In prices at a table of the usual size."""
    damage: str = ""
    """Why the game could not be read."""


def find_mistakes(source: Source, seed: int, most: float, appearance: Appearance) -> JudgedSeat:
    """`most` is the work that may go into prices."""
    try:
        match = source.match_of(appearance)
    except BadInput as error:
        return JudgedSeat(appearance, damage=str(error))
    seat, usual = appearance.seat, coach_work.usual_pricing(match.game.name)
    track = seat_track(match, seat, len(match.steps))
    steps = _own_steps(match, list(decision_steps(match, seat, track)))
    groups = _differing(match, seat, track, steps)
    rng = Random(derive(seed, f"decisions {appearance.label!r} {seat}"))
    weights = _draw(groups, max(1, most * usual / coach_work.pricing(match)), rng)
    coach, slips = Coach(match, seat), []
    for step in sorted(weights):
        judgement = TurnJudge(match, seat, step, track, coach).judge(match.played(step + 1)[seat])
        if not judgement.agrees:
            kind = _kind_of(match, seat, track, step, judgement.advice.move)
            slips.append(Slip(kind, judgement, weights[step]))
    seconds = (
        coach_work.following(match)
        + coach_work.hinting(match) * len(steps)
        + coach_work.pricing(match) * len(weights)
    )
    counts = len(steps), sum(map(len, groups)), len(weights)
    return JudgedSeat(appearance, match.seed, *counts, slips, seconds / usual)


def _differing(match: Match, seat: int, track: Track, steps: Iterable[int]) -> list[list[int]]:
    """The steps at which the move was not the coach's, by the kind of mistake that it may be."""
    coach = Coach(match, seat)
    groups: dict[str, list[int]] = defaultdict(list)
    for step in steps:
        hint = coach.advise(step).move
        if hint != match.played(step + 1)[seat]:
            groups[_kind_of(match, seat, track, step, hint)].append(step)
    return list(groups.values())


def _draw(groups: Sequence[list[int]], places: float, rng: Random) -> dict[int, float]:
    """Some of each group's steps, with weights. What a small group leaves goes to the rest."""
    weights: dict[int, float] = {}
    owed = rng.random()  # so that a share of 0.3 is one step, 3 times in 10
    for done, group in enumerate(sorted(groups, key=len)):
        share = min(len(group), places / (len(groups) - done))
        places -= share
        count, owed = divmod(share + owed, 1)
        weights |= dict.fromkeys(rng.sample(group, int(count)), len(group) / share)
    return weights


def _kind_of(match: Match, seat: int, track: Track, step: int, better: str) -> str:
    if _fell_back(match, seat, step):
        return FAULTED
    kind_of = load_presentation(match.game.name).mistake_kind
    return clean(kind_of(track.presenter_at(step), match.played(step + 1)[seat], better))


def _own_steps(match: Match, steps: list[int]) -> list[int]:
    """The steps before a game was taken over belong to the game that it came from."""
    return [step for step in steps if not match.parent or step >= match.parent.step]


def _fell_back(match: Match, seat: int, step: int) -> bool:
    """Whether the move was made for a bot that had just failed, or that sat out."""
    return any(
        fault.step == step + 1 or (fault.step <= step and fault.message.endswith(SITS_OUT))
        for fault in match.faults
        if fault.seat == seat
    )
