"""Finds the mistakes of one seat in one game, among some or all of its decisions."""

import math
from collections.abc import Sequence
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
from playhall.viz.session.decisions import Position, decision_steps, seat_track

MOVES_A_DECISION = 300
"""Playing through this many moves is counted as the work of judging one decision."""
FAULTED = "had a fault, so the fallback move was played"


class Slip(Struct, frozen=True):
    """A mistake, or a move that differs from the coach's and has no price."""

    kind: str
    judgement: Judgement


class Findings(Struct, frozen=True):
    appearance: Appearance
    seed: int = 0
    """Games on one deal share their luck, so they count as one towards an interval."""
    decisions: int = 0
    judged: int = 0
    slips: Sequence[Slip] = ()
    work: float = 1
    """In decisions at a table of the usual size."""
    damage: str = ""
    """Why the game could not be read."""

    @property
    def weight(self) -> float:
        """How many of the seat's decisions each one that was judged stands for."""
        return self.decisions / max(1, self.judged)


def find_mistakes(source: Source, seed: int, most: float, appearance: Appearance) -> Findings:
    """Judge decisions drawn at random, up to `most` work."""
    try:
        match = source.match_of(appearance)
    except BadInput as error:
        return Findings(appearance, damage=str(error))
    seat, game = appearance.seat, match.game
    size = max(1, len(match.seats) / len(game.roles(game.options_type())))
    track, coach = seat_track(match, seat, len(match.steps)), Coach(match, seat)
    steps = _own_steps(match, list(decision_steps(match, seat, track)))
    rng = Random(derive(seed, f"decisions {appearance.label!r} {seat}"))
    drawn = sorted(rng.sample(steps, math.ceil(min(len(steps), most / size))))
    kind_of = load_presentation(game.name).mistake_kind
    slips = []
    for step in drawn:
        position = Position(match, seat, step, track, coach)
        judgement = position.judge(match.played(step + 1)[seat])
        if not judgement.agrees:
            presenter = track.presenter_at(step)
            kind = kind_of(presenter, judgement.played, judgement.advice.move)
            slips.append(Slip(FAULTED if _fell_back(match, seat, step) else clean(kind), judgement))
    moves = sum(len(step.moves) for step in match.steps)
    work = max(1, len(drawn) * size + moves / MOVES_A_DECISION)
    return Findings(appearance, match.seed, len(steps), len(drawn), slips, work)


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
