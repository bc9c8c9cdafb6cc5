"""Fruit Salad in words. People count rounds and bowls from 1."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from playhall.assets import read_asset
from playhall.engine.games.fruit import (
    FRUITS,
    PASS,
    TAKE,
    Briefing,
    Counts,
    Decision,
    FruitOverview,
    FruitView,
    Options,
    Sighting,
    value_of,
)
from playhall.engine.games.fruit.views import MEAN_WORTH
from playhall.engine.support.text import counted
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Ask, Choice, Gauge, Line, Panel, PanelItem, Scene


class FruitPicture(Struct, frozen=True, kw_only=True):
    names: Sequence[str]
    round: int
    me: int | None
    chooser: int | None
    """The seat that is choosing now."""
    served: Mapping[int, int]
    """The value of each bowl that is known to have been taken this round, by seat."""
    heading: str
    bowl: Counts | None
    likes: Counts
    number: int
    """Which bowl of the round is on show."""
    host: int
    """The seat that it has reached, whose `likes` these are."""
    passing: bool = False
    """Whether it is on its way past that seat."""
    bowls: Mapping[int, Counts]
    """What is in each of the bowls in `served`."""
    platter: Counts | None = None
    tastes: Sequence[Counts] = ()
    """For a spectator, every seat's likes."""


def _when(number: int) -> str:
    return f"#{number + 1}"


def _passes(who: str, left: int) -> str:
    if not left:
        return f"{who} must take this one: it is the last to come."
    return f"{who} may pass {counted(left, 'more bowl')}, then must take one."


def _gauges(size: int, values: Mapping[str, float]) -> list[PanelItem]:
    """On one scale, with the bowl on show first."""
    full = max(1.5 * MEAN_WORTH * size, *values.values())
    return [
        Gauge(label, value, full, "yellow" if label == "this bowl" else "blue")
        for label, value in values.items()
    ]


class SeatPresenter(Presenter):
    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        self.briefing = briefing
        self.names = names
        self.view: FruitView | None = None
        self.bowl: Counts | None = None
        self.heading = "Waiting for the first bowl"
        self.round = 0
        self.number = -1
        self.offered: list[int] = []
        """The value of every bowl that has reached this seat this round."""
        self.best_passed: int | None = None
        self.taken: dict[int, int] = {}
        self.kept: dict[int, Counts] = {}
        self.passing = False

    def see(self, view: FruitView, news: Sequence[Sighting]) -> Iterator[Line]:
        if self.view and self.view.may_take:
            yield self._chose(self.view, view.last_move)
        for sighting in news:
            yield from self._arrives(sighting.round, sighting.number, sighting.bowl)
            self.heading = f"Going by: {counted(self.offered[-1], 'point')}"
            when, self.passing = _when(self.number), True
            yield Line(f"Went by, worth {self.offered[-1]}.", "dim", when)
        if view.bowl and view.number is not None:
            yield from self._arrives(view.round, view.number, view.bowl)
            self.heading = f"This bowl: {counted(view.value, 'point')}"
        self.view = view

    def _chose(self, turn: FruitView, move: str | None) -> Line:
        when, self.passing = _when(self.number), move == PASS
        if move == PASS:
            self.best_passed = max(turn.value, self.best_passed or 0)
            self.heading = f"You passed this bowl: {counted(turn.value, 'point')}"
            return Line(f"You passed {turn.value}.", "text", when)
        assert turn.bowl is not None
        self.taken[self.round], self.kept[self.round] = turn.value, turn.bowl
        self.heading = f"You took this bowl: {counted(turn.value, 'point')}"
        verb = "had to take" if turn.must_take else "took"
        return Line(f"You {verb} {turn.value}.", "green", when, marker=True)

    def _arrives(self, round_: int, number: int, bowl: Counts) -> Iterator[Line]:
        if round_ != self.round:
            self.round, self.number, self.offered, self.best_passed = round_, -1, [], None
            yield Line("Round 2: the order is reversed.", "orange", marker=True)
        for missed in range(self.number + 1, number):
            yield Line("Taken ahead of you.", "dim", _when(missed))
        self.number, self.bowl, self.passing = number, bowl, False
        self.offered.append(value_of(bowl, self.briefing.preferences))

    def scene(self) -> Scene:
        view, seat = self.view, self.briefing.seat
        assert view is not None
        bowls = f"bowl {self.number + 1} of {len(self.names)}" if self.offered else "no bowl yet"
        return Scene(
            status=f"round {self.round + 1} of 2 · {bowls} · score {view.score}",
            clock=f"round {self.round + 1} bowl {self.number + 1}" if self.offered else "round 1",
            picture=FruitPicture(
                names=self.names,
                round=self.round,
                me=seat,
                chooser=seat if view.may_take else None,
                served={seat: self.taken[self.round]} if self.round in self.taken else {},
                heading=self.heading,
                bowl=self.bowl,
                likes=self.briefing.preferences,
                number=self.number,
                host=seat,
                passing=self.passing,
                bowls={seat: self.kept[self.round]} if self.round in self.kept else {},
            ),
            panels=[Panel("How good is that?", self._comparison(view))],
            standing=f"score {view.score}",
            narration=self._narration(view),
        )

    def standing(self) -> Sequence[float]:
        return (self.view.score if self.view else 0,)

    def ask(self, aim: str | None) -> Ask:
        take = Choice("Take", "t", TAKE)
        if self.view and self.view.must_take:
            return Ask("This is your last bowl of the round, so you must take it.", [take])
        return Ask("Take this bowl, or pass it on?", [take, Choice("Pass", "p", PASS)])

    def _comparison(self, view: FruitView) -> list[PanelItem]:
        values: dict[str, float] = {"this bowl": self.offered[-1]} if self.offered else {}
        values["average"] = self.briefing.average
        if self.round in self.taken:
            values["you took"] = self.taken[self.round]
        elif self.best_passed is not None:
            values["best passed"] = self.best_passed
        items = _gauges(self.briefing.bowl_size, values)
        return [*items, Line(_passes("You", view.passes_left))] if view.may_take else items

    def _narration(self, view: FruitView) -> str:
        if view.may_take:
            return f"A bowl worth {view.value} has arrived."
        if self.round in self.taken:
            return "You have your bowl for this round. The others are choosing."
        return "Waiting for a bowl."


