"""Steps through a student's games with shipped bots in their seats, to see if one moves alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.flags_cache import remembered
from playhall.engine.course.flags_play import OwnGame, Play, own_games
from playhall.engine.match.match import Match
from playhall.engine.players.driver import seed_of_seat
from playhall.engine.players.player import Question, SeatSetup, local_player
from playhall.engine.players.starters import starter_class
from playhall.engine.support.errors import IllegalMove
from playhall.engine.tournament.game_replay import stored_match

STARTER = "the starter"
"""Stands among the bots' names, none of which has a space."""

MakeBot = Callable[[], AnyBot]


class Twin(Struct, frozen=True):
    name: str | None


class Turn(Struct, frozen=True):
    """One of a student's moves."""

    history: bytes
    """A hash of the table, the deal, the seat and all the earlier steps."""
    move: str


class TwinFinder:
    """Finds which of the bots that everybody has makes each of a student's moves."""

    def __init__(self, course_folder: Path, assignment: Assignment) -> None:
        self._course_folder = course_folder
        self._bots = _known_bots(assignment)
        self._answers: dict[tuple[str, bytes], str | None] = {}
        """By a bot's name and a turn's history. The class meets the same turns, and a bot may
        think for a second over each."""

    def twin_of(self, play: Play) -> str | None:
        """The bot's name, or None if there is none."""
        causes = (play.fingerprint, list(self._bots))
        return remembered(self._course_folder, causes, Twin, partial(self._find, play)).name

    def _find(self, play: Play) -> Twin:
        alike = list(self._bots)
        for game in own_games(self._course_folder, play.counts):
            stored = stored_match(game.run, game.played)
            turns = _turns_of(game, stored)
            alike = [name for name in alike if self._moves_alike(name, stored, game.seats, turns)]
            if not alike:
                return Twin(None)
        return Twin(alike[0])

    def _moves_alike(
        self, name: str, stored: Match, seats: Sequence[int], turns: Sequence[Turn]
    ) -> bool:
        """Whether the bot makes each of these moves. It stops at the first that differs."""
        answers = _answers_of(self._bots[name], stored, seats)
        asked = 0
        for number, turn in enumerate(turns, start=1):
            if (name, turn.history) not in self._answers:
                while asked < number:  # it has to think the known turns over too
                    self._answers[name, turns[asked].history] = next(answers)
                    asked += 1
            if self._answers[name, turn.history] != turn.move:
                return False
        return True


def _known_bots(assignment: Assignment) -> dict[str, MakeBot]:
    """The starter, the role's shipped bots from strong to weak, and the rungs' rivals."""
    bots = {STARTER: starter_class(assignment.game, assignment.role)}
    shipped = shipped_bots(load_roster(assignment.game))
    bots |= {
        name: bot for name, bot in reversed(shipped.items()) if bot.role in (None, assignment.role)
    }
    rivals = [rung.beat for rung in assignment.rungs if rung.beat]
    return bots | {rival.name: rival.make for rival in rivals if rival.make}


def _turns_of(game: OwnGame, stored: Match) -> list[Turn]:
    options = game.run.schedule.tables[0].options_json
    so_far = blake2b(f"{options} {stored.seed} {game.seats}".encode(), digest_size=16)
    turns = []
    for step in stored.steps:
        moves = {seat: stored.game.text(move) for seat, move in step.moves.items()}
        turns += [
            Turn(so_far.digest() + str(seat).encode(), move)
            for seat, move in moves.items()
            if seat in game.seats
        ]
        so_far.update(repr(moves).encode())
    return turns


def _answers_of(make: MakeBot, stored: Match, seats: Sequence[int]) -> Iterator[str | None]:
    """The bot's move at each turn of these seats, or None for a fault. Each waits to be asked."""
    rules = stored.game
    match = Match(rules, stored.options, stored.deal, stored.seats, stored.seed)
    players = {}
    for seat in seats:
        seed = seed_of_seat(stored.seed, seat, first_step=0, is_program=True)
        setup = SeatSetup(rules, match.briefings[seat], seed, noting=False, missed=())
        players[seat] = local_player(make, setup)
    for step in stored.steps:
        for seat, move in step.moves.items():
            if seat in players:
                question = Question(seat, players[seat], match.waiting[seat])
                players[seat].answer(question)
                yield _as_stored(question, rules)
            match.submit(seat, rules.text(move))


def _as_stored(question: Question, rules: AnyGame) -> str | None:
    try:
        return None if question.failure else rules.text(rules.parse(question.move))
    except IllegalMove:
        return None
