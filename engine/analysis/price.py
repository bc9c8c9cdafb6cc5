"""The price of a move, and how it is read from a champion's appraisal."""

from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.analysis.coach import Coach
from playhall.engine.contract.bot import Appraisal


class Price(Struct, frozen=True, kw_only=True):
    """How one move compares with the best. The fields are as in an Appraisal or a Judgement."""

    best: str
    gap: float
    margin: float
    unit: str
    kind: str
    measure: str = ""
    prospect: float | None = None
    chance: float | None = None
    blunder: float | None = None


class AppraisedPrices:
    """Asks the champion. `moves` are all that are legal, with the champion's own first."""

    def __init__(self, coach: Coach, moves: Sequence[str]) -> None:
        self._coach = coach
        self._moves = moves
        self._latest: Appraisal | None = None

    def price(self, move: str) -> Price | None:
        own = self._moves[0]
        if move == own:  # only the chart needs this price, so the other moves can be spared
            return self._read(self._coach.appraise(own), own)
        if self._latest is None or move not in self._latest.worth:
            self._latest = self._coach.appraise(*dict.fromkeys([own, move, *self._moves]))
        return self._read(self._latest, move)

    def _read(self, appraisal: Appraisal | None, move: str) -> Price | None:
        own = self._moves[0]
        if appraisal is None or not {own, move} <= appraisal.worth.keys():
            return None
        worth, margins = appraisal.worth, appraisal.margins
        # The best of many estimates is flattered, so it must lead the champion's move clearly.
        top = max(worth, key=worth.__getitem__)
        best = top if worth[top] - worth[own] > margins.get(own, 0) else own
        prospect = None if appraisal.besides is None else worth[best] + appraisal.besides
        return Price(
            best=best,
            gap=max(0, worth[best] - worth[move]),
            margin=0 if move == best else margins.get(best if move == top else move, 0),
            unit=appraisal.unit,
            kind=appraisal.kind,
            measure=appraisal.measure,
            prospect=-prospect if prospect and self._coach.game.lower_is_better else prospect,
            chance=appraisal.chance,
            blunder=appraisal.blunder,
        )
