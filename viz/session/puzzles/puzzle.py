"""A puzzle, and the test of whether a turn makes one."""

import hashlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.viz.model.presenter import load_presentation
from playhall.viz.model.puzzle_setter import PuzzleSetter
from playhall.viz.session.decisions import Position, decision_steps
from playhall.viz.session.track import Track

CLEAR = 1.1
"""The least lead, in margins. Of many turns, some will scrape past one margin by chance."""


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
    others: tuple[Judgement, ...]
    """Every move that does something else, the least costly first. Each is a mistake."""
    idea: str | None
    challenge: str
    clue: str
    explanation: str
    """These four are from the game's PuzzleSetter."""
    origin: Origin | None = None
    """None for a fresh game."""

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
    match: Match, position: Position, setter: PuzzleSetter[Any], least: float = 0
) -> Puzzle | None:
    """The turn as a puzzle, if each move but the coach's is a mistake of at least that severity."""
    others = []
    for move in position.moves:
        judgement = position.judge(move)
        if judgement.advice.move != position.hint:
            return None  # the coach is in two minds
        if not judgement.is_same:
            is_clear = (judgement.cost or 0) > CLEAR * (judgement.margin or 0)
            if not is_clear or judgement.severity < least:
                return None
            others.append(judgement)
    if not others:
        return None
    others.sort(key=lambda judgement: judgement.severity)
    answer = position.hint
    words = setter.idea(answer), setter.challenge(answer), setter.clue(), setter.explanation(answer)
    return Puzzle(
        match, position.seat, position.step, position.judge(answer), tuple(others), *words
    )
