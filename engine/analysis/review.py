"""Adds up a seat's judged decisions: its mistakes, its luck, its chart and a summary."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from playhall.engine.analysis.judgement import GRADES, Judgement
from playhall.engine.match.match import Match
from playhall.engine.match.records import Maker
from playhall.engine.replay.pars import Par
from playhall.engine.support.text import counted, listed

_KINDS = {
    "exact": "exact",
    "expected": "expected, by what the seat knew",
    "estimated": "the coach's estimates",
}
_WHY_UNPRICED = (
    "It cannot put a cost on them, as this game's champion gives no prices, "
    "and the game has no sampler to imagine its secrets with."
)
MANY_DOUBTS = 5
"""With this many doubted moves and no mistake, the summary warns that small losses add up."""
_CHANCES = {"won": 1.0, "drew": 0.5, "lost": 0.0}
_MAKERS: dict[Maker, str] = {
    "bot": "A bot had the seat for {moves}.",
    "stand-in": "A stand-in made {moves}.",
}


class Chart(Struct, frozen=True):
    """How a seat's game stood at each decision and after each mistake, and how it ended."""

    label: str
    is_chance: bool
    points: list[tuple[int, float]]
    """Steps, each with its value."""


def _scale(judgement: Judgement) -> str:
    if judgement.kind is None:
        return ""
    measure = f", from {judgement.measure}" if judgement.measure else ""
    return f"{judgement.unit} ({_KINDS[judgement.kind]}{measure})"


def _luck_words(luck: float) -> str:
    if not round(luck, 1):
        return "Luck made no difference."
    return f"Good luck added {luck:.1f}." if luck > 0 else f"Bad luck took away {-luck:.1f}."


def _worst_first(costliest_first: list[Judgement]) -> list[Judgement]:
    """By grade and then by cost, or by severity if the costs are in several units."""
    if len({each.unit for each in costliest_first}) > 1:
        return sorted(costliest_first, key=lambda each: -each.severity)
    return [each for grade in GRADES for each in costliest_first if each.grade == grade]


class Review:
    """A seat's judged decisions, and what they add up to."""

    def __init__(
        self, match: Match, seat: int, judgements: Iterable[Judgement], par: Par | None = None
    ) -> None:
        self.match = match
        self.par = par
        self.seat = seat
        self.makers = {
            number: step.made_by.get(seat)
            for number, step in enumerate(match.steps)
            if seat in step.moves
        }
        """Who made each of the seat's moves, by the step before it. None is its own player."""
        self._others_chose = not {"stand-in", "bot"}.isdisjoint(self.makers.values())
        self.in_order = list(judgements)
        self.costliest_first = sorted(
            self.in_order, key=lambda each: (-(each.cost or 0), each.agrees)
        )
        self.mistakes = _worst_first([each for each in self.costliest_first if each.is_mistake])

    @property
    def chart(self) -> Chart | None:
        """The chance of winning or the expected score, whichever more decisions have."""
        match, judgements = self.match, self.in_order
        chances = {j.advice.step: j.chance for j in judgements if j.chance is not None}
        scores = {j.advice.step: j.prospect for j in judgements if j.prospect is not None}
        if not (chances or scores):
            return None
        is_chance = len(chances) >= len(scores)
        points = chances if is_chance else scores
        for mistake in self.mistakes:  # so that the line falls at the move itself
            after = mistake.chance_as_played if is_chance else self._prospect_as_played(mistake)
            if after is not None:
                points.setdefault(mistake.advice.step + 1, after)
        if outcome := match.outcome:
            won = match.game.verdict(outcome, self.seat)
            end = _CHANCES[won] if is_chance else outcome.scores[self.seat]
            # A seat may be out long before the game ends, when its last estimate is stale.
            points[max(self.makers) + 1] = points[len(match.steps)] = end
        label = "Chance of winning" if is_chance else "Expected score"
        return Chart(label, is_chance, sorted(points.items()))

    def _prospect_as_played(self, mistake: Judgement) -> float | None:
        if mistake.prospect is None:
            return None
        sign = -1 if self.match.game.lower_is_better else 1
        return mistake.prospect - sign * (mistake.cost or 0)

    @property
    def luck(self) -> float | None:
        """The score, minus what the seat could expect at its first decision, playing as it did."""
        judgements, scores = self.in_order, self.match.scores
        if not (scores and judgements) or judgements[0].prospect is None:
            return None
        if self._others_chose:  # their choices would count as luck
            return None
        if any(each.kind == "estimated" or each.measure for each in judgements):
            return None  # and so would the errors of the estimates
        sign = -1 if self.match.game.lower_is_better else 1
        return round(sign * (scores[self.seat] - judgements[0].prospect) + self._lost, 2)

    @property
    def _lost(self) -> float:
        return math.fsum(mistake.cost or 0 for mistake in self.mistakes)

    def tally(self) -> str:
        """`1 blunder and 2 inaccuracies`."""
        counts = Counter(mistake.grade for mistake in self.mistakes)
        return listed(
            [counted(counts[each], each, GRADES[each]) for each in GRADES if counts[each]]
        )

    def summary(self) -> list[str]:
        return [*self._on_decisions(), *self._on_makers()]

    def _on_makers(self) -> Iterator[str]:
        """Moves are counted as a person saw them: from the seat's first, with no routine ones."""
        makers = [maker for maker in self.makers.values() if maker != "routine"]
        for maker, sentence in _MAKERS.items():
            numbers = [n for n, each in enumerate(makers, 1) if each == maker]
            if numbers:
                noun = "move" if len(numbers) == 1 else "moves"
                yield sentence.format(moves=f"{noun} {listed(numbers, 6)}")

    def _on_decisions(self) -> list[str]:
        judgements = self.in_order
        if not judgements:
            if self._others_chose:
                return ["This player made no choice of their own."]
            return ["This seat had no choice to make."]
        agreed = sum(judgement.agrees for judgement in judgements)
        same = sum(judgement.is_same for judgement in judgements)
        words = [f"The coach chose the same in {same:,} of {counted(len(judgements), 'decision')}."]
        if all(judgement.cost is None for judgement in judgements):
            may_be = ["So a move that differs may be as good."] * (agreed < len(judgements))
            return [*words, _WHY_UNPRICED, *may_be]
        doubted = sum(each.is_doubted for each in judgements)
        if equal := agreed - same - doubted:
            words.append(f"In {equal:,} it chose otherwise, but rates both moves alike.")
        if doubted:
            words.append(f"In {doubted:,} it prefers another move, but is not sure.")
        if self.mistakes:
            words.append(f"It finds {self.tally()}.")
        elif doubted >= MANY_DOUBTS:
            words.append("Losses too small to show one by one may still add up.")
        if unpriced := sum(each.cost is None and not each.agrees for each in judgements):
            words.append(f"It cannot price {unpriced:,}.")
        scales = dict.fromkeys(map(_scale, self.mistakes or judgements[:1]))
        if units := "; ".join(filter(None, scales)):
            words.append(f"Costs are in {units}.")
        if self.luck is not None:
            words.append(f"Decisions cost {self._lost:.1f} in all. {_luck_words(self.luck)}")
        return words
