"""Plays one game of a saved run again with today's bots, and finds where it first departs.

A folder may come from anyone, so it never chooses a program: the user has to name each one.
"""

import os
from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import Entry, read_entries
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import listed
from playhall.engine.tournament.game_replay import save_replay, stored_match
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.schedule import Member


class ProgramsNotNamed(BadInput):
    """A game had programs in it that the user has not named."""

    def __init__(self, number: int, members: Sequence[Member]) -> None:
        self.bots = [member.name for member in members]
        super().__init__(
            f"Game {number:,} needs {listed(self.bots)}. Playhall runs only programs that you name."
        )


class ChangedMove(Struct, frozen=True):
    seat: int
    name: str
    was: str
    now: str
    note: str
    """What the bot says that it was thinking now."""


class Rerun(Struct, frozen=True):
    """A game played again beside the stored one, as `--rerun --json` prints it."""

    game: int
    seed: int
    seat: int
    """The seat that the game is about."""
    seats: tuple[str, ...]
    names: tuple[str, ...]
    departs_at: int | None
    """The first step, counted from 1, in which a move differs. None if no move does."""
    changed_moves: list[ChangedMove]
    """The moves that differ in that step."""
    scores: tuple[int, ...]
    stored_scores: tuple[int, ...]
    outcome: str
    stored_outcome: str
    faults: tuple[Fault, ...]
    replay: str


def rerun(run: SavedRun, number: int, focus: int, named: Sequence[Entry], host: BotHost) -> Rerun:
    """Play a game again, and save its replay in the folder. `named` are the user's own entries."""
    played = run.played(number)
    old = stored_match(run, played)
    game = run.schedule.game_at(number)
    entry_of = _choose_entries(run, number, focus, named)
    entries = [entry_of[member] for member in game.seating.members]
    seats = [entry.name for entry in entries]
    new = Match(old.game, old.options, old.deal, seats, old.seed, old.names)
    new.focus = focus
    driver = Driver(new, entries, notes=True, host=host, bot_seed=game.bot_seed)
    driver.warm_up()
    driver.run()
    assert new.scores is not None
    step = _first_difference(old, new)
    return Rerun(
        game=number,
        seed=game.seed,
        seat=focus,
        seats=new.seats,
        names=new.names,
        departs_at=step,
        changed_moves=_changed_moves(old, new, step) if step else [],
        scores=new.scores,
        stored_scores=played.scores,
        outcome=new.headline,
        stored_outcome=old.headline,
        faults=new.faults,
        replay=str(save_replay(new, run.folder.path / f"game-{number}-rerun.jsonl")),
    )


def _choose_entries(
    run: SavedRun, number: int, focus: int, named: Sequence[Entry]
) -> dict[int, Entry]:
    """An entry for each member in a game.

    One named entry that was not in the run may stand in: for the one program that is still
    missing, or else for the bot that the game is about.
    """
    members = run.schedule.members
    seated = run.schedule.game_at(number).seating.members
    chosen = {}
    for member in dict.fromkeys(seated):
        name = run.schedule.member_names[member]
        entry = _named_entry(members[member], name, named) or _shipped_entry(run, members[member])
        if entry:
            chosen[member] = entry
    missing = [member for member in dict.fromkeys(seated) if member not in chosen]
    strangers = [
        entry
        for entry in {entry.name: entry for entry in named}.values()
        if entry.label not in run.schedule.member_names
        and not any(_is_same(entry, each) for each in members)
    ]
    replaced = (missing or [seated[focus]])[0]
    if len(strangers) == 1 and len(missing) <= 1 and chosen.get(replaced) not in named:
        return chosen | {replaced: strangers[0]}
    if strangers:
        name = run.schedule.member_names[replaced]
        raise BadInput(
            f"{strangers[0].name} was not in this run.\n"
            f"Say whose seats it takes, as in: {name}={strangers[0].name}"
        )
    if missing:
        raise ProgramsNotNamed(number, [members[member] for member in missing])
    if named and not any(entry in named for entry in chosen.values()):
        absent = listed(dict.fromkeys(entry.name for entry in named))
        raise BadInput(f"{absent} did not play in game {number:,}. Choose one with --games-of.")
    return chosen


def _named_entry(member: Member, name: str, named: Sequence[Entry]) -> Entry | None:
    """The entry that was given the member's name, or else that is written as the member was."""
    by_name = (entry for entry in named if entry.label == name)
    by_text = (entry for entry in named if _is_same(entry, member))
    return next(by_name, None) or next(by_text, None)


def _is_same(entry: Entry, member: Member) -> bool:
    return os.path.normpath(entry.name) == os.path.normpath(member.name)


def _shipped_entry(run: SavedRun, member: Member) -> Entry | None:
    roster = load_roster(run.schedule.game)
    if member.name.partition(":")[0] not in shipped_bots(roster):
        return None
    entry = read_entries([member.name], roster)[0]
    return None if entry.program else entry


def _first_difference(old: Match, new: Match) -> int | None:
    # Equal moves lead to the same end, so if one game is longer, a step of both differs.
    for number, (was, now) in enumerate(zip(old.steps, new.steps, strict=False), start=1):
        if was.moves != now.moves:
            return number
    return None


def _changed_moves(old: Match, new: Match, step: int) -> list[ChangedMove]:
    was, now = old.played(step), new.played(step)
    notes = new.steps[step - 1].notes
    return [
        ChangedMove(
            seat, new.names[seat], was[seat], move, notes[seat].text if seat in notes else ""
        )
        for seat, move in now.items()
        if move != was[seat]
    ]
