"""What a review says of one decision: its price, its grade and the words for them."""

from typing import Literal

from msgspec import Struct

from playhall.engine.analysis.coach import Advice

Grade = Literal["inaccuracy", "mistake", "blunder"]
GRADES: dict[Grade, str] = {
    "blunder": "blunders",
    "mistake": "mistakes",
    "inaccuracy": "inaccuracies",
}
"""From the worst, each with its plural."""
MISTAKE = 1 / 3
"""The least severity of a mistake. That of a blunder is 1."""
WINS = "wins"
"""The unit of a price that is a change in the chance of winning."""


class Judgement(Struct, frozen=True):
    """One decision beside the coach's advice, which is the move that its price is against."""

    clock: str
    played: str
    advice: Advice
    agrees: bool
    """Whether the move was the coach's, or as good to within the margin."""
    played_words: str
    advice_words: str
    cost: float | None = None
    """The gap if it is beyond the margin, and otherwise 0. None if the coach cannot say."""
    unit: str | None = None
    kind: str | None = None
    prospect: float | None = None
    """The score that the seat could expect with the better move."""
    is_same: bool = False
    """Whether the move was the coach's own, in this or another spelling."""
    gap: float | None = None
    """How much less the move was worth than the coach's, in `unit`, as measured."""
    margin: float | None = None
    """How far the gap may be out. It is 0 where the price is exact."""
    severity: float = 0.0
    """The cost as a share of the least blunder, which compares across units and games."""
    measure: str = ""
    """What was compared, if it stands in for the score."""
    chance: float | None = None
    """The seat's chance of winning with the better move."""
    chance_as_played: float | None = None
    """The same with the move played, if that is a mistake."""

    @property
    def is_doubted(self) -> bool:
        """Whether the coach prefers another move, but by less than the margin."""
        return self.agrees and bool(self.gap)

    @property
    def is_mistake(self) -> bool:
        return bool(self.cost)

    @property
    def grade(self) -> Grade | None:
        if not self.is_mistake:
            return None
        if self.severity >= 1:
            return "blunder"
        return "mistake" if self.severity >= MISTAKE else "inaccuracy"

    @property
    def price(self) -> str:
        """The cost as text."""
        return "" if self.cost is None else self._figure(self.cost)

    @property
    def amount(self) -> str:
        """The cost with its unit."""
        if self.unit == "dollars":
            return self.price
        if self._is_percent:
            return f"{self.price} in the chance of winning"
        unit = self.unit or ""
        return f"{self.price} {unit.removesuffix('s') if self.price == '1' else unit}"

    @property
    def cost_words(self) -> str:
        """What a mistake cost: `about 12 points (± 3) on average`."""
        if self.kind == "exact":
            if (self.unit, self.cost) == (WINS, 1):
                return "the win"
            return f"{self.amount} in {self.measure}" if self.measure else self.amount
        margin = f" (± {self._figure(self.margin)})" if self.margin else ""
        return f"about {self.amount}{margin}{'' if self._is_percent else ' on average'}"

    @property
    def words(self) -> str:
        played = f"Played: {self.played_words}"
        if self.is_same:
            return f"{played}, as the coach would."
        if self.cost is None:
            return f"{played}, which the coach cannot price."
        if self.grade is None:
            return f"{played}, which is as good{' as far as the coach can tell' * bool(self.gap)}."
        article = "an" if self.grade == "inaccuracy" else "a"
        return f"{played}, {article} {self.grade} that cost {self.cost_words}."

    @property
    def _is_percent(self) -> bool:
        return self.unit == WINS and self.kind != "exact"

    def _figure(self, number: float) -> str:
        if self._is_percent:
            return f"{number:.0%}"
        if self.kind != "exact":
            number = float(f"{number:.2g}")  # an estimate bears two digits
        return f"{'$' * (self.unit == 'dollars')}{number:,.10g}"
