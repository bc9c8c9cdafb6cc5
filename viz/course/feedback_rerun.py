"""Runs a student's bot through one marked game again, to get words that are safe to show them.

Its notes were not saved. Its errors were, but by a process that had seen many marked deals, and
could have written them all into a message. A new process knows only this game.
"""

from collections.abc import Callable
from contextlib import closing

from msgspec import Struct, structs

from playhall.engine.contract.notes import Note
from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault
from playhall.engine.players.driver import SITS_OUT, Driver
from playhall.engine.players.entries import HUMAN, Entry
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.viz.course.feedback_games import GameSeat, MarkedGames


class Rerun(Struct):
    """What the bot said. Steps are counted from 1."""

    notes: dict[int, Note] = {}
    faults: dict[int, Fault] = {}
    departs_at: int | None = None
    """The step in which it played otherwise, if it did. It was stopped there."""

    def message_of(self, stored: Fault) -> str | None:
        """The bot's message for a stored fault, if that came again."""
        again = self.faults.get(stored.step)
        return again.message.removesuffix(SITS_OUT) if again and again.kind == stored.kind else None


class Rerunner(Struct, frozen=True):
    entry: Entry
    sandbox: Sandbox | None
    hide_paths: Callable[[str], str]

    def rerun(self, games: MarkedGames, where: GameSeat, last_step: int) -> Rerun:
        """The other seats repeat their moves. It stops short of a timeout, which would be slow."""
        stored, schedule, seat = games.match(where.game), games.run.schedule, where.seat
        again = Match(
            stored.game, stored.options, stored.deal, stored.seats, stored.seed, stored.names
        )
        entries = [self.entry if each == seat else HUMAN for each in range(len(stored.seats))]
        bot_seed = schedule.game_at(where.game).bot_seed
        said = Rerun()
        with (
            BotHost(schedule.time_limit, sandbox=self.sandbox) as host,
            closing(Driver(again, entries, notes=True, host=host, bot_seed=bot_seed)) as driver,
        ):
            for number, step in enumerate(stored.steps[:last_step], start=1):
                if any(fault.kind == "timeout" and fault.seat == seat for fault in step.faults):
                    break
                moves = stored.played(number)
                for other in moves.keys() - {seat}:
                    again.submit(other, moves[other])
                if seat in moves:
                    driver.step()
                if again.played(number) != moves:
                    said.departs_at = number
                    break
                for note in again.steps[-1].notes.values():
                    said.notes[number] = _note_without_paths(note, self.hide_paths)
                for fault in again.steps[-1].faults:
                    message = self.hide_paths(fault.message)
                    said.faults[number] = structs.replace(fault, message=message)
        return said


def _note_without_paths(note: Note, hide: Callable[[str], str]) -> Note:
    return structs.replace(
        note,
        text=hide(note.text),
        gauges={hide(name): value for name, value in note.gauges.items()},
        heat={hide(place): value for place, value in note.heat.items()},
        reasons={hide(place): hide(reason) for place, reason in note.reasons.items()},
        path=tuple(map(hide, note.path)),
    )
