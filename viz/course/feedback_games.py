"""Reads the games that a student's mark rests on, from the folder of one table."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.game_replay import stored_match
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.schedule import FIELD


class MarkedTable(Struct, frozen=True):
    """The games of one bot at one table."""

    folder: str
    """From the course's folder."""
    games: int
    """The mark rests on this many, from the first. The folder may hold more."""


class GameSeat(Struct, frozen=True):
    """One seat of one marked game."""

    folder: str
    game: int
    seat: int


class MarkedGames:
    """A MarkedTable, opened. Raises BadInput."""

    def __init__(self, course_folder: Path, table: MarkedTable) -> None:
        self.table = table
        folder = Folder(course_folder / table.folder)
        schedule = folder.stored()
        if schedule is None:
            raise BadInput(f"{folder.path} holds no games. Grade again.")
        self.run = SavedRun(folder, schedule)
        found = {played.game: played for _, played in self.run.games()}
        self.played = {number: found[number] for number in sorted(found) if number <= table.games}

    def __iter__(self) -> Iterator[tuple[PlayedGame, list[int]]]:
        """Each game in order, with the bot's seats."""
        return ((played, self.seats_in(number)) for number, played in self.played.items())

    def seats_in(self, number: int) -> list[int]:
        rows = self.run.schedule.game_at(number).seating.rows
        return [seat for seat, row in enumerate(rows) if row != FIELD]

    def match(self, number: int) -> Match:
        match = stored_match(self.run, self.played[number])
        match.seats = match.names  # an entry may be a path of the teacher's
        return match
