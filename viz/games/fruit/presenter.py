"""Turns Fruit Salad's views into scenes. On screen, rounds and bowls count from 1."""

from collections.abc import Iterator, Mapping, Sequence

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
from playhall.viz.games.fruit.picture import FruitPicture as FruitPicture
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Ask, Choice, Gauge, Line, Panel, PanelItem, Scene

LEADERS_SHOWN = 3


def _bowl_label(number: int) -> str:
    return f"#{number + 1}"


def _passes_text(who: str, left: int) -> str:
    if not left:
        return f"{who} must take this one: it is the last to come."
    return f"{who} may pass {counted(left, 'more bowl')}, then must take one."


def _gauges(size: int, values: Mapping[str, float]) -> list[PanelItem]:
    """A gauge for each labelled value, all on one scale."""
    full = max(1.5 * MEAN_WORTH * size, *values.values())
    return [
        Gauge(label, value, full, "yellow" if label == "this bowl" else "blue")
        for label, value in values.items()
    ]


class SeatPresenter(Presenter):
    """Presents the game from one seat, which sees only the bowls that reach it."""

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        self.briefing = briefing
        self.names = names
        self.view: FruitView | None = None
        self.bowl: Counts | None = None
        self.heading = "Waiting for the first bowl"
        self.round = 0
        self.number = -1
        self.bowl_values: list[int] = []
        """The value of every bowl that has reached this seat this round."""
        self.best_passed: int | None = None
        self.taken_values: dict[int, int] = {}
        self.taken_bowls: dict[int, Counts] = {}
        """The bowl that this seat took in each round."""
        self.passing = False

    def see(self, view: FruitView, news: Sequence[Sighting]) -> Iterator[Line]:
        if self.view and self.view.may_take:
            yield self._record_move(self.view, view.last_move)
        for sighting in news:
            yield from self._record_arrival(sighting.round, sighting.number, sighting.bowl)
            self.heading = f"Going by: {counted(self.bowl_values[-1], 'point')}"
            self.passing = True
            yield Line(f"Went by, worth {self.bowl_values[-1]}.", "dim", _bowl_label(self.number))
        if view.bowl and view.number is not None:
            yield from self._record_arrival(view.round, view.number, view.bowl)
            self.heading = f"This bowl: {counted(view.value, 'point')}"
        self.view = view

    def _record_move(self, turn: FruitView, move: str | None) -> Line:
        """Remember what the seat did with the bowl in `turn`, and return the log's line for it."""
        when = _bowl_label(self.number)
        self.passing = move == PASS
        if move == PASS:
            self.best_passed = max(turn.value, self.best_passed or 0)
            self.heading = f"You passed this bowl: {counted(turn.value, 'point')}"
            return Line(f"You passed {turn.value}.", "text", when)
        assert turn.bowl is not None
        self.taken_values[self.round] = turn.value
        self.taken_bowls[self.round] = turn.bowl
        self.heading = f"You took this bowl: {counted(turn.value, 'point')}"
        verb = "had to take" if turn.must_take else "took"
        return Line(f"You {verb} {turn.value}.", "green", when, marker=True)

    def _record_arrival(self, round_: int, number: int, bowl: Counts) -> Iterator[Line]:
        """Show a bowl that has reached the seat, and log what must have happened before it."""
        if round_ != self.round:
            self.round = round_
            self.number = -1
            self.bowl_values = []
            self.best_passed = None
            yield Line("Round 2: the order is reversed.", "orange", marker=True)
        for missed in range(self.number + 1, number):
            yield Line("Taken ahead of you.", "dim", _bowl_label(missed))
        self.number = number
        self.bowl = bowl
        self.passing = False
        self.bowl_values.append(value_of(bowl, self.briefing.preferences))

    def scene(self) -> Scene:
        view = self.view
        assert view is not None
        seat = self.briefing.seat
        if self.bowl_values:
            progress = f"bowl {self.number + 1} of {len(self.names)}"
            clock = f"round {self.round + 1} bowl {self.number + 1}"
        else:
            progress = "no bowl yet"
            clock = "round 1"
        has_taken = self.round in self.taken_values
        return Scene(
            status=f"round {self.round + 1} of 2 · {progress} · score {view.score}",
            clock=clock,
            picture=FruitPicture(
                names=self.names,
                round=self.round,
                me=seat,
                chooser=seat if view.may_take else None,
                served={seat: self.taken_values[self.round]} if has_taken else {},
                heading=self.heading,
                bowl=self.bowl,
                likes=self.briefing.preferences,
                number=self.number,
                host=seat,
                passing=self.passing,
                bowls={seat: self.taken_bowls[self.round]} if has_taken else {},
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
        values: dict[str, float] = {}
        if self.bowl_values:
            values["this bowl"] = self.bowl_values[-1]
        values["average"] = self.briefing.average
        if self.round in self.taken_values:
            values["you took"] = self.taken_values[self.round]
        elif self.best_passed is not None:
            values["best passed"] = self.best_passed
        items = _gauges(self.briefing.bowl_size, values)
        if view.may_take:
            items.append(Line(_passes_text("You", view.passes_left)))
        return items

    def _narration(self, view: FruitView) -> str:
        if view.may_take:
            return f"A bowl worth {view.value} has arrived."
        if self.round in self.taken_values:
            return "You have your bowl for this round. The others are choosing."
        return "Waiting for a bowl."


class TablePresenter(Presenter):
    """Presents the game to a spectator, who sees every bowl and every seat's preferences."""

    def __init__(self, options: Options, names: Sequence[str]) -> None:
        self.size = options.bowl
        self.names = names
        self.served: dict[int, int] = {}
        self.bowls: dict[int, Counts] = {}

    def see(self, view: FruitOverview, news: Sequence[Decision]) -> Iterator[Line]:
        self.view = view
        for decision in news:
            seat = decision.seat
            when = _bowl_label(decision.number)
            bowl = view.deal.bowls[decision.round][decision.number]
            value = value_of(bowl, view.deal.preferences[seat])
            who = f"{self.names[seat]} ({seat})"
            if decision.move == PASS:
                yield Line(f"{who} passed {value}.", "dim", when)
                continue
            self.served[seat] = value
            self.bowls[seat] = bowl
            yield Line(f"{who} took {value}.", "green", when, marker=True)
            if decision.round != view.round:
                self.served = {}
                self.bowls = {}
                yield Line("Round 2: the order is reversed.", "orange", marker=True)

    def scene(self) -> Scene:
        view = self.view
        seat = view.takers[-1] if view.mover is None else view.mover
        bowl = view.deal.bowls[view.round][view.number]
        preferences = view.deal.preferences[seat]
        value = value_of(bowl, preferences)
        items = _gauges(self.size, {"this bowl": value, "average": MEAN_WORTH * self.size})
        if view.mover is not None:
            items.append(Line(_passes_text(f"Seat {seat}", view.passes_left)))
        panels = [Panel("How good is that?", items)]
        best = max(view.scores)
        if best:
            panels.append(Panel("In the lead", self._leaders(best)))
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
                likes=preferences,
                number=view.number,
                host=seat,
                bowls=dict(self.bowls),
                platter=view.deal.platter,
                tastes=view.deal.preferences,
            ),
            panels=panels,
            standing=f"scores: best {best}",
            narration=f"{self.names[seat]} (seat {seat}) is offered a bowl worth {value}.",
        )

    def _leaders(self, best: int) -> list[PanelItem]:
        scores = self.view.scores
        ranked = sorted(range(len(scores)), key=lambda seat: -scores[seat])
        return [
            Gauge(f"{seat} {self.names[seat]}", scores[seat], best, "green")
            for seat in ranked[:LEADERS_SHOWN]
            if scores[seat]
        ]

    def standing(self) -> Sequence[float]:
        return self.view.scores

    def seat_at(self, place: str) -> int | None:
        return next((seat for seat in range(len(self.names)) if place == f"seat {seat}"), None)


def reveal(view: FruitOverview, seat: int) -> str:
    preferences = view.deal.preferences[seat]
    bowls = [bowl for round_ in view.deal.bowls for bowl in round_]
    taken = [bowl for bowl, taker in zip(bowls, view.takers, strict=True) if taker == seat]
    values = [value_of(bowl, preferences) for bowl in taken]
    first, second = sorted(range(len(FRUITS)), key=lambda fruit: -preferences[fruit])[:2]
    return f"{values[0]} + {values[1]}; likes {FRUITS[first]}, {FRUITS[second]}"


PRESENTATION = Presentation(
    rules=read_asset("rules/fruit.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    pace=0.6,
)
