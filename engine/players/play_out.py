"""Plays a match on to its end with quick bots, to see what a position is worth."""

from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakSet

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.imagination import seat_bot, show
from playhall.engine.match.imagined import UNKNOWN, ImaginedMatch
from playhall.engine.match.match import Match
from playhall.engine.players.entries import Entry, EntrySpec, read_entries, split_list
from playhall.engine.players.filling import DEFAULT_LEVEL, check_level, seat_entries
from playhall.engine.support.errors import BadInput
from playhall.engine.support.plain_values import plain
from playhall.engine.support.seeds import check_seed, derive
from playhall.engine.support.text import clean

_finished: WeakSet[Match] = WeakSet()
"""The matches that `play_out` has ended. A second call would only repeat their scores."""


def play_out(
    match: Match,
    level: str | None = None,
    *,
    bots: str | Sequence[EntrySpec] = (),
    seed: int = 0,
    steps: int | None = None,
) -> tuple[float, ...]:
    """Let fresh bots make every move that is left in `match`, and return the scores by seat.

    `bots` and `level` fill the seats as they do for `play`. With neither, an imagined match is
    played by the bots that its sampler guessed. After `steps` steps, a game that has an estimate
    stops, and returns that. Raises BadInput, and whatever a bot raises.
    """
    if match.over and match in _finished:
        raise BadInput("This match has been played out already. Give play_out a copy() each time.")
    steps = plain(steps)
    if steps is not None and (type(steps) is not int or steps < 0):
        raise BadInput("steps must be a whole number from 0 up, or None to play to the end.")
    if level is None and not bots and isinstance(match, ImaginedMatch):
        bots = () if UNKNOWN in match.seats else match.seats
    specs = split_list(bots) if isinstance(bots, str) else bots
    roles = tuple(match.game.roles(match.options))
    entries = _entries(match.game.name, roles, specs, level or DEFAULT_LEVEL)
    estimate = load_roster(match.game.name).estimate
    stop = len(match.steps) + steps if estimate and steps is not None else None
    seed = check_seed(seed)
    if not match.over and len(match.steps) != stop:
        players = _seated(match, entries, seed)
        while not match.over and len(match.steps) != stop:
            for seat, view in list(match.waiting.items()):
                show(players[seat], view)
                match.submit(seat, players[seat].act(view))
        if match.over:
            _finished.add(match)
    if estimate and not match.over:
        return tuple(estimate(match.position()))
    return match.scores or ()


def _entries(
    game: str, roles: tuple[str, ...], specs: Sequence[EntrySpec], level: str
) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for spec in specs:
        if isinstance(spec, str):
            entries += _named(game, roles, spec)
        else:
            entries += read_entries([spec], load_roster(game))
    return _filled(game, roles, tuple(entries), level)


@lru_cache(maxsize=256)  # a search asks for the same few bots thousands of times
def _named(game: str, roles: tuple[str, ...], text: str) -> list[Entry]:
    entries = read_entries([text], load_roster(game), roles)
    if any(entry.make is None for entry in entries):
        raise BadInput(f"{clean(text)} cannot play in play_out. Give a shipped bot, or a class.")
    return entries


@lru_cache(maxsize=256)
def _filled(
    game: str, roles: tuple[str, ...], entries: tuple[Entry, ...], level: str
) -> tuple[Entry, ...]:
    roster = load_roster(game)
    return seat_entries(roles, entries, roster, check_level(level, roster), None)


def _seated(match: Match, entries: Sequence[Entry], seed: int) -> list[AnyBot]:
    """A bot for each seat, which has been shown that seat's past."""
    players = []
    past = None
    for seat, entry in enumerate(entries):
        assert entry.make is not None
        its_seed = derive(seed, f"seat {seat}")
        bot = seat_bot(entry.make(), match.game, match.briefings[seat], its_seed, False)
        if bot._imagination or type(bot).see is not AnyBot.see:  # the past takes time to replay
            past = match.past_views() if past is None else past
            for view in [*past.get(seat, ()), *match.answered_view(seat)]:
                show(bot, view)
        players.append(bot)
    return players
