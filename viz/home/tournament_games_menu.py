"""The menu of one bot's games in a tournament, worst first."""

from collections.abc import Callable, Sequence
from functools import partial

from playhall.viz.model.scene import Line
from playhall.viz.session.menu import Menu, MenuItem


class TournamentGamesMenu(Menu):
    def __init__(
        self,
        title: str,
        heading: str,
        grid: Sequence[Sequence[str]],
        open_game: Callable[[str], object],
    ) -> None:
        """After `grid`'s headings, each row starts with a game's number and ends in its result."""
        self.title = title
        self.headings = [heading.capitalize() for heading in grid[0]]
        self._heading = heading
        self._items = [
            MenuItem(cells, partial(open_game, cells[0]), about=[Line(f"{cells[-1]}.")])
            for cells in grid[1:]
        ]

    def items(self) -> Sequence[MenuItem]:
        return self._items

    def lines(self) -> Sequence[Line]:
        return [Line(self._heading, "dim")]
