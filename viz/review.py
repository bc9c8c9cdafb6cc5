"""A seat's decisions beside the coach's, each judged by what the seat knew."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct, structs

from playhall.engine.coach import Advice, Coach
from playhall.engine.match import Match
from playhall.engine.text import clean, counted
from playhall.viz.errand import Errand
from playhall.viz.menu import Item, Menu
from playhall.viz.parts import Key
from playhall.viz.presenter import load_presentation
from playhall.viz.scene import Line
from playhall.viz.track import Track

_KINDS = {
    "exact": "exact",
    "expected": "expected, by what the seat knew",
    "estimated": "the coach's estimates",
}


class Verdict(Struct, frozen=True):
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


def verdicts(match: Match, seat: int) -> Iterator[Verdict]:
    """In the order of play. Forced moves are left out, and so is what a screen never asks."""
    track, coach = Track(match, load_presentation(match.game.name), seat), Coach(match, seat)
    track.catch_up(len(match.steps))
    for moment, step in enumerate(track.steps):
        if step == len(match.steps) or seat not in match.steps[step].moves:
            continue
        presenter = track.presenter(moment)
        if presenter.routine(switched=False) is not None:
            continue
        advice, played = coach.advise(step), match.played(step + 1)[seat]
        if len(match.game.moves(match.briefings[seat], coach.position.view(seat))) > 1:
            named = (presenter.name_move(played), presenter.name_move(advice.move))
            agrees = played == advice.move or _is_same(match, coach, advice)
            yield _priced(coach, Verdict(presenter.scene().clock, played, advice, agrees, named))


def _is_same(match: Match, coach: Coach, advice: Advice) -> bool:
    """One move may have several spellings, so compare what they do."""
    played = match.steps[advice.step].moves
    one, other = coach.position.copy(), coach.position.copy()
    one.apply(played)
    other.apply(played | {advice.seat: match.game.parse(advice.move)})
    return one.overview() == other.overview()


def _priced(coach: Coach, verdict: Verdict) -> Verdict:
    moves = verdict.played, verdict.advice.move
    if (priced := coach.appraise(*moves)) is None:
        return verdict
    played, best = priced.worth[moves[0]], max(priced.worth[move] for move in moves)
    return structs.replace(
        verdict,
        cost=0.0 if verdict.agrees else round(best - played, 2),
        unit=priced.unit,
        kind=priced.kind,
        prospect=None if priced.besides is None else best + priced.besides,
    )


class Review:
    def __init__(self, match: Match, seat: int, found: Iterable[Verdict]) -> None:
        self.match, self.seat = match, seat
        self.in_order = list(found)
        self.costliest_first = sorted(self.in_order, key=lambda v: (-(v.cost or 0), v.agrees))

    @property
    def luck(self) -> float | None:
        """The score, less what the seat could expect at its first decision, playing as it did."""
        found, scores = self.in_order, self.match.scores
        if not (scores and found) or found[0].prospect is None:
            return None
        expected = found[0].prospect - math.fsum(verdict.cost or 0 for verdict in found)
        return round(scores[self.seat] - expected, 2)

    def summary(self) -> list[str]:
        found = self.in_order
        if not found:
            return ["This seat had no choice to make."]
        agreed = sum(verdict.agrees for verdict in found)
        words = [f"The coach agrees with {agreed:,} of {counted(len(found), 'decision')}."]
        scales = dict.fromkeys((v.unit, v.kind) for v in found if v.kind)
        said = "; ".join(f"{unit} ({_KINDS[kind]})" for unit, kind in scales)
        words.append(f"Costs are in {said}." if said else "It cannot put a cost on them.")
        if said and (unpriced := sum(v.cost is None and not v.agrees for v in found)):
            words.append(f"It cannot price {unpriced:,}.")
        if self.luck is not None:
            lost = math.fsum(verdict.cost or 0 for verdict in found)
            words.append(f"Decisions cost {lost:.1f} in all. Luck, apart, gave {self.luck:+.1f}.")
        return words

    def in_words(self) -> list[str]:
        """The summary, and then each decision."""
        lines = [f"Review of {self.match.seats[self.seat]} (seat {self.seat}).", *self.summary()]
        for verdict in self.costliest_first:
            lines.append(f"Step {verdict.advice.step}, {verdict.clock}: {verdict.words}")
            if not verdict.agrees:
                lines.append(f"  The coach's move: {verdict.named[1]}. {verdict.advice.note.text}")
        return lines


class ReviewMenu(Menu):
    """It fills as the coach works through the game."""

    headings = ("When", "Played", "Coach", "Cost")

    def __init__(self, match: Match, seat: int, jump: Callable[[Verdict], object]) -> None:
        self._match, self._jump = match, jump
        self._begin(seat)

    def _begin(self, seat: int) -> None:
        self.seat, self.cursor = seat, 0
        self.title = f"Review of {clean(self._match.seats[seat], 24)} (seat {seat})"
        self.errand = Errand(partial(verdicts, self._match, seat))

    def _turn(self, by: int) -> None:
        self.errand.stop()
        self._begin((self.seat + by) % len(self._match.seats))

    def review(self) -> Review:
        return Review(self._match, self.seat, self.errand.results)

    def lines(self) -> Sequence[Line]:
        if self.errand.failure:
            return [Line(clean(f"The coach failed: {self.errand.failure!r}", 150), "red")]
        if self.errand.busy:
            return [Line(f"The coach is at decision {len(self.errand.results) + 1:,}…", "blue")]
        return [Line(" ".join(self.review().summary()))]

    def items(self) -> Sequence[Item]:
        return [self._item(verdict) for verdict in self.review().costliest_first]

    def _item(self, verdict: Verdict) -> Item:
        coach = "the same" if verdict.agrees else verdict.named[1]
        return Item(
            (verdict.clock, verdict.named[0], coach, verdict.price),
            partial(self._jump, verdict),
            "go there",
            "orange" if verdict.cost else "dim" if verdict.agrees else "text",
            [Line(verdict.advice.note.text, "blue")],
        )

    def own_keys(self) -> list[Key]:
        return [
            Key(("right", "tab"), "← →", "seat", partial(self._turn, 1)),
            Key(("left",), "←", "", partial(self._turn, -1)),
        ]
