"""Takes over a game at one of its steps. The new match has the same deal and moves so far."""

from collections.abc import Sequence
from pathlib import Path

from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.match.records import Parent
from playhall.engine.players.entries import HUMAN, Entry
from playhall.engine.players.filling import DEFAULT_LEVEL, seat_entries
from playhall.engine.players.names import default_names, shown_names
from playhall.engine.players.shipped import shipped_entry
from playhall.engine.support.errors import BadInput


def shipped_holders(match: Match) -> list[Entry]:
    """A shipped bot for each seat: the bot that played it, or else one of the default level."""
    roster = load_roster(match.game.name)
    roles = match.game.roles(match.options)
    defaults = seat_entries(roles, (), roster, DEFAULT_LEVEL, None)
    entries = []
    for name, role, default in zip(match.seats, roles, defaults, strict=True):
        original = shipped_entry(name, roster)
        entries.append(original if original and original.role in (None, role) else default)
    return entries


def people_in(match: Match) -> list[int]:
    """The seats that people played."""
    return [seat for seat, name in enumerate(match.seats) if name == HUMAN.name]


def main_seat(match: Match) -> int:
    """The seat that a game is about: its focus, a person's, a user's bot's, or else seat 0."""
    if match.focus is not None:
        return match.focus
    if people := people_in(match):
        return people[0]
    shipped = shipped_bots(load_roster(match.game.name))
    bots = [entry.partition(":")[0] for entry in match.seats]
    return next((seat for seat, bot in enumerate(bots) if bot not in shipped), 0)


def as_it_was(match: Match) -> list[Entry]:
    """Entries for carrying a game on. People keep their seats, and shipped bots get the rest."""
    holders = zip(match.seats, shipped_holders(match), strict=True)
    return [HUMAN if name == HUMAN.name else entry for name, entry in holders]


def branch(parent: Match, file: Path, step: int, entries: Sequence[Entry]) -> Match:
    """A match at `step` of `parent`, with these players. The parent does not change."""
    if parent.check_step(step) == len(parent.steps) and parent.over:
        raise BadInput(f"The game is over at step {step}. Take over at step 0 to {step - 1}.")
    seats = [entry.name for entry in entries]
    names = shown_names(seats, _labels_from_here(parent, entries))
    match = Match(parent.game, parent.options, parent.deal, seats, parent.seed, names)
    match.daily = parent.daily
    match.series = parent.series
    match.descend_from(Parent(file.name, step, parent.seats, parent.hints, parent.undos))
    for number in range(step):
        notes = parent.steps[number].notes
        for seat, move in parent.played(number + 1).items():
            # Notes are shown under the seat's name, so a new player must not inherit them.
            same_player = seats[seat] == parent.seats[seat]
            match.submit(seat, move, notes.get(seat) if same_player else None)
    return match


def _labels_from_here(parent: Match, entries: Sequence[Entry]) -> list[str | None]:
    """Each entry's label. A player who stays in their seat keeps any name that they were given."""
    labels = [entry.label for entry in entries]
    for seat, default in enumerate(default_names(parent.seats)):
        name = parent.names[seat]
        if entries[seat].name == parent.seats[seat] and name != default:
            labels[seat] = labels[seat] or name
    return labels
