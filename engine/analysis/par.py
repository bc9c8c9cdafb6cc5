"""Par is what the champion averages in one seat, on the same deal and at the same table.

It is worked out from the deal, which is secret, so show it only when the game is over.
"""

import math
from collections.abc import Callable

from playhall.engine.contract.bot import Roster
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import Entry
from playhall.engine.players.shipped import champion_entry, shipped_entry
from playhall.engine.replay.pars import Par
from playhall.engine.support.seeds import derive

MOST_SEATS = 240
"""The most seats in all of par's games together, so a very large table gets fewer games."""
WHOLE_FROM = 20
"""A par of this size or more is a whole number. A smaller one has one decimal place."""


def par_of(match: Match, seat: int, between_steps: Callable[[], object] = lambda: None) -> Par:
    """Play the match's deal out a fixed number of times, with the champion in `seat`.

    Only shipped bots play, and the match's own moves make no difference, so it need not be over.
    `between_steps` may pause the work, or end it by raising.
    """
    entries, stand_ins = _entries(match, seat)
    start = _first_step(match, seat)
    games = min(load_roster(match.game.name).par_games, max(1, MOST_SEATS // len(entries)))
    scores, wins = [], 0
    for number in range(games):
        seed = derive(match.seed, f"par {number}")
        driver = Driver(_copy_up_to(match, start), entries, bot_seed=seed)
        while driver.step():
            between_steps()
        outcome = driver.match.outcome
        assert outcome is not None
        scores.append(outcome.scores[seat])
        wins += match.game.verdict(outcome, seat) == "won"
    mean = math.fsum(scores) / games
    return Par(round(mean, 0 if abs(mean) >= WHOLE_FROM else 1), games, wins, stand_ins, start)


def _entries(match: Match, seat: int) -> tuple[list[Entry], tuple[int, ...]]:
    """A bot for each seat, and the other seats whose own players cannot play again."""
    roster = load_roster(match.game.name)
    entries, stand_ins = [], []
    for other, role in enumerate(match.game.roles(match.options)):
        name = match.seats[other]
        entry = None if other == seat else shipped_entry(name, roster)
        if entry is None or entry.role not in (None, role) or _is_slow(name, roster):
            entry = champion_entry(roster, role)
        if other != seat and entry.name != name:
            stand_ins.append(other)
        entries.append(entry)
    return entries, tuple(stand_ins)


def _is_slow(name: str, roster: Roster) -> bool:
    """A bot that looks ahead would take minutes over all of par's games."""
    return shipped_bots(roster)[name.partition(":")[0]].looks_ahead


def _first_step(match: Match, seat: int) -> int:
    """A player who took a seat over answers only for the moves from there on."""
    parent = match.parent
    if parent is None or parent.seats[seat : seat + 1] == (match.seats[seat],):
        return 0
    return min(parent.step, len(match.steps))


def _copy_up_to(match: Match, step: int) -> Match:
    copy = Match(match.game, match.options, match.deal, match.seats, match.seed)
    for number in range(1, step + 1):
        for seat, move in match.played(number).items():
            copy.submit(seat, move)
    return copy
