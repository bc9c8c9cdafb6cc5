"""Reads the games of a tournament's folder, and finds its bots by name."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, clean
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import Schedule, ScheduledGame
from playhall.engine.tournament.tally import Tally


class RankedBot(Struct, frozen=True):
    """A bot that has a row in the standings, at one table or more."""

    name: str
    bot: str
    role: str
    is_users: bool
    """Whether it is a user's file or command, and not a shipped bot."""
    rows: dict[int, int]
    """By the index of each table that it sat at, its row there."""

    def seats_in(self, game: ScheduledGame) -> list[int]:
        row = self.rows.get(game.table_index)
        return [seat for seat, seated in enumerate(game.seating.rows) if seated == row]


class SavedRun:
    """A folder with its schedule. It may be read while its run goes on."""

    def __init__(self, folder: Folder, schedule: Schedule) -> None:
        self.folder = folder
        self.schedule = schedule

    def games(self) -> Iterator[tuple[ScheduledGame, PlayedGame]]:
        """Each game that has been played, once, in the order in which they were saved."""
        seen = bytearray(self.schedule.total + 1)
        for played in self.folder.games(Tally(self.schedule)):
            if not seen[played.game]:
                seen[played.game] = 1
                yield self.schedule.game_at(played.game), played

    def played(self, number: int) -> PlayedGame:
        """The game with this number. Raises BadInput."""
        if not 1 <= number <= self.schedule.total:
            raise BadInput(
                f"This run has no game {number:,}. Choose from 1 to {self.schedule.total:,}."
            )
        for played in self.folder.games(Tally(self.schedule)):
            if played.game == number:
                return played
        raise BadInput(f"Game {number:,} has not been played. Carry the tournament on first.")

    @cached_property
    def bots(self) -> list[RankedBot]:
        by_name: dict[tuple[str, str], RankedBot] = {}
        for index, table in enumerate(self.schedule.tables):
            names = self.schedule.row_names(index)
            for row, (name, member) in enumerate(zip(names, table.row_members, strict=True)):
                bot, role = clean(table.rows[row].bot), clean(table.rows[row].role)
                is_users = self.schedule.members[member].digest is not None
                new = RankedBot(name, bot, role, is_users, {})
                by_name.setdefault((name, role), new).rows[index] = row
        return list(by_name.values())

    def bot_named(self, text: str) -> RankedBot:
        """The bot that has this name in the standings, or was entered as this. Raises BadInput."""
        for fold in (str, canonical):  # an exact match wins
            for bot in self.bots:
                if fold(text) == fold(bot.name):
                    return bot
            for bot in self.bots:
                if fold(text).removeprefix("./") == fold(bot.bot).removeprefix("./"):
                    return bot
        raise unknown("bot", text, [bot.name for bot in self.bots])

    def users_bots(self) -> list[RankedBot]:
        """The user's own bots in the standings. If there are none, all of its bots."""
        return [bot for bot in self.bots if bot.is_users] or self.bots

    def focus_of(self, number: int, bot: RankedBot | None) -> int:
        """The seat that a game is about: that of `bot`, or else of a user's bot if one played."""
        game = self.schedule.game_at(number)
        wanted = [bot] if bot else sorted(self.bots, key=lambda each: not each.is_users)
        for each in wanted:
            if seats := each.seats_in(game):
                return seats[0]
        raise BadInput(f"{wanted[0].name} did not play in game {number:,}. Choose another game.")
