"""Steps through a student's games with shipped bots in their seats, to see if one moves alike."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.flags_cache import remembered
from playhall.engine.course.flags_play import OwnGame, Play, own_games
from playhall.engine.course.flags_starter import starter_class
from playhall.engine.match.match import Match
from playhall.engine.players.driver import seed_of_seat
from playhall.engine.players.player import Question, SeatSetup, local_player
from playhall.engine.support.errors import IllegalMove
from playhall.engine.tournament.game_replay import stored_match

STARTER = "the starter"
"""Stands among the bots' names, none of which has a space."""

MakeBot = Callable[[], AnyBot]


class Twin(Struct, frozen=True):
    name: str | None


def shipped_twin(course_folder: Path, assignment: Assignment, play: Play) -> str | None:
    """The name of a bot that everybody has, and that makes each of the student's moves."""
    bots = _known_bots(assignment)
    causes = (play.fingerprint, list(bots))
    return remembered(course_folder, causes, Twin, partial(_find, course_folder, play, bots)).name


def _known_bots(assignment: Assignment) -> dict[str, MakeBot]:
    """The starter, the role's shipped bots from strong to weak, and the rungs' rivals."""
    bots = {STARTER: starter_class(assignment.game, assignment.role)}
    shipped = shipped_bots(load_roster(assignment.game))
    bots |= {
        name: bot for name, bot in reversed(shipped.items()) if bot.role in (None, assignment.role)
    }
    rivals = [rung.beat for rung in assignment.rungs if rung.beat]
    return bots | {rival.name: rival.make for rival in rivals if rival.make}


def _find(course_folder: Path, play: Play, bots: dict[str, MakeBot]) -> Twin:
    for name, make in bots.items():
        if all(_moves_alike(make, game) for game in own_games(course_folder, play.counts)):
            return Twin(name)
    return Twin(None)


def _moves_alike(make: MakeBot, game: OwnGame) -> bool:
    """Whether the bot makes each of the student's moves. It stops at the first that differs."""
    stored = stored_match(game.run, game.played)
    rules = stored.game
    match = Match(rules, stored.options, stored.deal, stored.seats, stored.seed)
    players = {}
    for seat in game.seats:
        seed = seed_of_seat(stored.seed, seat, first_step=0, is_program=True)
        setup = SeatSetup(rules, match.briefings[seat], seed, noting=False, missed=())
        players[seat] = local_player(make, setup)
    for step in stored.steps:
        for seat, move in step.moves.items():
            text = rules.text(move)
            if seat in players:
                question = Question(seat, players[seat], match.waiting[seat])
                players[seat].answer(question)
                try:
                    if question.failure or rules.text(rules.parse(question.move)) != text:
                        return False
                except IllegalMove:
                    return False
            match.submit(seat, text)
    return True
