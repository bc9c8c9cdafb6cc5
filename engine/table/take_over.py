"""Taking over a game from one of its steps. The new match shares the deal and the moves so far."""

from collections.abc import Sequence
from pathlib import Path

from playhall.engine.contract.bot import Roster
from playhall.engine.contract.options import settings_of, split_assignments
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match
from playhall.engine.match.records import Parent
from playhall.engine.players.entries import HUMAN, Entry, read_entries
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import canonical
from playhall.engine.table.seating import DEFAULT_LEVEL, seat_entries


def shipped_holders(match: Match) -> list[Entry]:
    """Each seat's own bot if it is a shipped one, and otherwise one of the usual level."""
    roster, roles = load_roster(match.game.name), match.game.roles(match.options)
    usual = seat_entries(roles, (), roster, DEFAULT_LEVEL, None)
    own = (_shipped(name, roster) for name in match.seats)
    return [
        entry if entry and entry.role in (None, role) else stand_in
        for entry, role, stand_in in zip(own, roles, usual, strict=True)
    ]


def _shipped(name: str, roster: Roster) -> Entry | None:
    """A seat's name comes from a file, so it may start no program and open no other file."""
    bot, _, rest = name.partition(":")
    if bot not in roster.bots:
        return None
    harmless = {word for word, s in settings_of(roster.bots[bot]).items() if not s.read}
    kept = [a for a in split_assignments(rest) if canonical(a.partition("=")[0]) in harmless]
    try:
        return read_entries([":".join([bot, *kept])], roster)[0]
    except BadInput:
        return read_entries([bot], roster)[0]


def people_in(match: Match) -> list[int]:
    """The seats that people played."""
    return [seat for seat, name in enumerate(match.seats) if name == HUMAN.name]


def as_it_was(match: Match) -> list[Entry]:
    """The seats for carrying on: people keep theirs."""
    holders = zip(match.seats, shipped_holders(match), strict=True)
    return [HUMAN if name == HUMAN.name else entry for name, entry in holders]


def branch(parent: Match, file: Path, step: int, entries: Sequence[Entry]) -> Match:
    """A match at `step` of `parent`, with these players. The parent does not change."""
    if parent.check_step(step) == len(parent.steps) and parent.over:
        raise BadInput(f"The game is over at step {step}. Take over at step 0 to {step - 1}.")
    names = [entry.name for entry in entries]
    match = Match(parent.game, parent.options, parent.deal, names, parent.seed)
    match.descend_from(Parent(file.name, step, parent.seats, parent.hints, parent.undos))
    for number in range(step):
        notes = parent.steps[number].notes
        for seat, move in parent.played(number + 1).items():
            # Thoughts are shown under the seat's name, so they go with their thinker.
            match.submit(seat, move, notes.get(seat) if names[seat] == parent.seats[seat] else None)
    return match
