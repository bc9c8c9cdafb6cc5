"""Prices moves that the champion cannot, by playing them out in the same imagined worlds.

One set of worlds picks the best move and another measures the gaps to it, since the worlds that
picked a move would flatter it.
"""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean, stdev

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.price import Price
from playhall.engine.analysis.trying import Worlds
from playhall.engine.contract.registry import load_roster
from playhall.engine.support.student import t_95

REVIEW_WORK = 400_000
TURN_WORK = 40_000
"""The most views that bots are shown for a whole game, and for one of its turns."""
FEWEST_WORLDS = 6
FIRST_WORLDS = 16
CHART_WORLDS = 64
MOST_WORLDS = 512
"""The most for one move. Those that measure a gap are numbered below this, and those that pick
the best move from this up, so that the two sets never meet."""
PROBING_SHARE = 0.1
PICKING_SHARE = 0.6
SURE = 2
"""A gap of this many margins needs no more worlds. It is tested again and again as worlds are
added, so it would too often pass one margin by chance."""
CHARTED_SEATS = 50
"""At a table of n times as many seats, the chart has a point at only every nth turn."""


def price_off_chart(coach: Coach, own: str) -> Price | None:
    """The champion's own move costs nothing, so its play-outs serve only the chart.

    At a large table even one is slow. This is the price at a turn that goes without, or else None.
    """
    spacing = max(1, len(coach.game.roles(coach.options)) // CHARTED_SEATS)
    if coach.turn % spacing == 0 or load_roster(coach.game.name).sampler is None:
        return None
    return Price(best=own, gap=0, margin=0, unit="points", kind="estimated")


class ImaginedPrices:
    """`moves` are all that are legal, with the champion's own first.

    Raises BadInput if the game has secrets and no sampler.
    """

    def __init__(self, coach: Coach, moves: Sequence[str]) -> None:
        self._moves = moves
        self._worlds = Worlds(coach)
        self._worths: dict[tuple[int, str], float] = {}
        self._sign = -1 if coach.game.lower_is_better else 1
        self._attempts = self._affordable(coach.seat)

    def _affordable(self, seat: int) -> int:
        """How many play-outs this turn can afford, going by a few, as their lengths vary."""
        own, works, turns = self._moves[0], [], []
        for number in range(FEWEST_WORLDS):
            probe = self._worlds.attempt(number, own)
            self._worths[number, own] = probe.worth
            works.append(probe.work)
            turns.append(sum(seat in step.moves for step in probe.match.steps))
            if sum(works) > PROBING_SHARE * TURN_WORK:
                break
        return int(min(TURN_WORK, REVIEW_WORK / max(1, fmean(turns))) / fmean(works))

    def price(self, move: str) -> Price:
        best = move if move == self._moves[0] else self._best
        most = round(self._attempts * (1 - PICKING_SHARE) / 2)
        most = max(FEWEST_WORLDS, min(MOST_WORLDS, most))
        gap, margin, count = 0.0, 0.0, 0
        while move != best and count < most and abs(gap) <= SURE * margin:
            count = min(most, 2 * count or FIRST_WORLDS)
            gap, margin = self._gap(best, move, range(count))
        charted = range(max(1, min(CHART_WORLDS, self._attempts // 4)))
        return Price(
            best=best,
            gap=max(0, gap),
            margin=margin,
            unit="points",
            kind="estimated",
            prospect=self._sign * fmean(self._worth(number, best) for number in charted),
        )

    def first_seems_best(self) -> bool:
        """Whether the champion's move leads each other by half a margin, in a few worlds."""
        own, *rivals = self._moves
        numbers = range(
            max(FEWEST_WORLDS, min(2 * FIRST_WORLDS, self._attempts // len(self._moves)))
        )
        gaps = (self._gap(own, rival, numbers) for rival in rivals)
        return all(gap >= margin / 2 for gap, margin in gaps)

    def worths(self) -> dict[str, float]:
        """Each move's mean worth, in the same worlds."""
        count = max(FEWEST_WORLDS, min(CHART_WORLDS, self._attempts // len(self._moves)))
        totals = self._totals(self._moves, range(count))
        return {move: total / count for move, total in totals.items()}

    @cached_property
    def _best(self) -> str:
        """The champion's move, unless a rival that outlasts the others is clearly better."""
        own, *rivals = self._moves
        attempts = int(self._attempts * PICKING_SHARE)
        rivals = _spread(rivals, attempts // FEWEST_WORLDS)
        if not rivals:
            return own
        share = attempts // len(rivals).bit_length()
        count = 0
        while True:  # each round drops the worse half
            count = min(MOST_WORLDS, count + max(1, share // (len(rivals) + 1)))
            numbers = range(MOST_WORLDS, MOST_WORLDS + count)
            if len(rivals) == 1:
                break
            totals = self._totals(rivals, numbers)
            rivals = sorted(rivals, key=lambda move: -totals[move])[: len(rivals) // 2]
        if count < FEWEST_WORLDS:
            return own
        lead, margin = self._gap(rivals[0], own, numbers)
        return rivals[0] if lead > SURE * margin else own

    def _totals(self, moves: Sequence[str], numbers: range) -> dict[str, float]:
        totals = dict.fromkeys(moves, 0.0)
        for number in numbers:
            for move in moves:
                totals[move] += self._worth(number, move)
        return totals

    def _gap(self, better: str, worse: str, numbers: range) -> tuple[float, float]:
        """The mean of the paired differences, and its 95% margin."""
        gaps = [self._worth(number, better) - self._worth(number, worse) for number in numbers]
        return fmean(gaps), t_95(len(gaps) - 1) * stdev(gaps) / len(gaps) ** 0.5

    def _worth(self, number: int, move: str) -> float:
        if (number, move) not in self._worths:
            self._worths[number, move] = self._worlds.attempt(number, move).worth
        return self._worths[number, move]


def _spread(moves: list[str], most: int) -> list[str]:
    """At most that many of the moves, from all along the list."""
    count = min(most, len(moves))
    return [moves[index * len(moves) // count] for index in range(count)]
