"""Judges a seat's decisions against the coach's, each by what the seat knew at the time."""

import math
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from playhall.engine.analysis.coach import Advice, Coach
from playhall.engine.match.match import Match
from playhall.engine.support.text import counted

_KINDS = {
    "exact": "exact",
    "expected": "expected, by what the seat knew",
    "estimated": "the coach's estimates",
}


class Decision(Struct, frozen=True):
    """A turn to be judged, with the words for it, which only a presenter knows."""

    step: int
    clock: str
    name_move: Callable[[str], str]


class Judgement(Struct, frozen=True):
    clock: str
    played: str
    advice: Advice
    agrees: bool
    named: tuple[str, str]
    """The move played and the coach's, in words."""
    cost: float | None = None
    unit: str | None = None
    kind: str | None = None
    prospect: float | None = None
    """The score that the seat could expect with the better of the two moves."""

    @property
    def price(self) -> str:
        return "" if self.cost is None else f"{self.cost:.{0 if self.kind == 'exact' else 2}f}"

    @property
    def words(self) -> str:
        played = f"Played: {self.named[0]}"
        if self.agrees:
            return f"{played}, as the coach would."
        if self.cost is None:
            return f"{played}, which the coach cannot price."
        price = f"at a cost in {self.unit} of {self.price} ({self.kind})"
        return f"{played}, {price if self.cost else 'which is as good'}."


def judge(match: Match, seat: int, decisions: Iterable[Decision]) -> Iterator[Judgement]:
    """Judge decisions that come in the order of play. A forced move is left out."""
    coach = Coach(match, seat)
    for decision in decisions:
        advice = coach.advise(decision.step)
        legal = match.game.moves(match.briefings[seat], coach.position.view(seat))
        if len(legal) > 1:
            played = match.played(decision.step + 1)[seat]
            agrees = played == advice.move or _is_same(match, coach, advice)
            named = (decision.name_move(played), decision.name_move(advice.move))
            yield _priced(coach, Judgement(decision.clock, played, advice, agrees, named))


def _is_same(match: Match, coach: Coach, advice: Advice) -> bool:
    """One move may have several spellings, so compare what they do."""
    played = match.steps[advice.step].moves
    one, other = coach.position.copy(), coach.position.copy()
    one.apply(played)
    other.apply(played | {advice.seat: match.game.parse(advice.move)})
    return one.overview() == other.overview()


def _priced(coach: Coach, judgement: Judgement) -> Judgement:
    moves = judgement.played, judgement.advice.move
    if (priced := coach.appraise(*moves)) is None:
        return judgement
    played, best = priced.worth[moves[0]], max(priced.worth[move] for move in moves)
    return structs.replace(
        judgement,
        cost=0.0 if judgement.agrees else round(best - played, 2),
        unit=priced.unit,
        kind=priced.kind,
        prospect=None if priced.besides is None else best + priced.besides,
    )


class Review:
    def __init__(self, match: Match, seat: int, found: Iterable[Judgement]) -> None:
        self.match, self.seat = match, seat
        self.in_order = list(found)
        self.costliest_first = sorted(self.in_order, key=lambda v: (-(v.cost or 0), v.agrees))

    @property
    def luck(self) -> float | None:
        """The score, less what the seat could expect at its first decision, playing as it did."""
        found, scores = self.in_order, self.match.scores
        if not (scores and found) or found[0].prospect is None:
            return None
        expected = found[0].prospect - math.fsum(judgement.cost or 0 for judgement in found)
        return round(scores[self.seat] - expected, 2)

    def summary(self) -> list[str]:
        found = self.in_order
        if not found:
            return ["This seat had no choice to make."]
        agreed = sum(judgement.agrees for judgement in found)
        words = [f"The coach agrees with {agreed:,} of {counted(len(found), 'decision')}."]
        scales = dict.fromkeys((v.unit, v.kind) for v in found if v.kind)
        said = "; ".join(f"{unit} ({_KINDS[kind]})" for unit, kind in scales)
        words.append(f"Costs are in {said}." if said else "It cannot put a cost on them.")
        if said and (unpriced := sum(v.cost is None and not v.agrees for v in found)):
            words.append(f"It cannot price {unpriced:,}.")
        if self.luck is not None:
            lost = math.fsum(judgement.cost or 0 for judgement in found)
            words.append(f"Decisions cost {lost:.1f} in all. Luck, apart, gave {self.luck:+.1f}.")
        return words

    def in_words(self) -> list[str]:
        """The summary, and then each decision."""
        lines = [f"Review of {self.match.seats[self.seat]} (seat {self.seat}).", *self.summary()]
        for judgement in self.costliest_first:
            lines.append(f"Step {judgement.advice.step}, {judgement.clock}: {judgement.words}")
            if not judgement.agrees:
                lines.append(
                    f"  The coach's move: {judgement.named[1]}. {judgement.advice.note.text}"
                )
        return lines
