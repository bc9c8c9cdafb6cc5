"""A puzzle, and the test of whether a turn makes one."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.viz.model.presenter import load_presentation
from playhall.viz.model.puzzle_setter import PuzzleSetter
from playhall.viz.session.decisions import TurnJudge, decision_steps
from playhall.viz.session.track import Track

CLEAR = 1.1
"""The least lead, in margins. Of many turns, some will scrape past one margin by chance."""
APART = 2.5
"""With several answers, the best wrong move is this many times as far behind as any of them."""
ANSWER_COUNTS = {2: "two", 3: "three", 4: "four"}
MOST_OBJECTIONS = 2


class Origin(Struct, frozen=True):
    """The saved game in which a person went wrong."""

    path: Path
    saved: datetime
    mistake: Judgement


class Puzzle(Struct, frozen=True):
    match: Match
    """It may go on past `step`, which nothing may show."""
    seat: int
    step: int
    best: Judgement
    as_good: tuple[Judgement, ...]
    """The other answers, which only a person's own puzzle may have."""
    others: tuple[Judgement, ...]
    """Every other move, the least costly first. Each is a mistake."""
    idea: str | None
    unusual_rule: str
    challenge: str
    clue: str
    explanation: str
    """These five are from the game's PuzzleSetter."""
    origin: Origin | None = None
    """None for a fresh game."""
    why_fresh: str = ""
    """Why the saved games gave no puzzle. It is said once."""

    @property
    def key(self) -> str:
        return key_of(self.match, self.seat, self.step)


Search = Iterator[Puzzle | float]
"""Puzzles as they are found. In between come numbers, each the work just done, in seconds of a
typical core. They are reckoned from counts, so they are the same on every machine."""


def key_of(match: Match, seat: int, step: int) -> str:
    """Names a turn by what the seat knows, so it is the same in another file or a game like it."""
    view = structs.replace(match.view(seat, step), last_move=None, news=())
    known = msgspec.json.encode((match.game.name, match.briefings[seat], view), enc_hook=str)
    return hashlib.sha256(known).hexdigest()[:16]


def askable_steps(match: Match, seat: int, track: Track) -> list[int]:
    """The seat's decisions that a screen can stop at: those that are not inside a moment."""
    stops = set(track.steps)
    return [step for step in decision_steps(match, seat, track) if step in stops]


def setter_at(match: Match, track: Track, step: int) -> PuzzleSetter[Any]:
    """It holds good until the track is asked for another moment."""
    return load_presentation(match.game.name).puzzles(track.presenter_at(step))


def puzzle_at(
    match: Match, judge: TurnJudge, setter: PuzzleSetter[Any], origin: Origin | None = None
) -> Puzzle | None:
    """The turn as a puzzle, if each move is clearly good or clearly not.

    A fresh one has one answer. One with an `origin` may have a few.
    """
    answer = judge.hint
    least, most = (0, max(ANSWER_COUNTS)) if origin else (setter.least_severity, 1)
    as_good: list[Judgement] = []
    others: list[Judgement] = []
    for move in judge.moves:
        judgement = judge.judge(move)
        if judgement.advice.move != answer:
            return None  # the coach is in two minds
        if judgement.is_same:
            continue
        if (judgement.cost or 0) > CLEAR * (judgement.margin or 0) and judgement.severity >= least:
            others.append(judgement)
        elif judgement.agrees and len(as_good) + 1 < most:
            as_good.append(judgement)
        else:
            return None
    others.sort(key=lambda judgement: judgement.severity)
    if not _stand_out(as_good, others):
        return None
    # Their own move is the one that a person must be able to see through.
    tempting = [origin.mistake] if origin else others
    objections = [setter.objection(answer, each.played) for each in tempting]
    if None in objections:
        return None
    why = [setter.explanation(answer), *list(filter(None, objections))[:MOST_OBJECTIONS]]
    count = f"There are {ANSWER_COUNTS[len(as_good) + 1]} right answers." if as_good else ""
    rule = setter.unusual_rule()
    return Puzzle(
        match,
        judge.seat,
        judge.step,
        best=judge.judge(answer),
        as_good=tuple(as_good),
        others=tuple(others),
        idea=setter.idea(answer),
        unusual_rule=rule,
        challenge=" ".join(filter(None, (rule, setter.challenge(answer), count))),
        clue=setter.clue(),
        explanation=" ".join(filter(None, why)),
        origin=origin,
    )


def _stand_out(as_good: Sequence[Judgement], others: Sequence[Judgement]) -> bool:
    """Whether the answers are at most half of the moves, and well ahead of the rest."""
    if len(as_good) >= len(others):
        return False
    least_cost = min(each.cost or 0 for each in others)
    return all(APART * (each.gap or 0) <= least_cost for each in as_good)