class TablePresenter(Presenter):
    def __init__(self, options: Options, names: Sequence[str]) -> None:
        self.size = options.bowl
        self.names = names
        self.served: dict[int, int] = {}
        self.bowls: dict[int, Counts] = {}

    def see(self, view: FruitOverview, news: Sequence[Decision]) -> Iterator[Line]:
        self.view = view
        for decision in news:
            seat, when = decision.seat, _when(decision.number)
            bowl = view.deal.bowls[decision.round][decision.number]
            value = value_of(bowl, view.deal.preferences[seat])
            who = f"{self.names[seat]} ({seat})"
            if decision.move == PASS:
                yield Line(f"{who} passed {value}.", "dim", when)
                continue
            self.served[seat], self.bowls[seat] = value, bowl
            yield Line(f"{who} took {value}.", "green", when, marker=True)
            if decision.round != view.round:
                self.served, self.bowls = {}, {}
                yield Line("Round 2: the order is reversed.", "orange", marker=True)

    def scene(self) -> Scene:
        view = self.view
        seat = view.takers[-1] if view.mover is None else view.mover
        bowl, likes = view.deal.bowls[view.round][view.number], view.deal.preferences[seat]
        value = value_of(bowl, likes)
        items = _gauges(self.size, {"this bowl": value, "average": MEAN_WORTH * self.size})
        if view.mover is not None:
            items.append(Line(_passes(f"Seat {seat}", view.passes_left)))
        leaders = sorted(range(len(self.names)), key=lambda other: -view.scores[other])[:3]
        best = view.scores[leaders[0]]
        scores = [Gauge(f"{s} {self.names[s]}", view.scores[s], best, "green") for s in leaders]
        return Scene(
            status=f"round {view.round + 1} of 2 · bowl {view.number + 1} of {len(self.names)}",
            clock=f"round {view.round + 1} bowl {view.number + 1}",
            picture=FruitPicture(
                names=self.names,
                round=view.round,
                me=None,
                chooser=view.mover,
                served=dict(self.served),
                heading=f"This bowl: {counted(value, 'point')} to seat {seat}",
                bowl=bowl,
                likes=likes,
                number=view.number,
                host=seat,
                bowls=dict(self.bowls),
                platter=view.deal.platter,
                tastes=view.deal.preferences,
            ),
            panels=[
                Panel("How good is that?", items),
                *([Panel("In the lead", [g for g in scores if g.value])] if best else ()),
            ],
            standing=f"scores: best {best}",
            narration=f"{self.names[seat]} (seat {seat}) is offered a bowl worth {value}.",
        )

    def standing(self) -> Sequence[float]:
        return self.view.scores

    def seat_at(self, place: str) -> int | None:
        return next((seat for seat in range(len(self.names)) if place == f"seat {seat}"), None)


def reveal(view: FruitOverview, seat: int) -> str:
    likes = view.deal.preferences[seat]
    bowls = [bowl for round_ in view.deal.bowls for bowl in round_]
    values = [value_of(b, likes) for b, by in zip(bowls, view.takers, strict=True) if by == seat]
    first, second = sorted(range(len(FRUITS)), key=lambda fruit: -likes[fruit])[:2]
    return f"{values[0]} + {values[1]}; likes {FRUITS[first]}, {FRUITS[second]}"


PRESENTATION = Presentation(
    rules=read_asset("rules/fruit.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    pace=0.6,
)
