"""How strongly each bank draws the champion robber, from beyond the reach of its search.

A bank's *lure* fades along the way to it, and fades fast through corners that the cops keep
covered. So the robber goes round a guard, and gives up a bank that is never left open.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from random import Random

from playhall.bots.cops.getaway import Streets

MEMORY = 0.85
"""What the cops' earlier posts still count for, with each move."""
OPEN_ENOUGH = 0.6
"""A corner that is clear of cops for this share of the time is no obstacle."""
RESTLESS_TURNS = 10
"""After this many turns with nothing taken, a step costs a lure only half as much."""
WAITING_TURNS = 12
"""After this many turns with nothing taken, it starts to give up on the banks nearby."""
NEARBY = 4
"""A bank within this many moves is nearby."""
HOPE_KEPT = 0.9
"""What is left of a nearby bank's lure, after each further turn in vain."""
HOPE_REGAINED = 0.03
"""The share of its lost lure that a bank gets back in any other turn."""
_LEAST_WEIGHT = 0.9
_LEAST_OPEN = 0.01


class Lures:
    """Show it each turn. `haste` is ChampionRobber's parameter of that name."""

    def __init__(self, streets: Streets, haste: float, rng: Random) -> None:
        self.streets = streets
        self.haste = haste
        # Each bank gets a slightly random weight, so that no cop can learn the robber's round.
        self.weights = [rng.uniform(_LEAST_WEIGHT, 1) for _ in streets.banks]
        self.covered = [0.0] * streets.size
        """By corner, the share of recent turns in which a cop could step there."""
        self.hope = [1.0] * len(streets.banks)
        """By bank, the share of its lure that waiting near it has left."""
        self.idle_turns = 0
        """The turns since the robber last took any money."""

    def watch(self, here: int, cops: Sequence[int], took_money: bool) -> None:
        """Learn from one turn, in which the robber is on `here` and the cops at these posts."""
        streets = self.streets
        self.covered = [MEMORY * share for share in self.covered]
        for corner in {post % streets.size for cop in cops for post in streets.cop_moves[cop]}:
            self.covered[corner] += 1 - MEMORY
        self.idle_turns = 0 if took_money else self.idle_turns + 1
        nearby = streets.robber_reach(here, NEARBY)
        for corner, bank in streets.banks.items():
            if corner == here:
                self.hope[bank] = 1
            elif self.idle_turns > WAITING_TURNS and nearby & (1 << corner):
                self.hope[bank] *= HOPE_KEPT
            else:
                self.hope[bank] += (1 - self.hope[bank]) * HOPE_REGAINED

    def by_corner(self) -> list[tuple[float, ...]]:
        """By corner and then by bank, what a coin in that bank is worth from that corner."""
        haste = 1 - (1 - self.haste) / (1 + self.idle_turns / RESTLESS_TURNS)
        kept = [
            haste * min(1, max((1 - share) / OPEN_ENOUGH, _LEAST_OPEN)) for share in self.covered
        ]
        by_bank = [
            self._spread(corner, self.weights[bank] * self.hope[bank], kept)
            for corner, bank in self.streets.banks.items()
        ]
        return list(zip(*by_bank, strict=True))

    def _spread(self, bank: int, lure: float, kept: Sequence[float]) -> list[float]:
        """One bank's lure at each corner, by the best way. A step to a corner keeps a share."""
        moves = self.streets.robber_moves
        lures = [0.0] * self.streets.size
        lures[bank] = lure
        queue = [(-lure, bank)]
        while queue:
            _, corner = heappop(queue)
            onward = lures[corner] * kept[corner]
            for further in moves[corner]:
                if onward > lures[further]:
                    lures[further] = onward
                    heappush(queue, (-onward, further))
        return lures
