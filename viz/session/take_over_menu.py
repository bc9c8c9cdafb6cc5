"""The menu for taking over a game: who plays each seat from here on."""

from collections.abc import Callable, Sequence
from functools import partial

from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.players.entries import HUMAN, Entry, read_entries
from playhall.engine.table.take_over import shipped_holders
from playhall.viz.model.scene import Line
from playhall.viz.session.menu import Menu, MenuItem


class TakeOverMenu(Menu):
    title = "Take over from here"
    headings = ("Seat", "So far", "From here")

    def __init__(self, match: Match, seat: int, play: Callable[[Sequence[Entry]], object]) -> None:
        roster = load_roster(match.game.name)
        self.cursor = seat
        self._match = match
        self._play = play
        self._bots = read_entries(shipped_bots(roster), roster)
        self._holders = shipped_holders(match)
        self._entries = [*self._holders]
        self._entries[seat] = HUMAN

    def lines(self) -> Sequence[Line]:
        return [Line("Give each seat to a person or a bot. Play goes on in a new file.")]

    def items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(
                (str(seat), name, f"‹ {'YOU' if entry is HUMAN else entry.name} ›"),
                partial(self._play, self._entries),
                "play on",
                "yellow" if entry is HUMAN else "text",
                turn=partial(self._change_player, seat),
            )
            for seat, (name, entry) in enumerate(zip(self._match.names, self._entries, strict=True))
        ]

    def _change_player(self, seat: int, by: int) -> None:
        """Give the seat to the next choice: a person, the seat's own bot, or another bot."""
        role = self._match.game.roles(self._match.options)[seat]
        for_role = [bot for bot in self._bots if bot.role in (None, role)]
        choices = {entry.name: entry for entry in (HUMAN, self._holders[seat], *for_role)}
        names = list(choices)
        following = (names.index(self._entries[seat].name) + by) % len(names)
        self._entries[seat] = choices[names[following]]
