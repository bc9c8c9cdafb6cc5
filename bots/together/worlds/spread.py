"""How far each piece can have spread, given that nobody passes through a friend's sight unseen.

A *region* is a set of squares, with a bit for each.
"""

from collections.abc import Mapping

from playhall.engine.games.together import Board


class Spread:
    def __init__(self, board: Board, pieces: int, rounds_kept: int) -> None:
        self.board = board
        self.rounds_kept = rounds_kept
        self._whole = (1 << board.area) - 1
        self._west_edge = sum(1 << square for square in range(0, board.area, board.width))
        self._regions = [self._whole] * pieces
        self._by_time: dict[int, dict[int, int]] = {}
        """For each recent time, the pieces that are kept to each region."""

    def see(self, time: int, in_sight: Mapping[int, int]) -> None:
        """`in_sight` has the most pieces that can be in anybody's hands on each square in sight."""
        sight = sum(1 << square for square in in_sight)
        unseen = {region: self._widened(region) & ~sight for region in set(self._regions)}
        occupied = [(1 << square, pieces) for square, pieces in in_sight.items() if pieces]
        kept_to = self._by_time[time] = {}
        for piece, before in enumerate(self._regions):
            region = sum(square for square, pieces in occupied if pieces >> piece & 1)
            if time or not region:  # at the start, a piece is in only one place
                region |= unseen[before]
            self._regions[piece] = region
            kept_to[region] = kept_to.get(region, 0) | 1 << piece
        self._by_time.pop(time - self.rounds_kept - 1, None)

    def allows(self, pieces: int, square: int, time: int) -> bool:
        """Whether all of these pieces can be on the square. Long ago, any can."""
        regions = self._by_time.get(time, {})
        return all(region >> square & 1 for region, kept in regions.items() if kept & pieces)

    def _widened(self, region: int) -> int:
        """The squares that are at most a step from the region."""
        width, area = self.board.width, self.board.area
        west_edge, east_edge = self._west_edge, self._west_edge << width - 1
        eastward = (region & ~east_edge) << 1 | (region & east_edge) >> width - 1
        westward = (region & ~west_edge) >> 1 | (region & west_edge) << width - 1
        region |= eastward | westward
        southward = region << width | region >> area - width
        northward = region >> width | region << area - width
        return (region | southward | northward) & self._whole
