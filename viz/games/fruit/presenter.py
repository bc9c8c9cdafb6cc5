"""Fruit Salad's presentation, and its presenter for a spectator."""

from collections.abc import Iterator, Sequence

from playhall.assets import read_asset
from playhall.engine.games.fruit import (
    FRUITS,
    PASS,
    Briefing,
    Counts,
    Decision,
    FruitOverview,
    FruitView,
    Options,
    value_of,
)
from playhall.engine.games.fruit.deal import ROUNDS
from playhall.engine.games.fruit.views import MAX_WORTH, MEAN_WORTH
from playhall.engine.support.text import counted, listed
from playhall.viz.games.fruit.ending import ending
from playhall.viz.games.fruit.mistakes import mistake_kind
from playhall.viz.games.fruit.picture import FruitPicture as FruitPicture
from playhall.viz.games.fruit.puzzles import FruitPuzzles
from playhall.viz.games.fruit.seat_presenter import SeatPresenter, bowl_label
from playhall.viz.model.presenter import Presentation, Presenter, PublicProgress, seat_name
from playhall.viz.model.scene import Gauge, Line, Panel, PanelItem, Scene

LEADERS_SHOWN = 3


def _passes_text(seat: int, left: int) -> str:
    if not left:
        return f"Seat {seat} must take this one: it is the last to come."
    return f"Seat {seat} may pass {counted(left, 'more bowl')}, then must take one."


class TablePresenter(Presenter):
    """Presents the game to a spectator, who sees every bowl and every seat's preferences."""

    clock_runs_ahead = True

    def __init__(self, options: Options, names: Sequence[str]) -> None:
        self.size = options.bowl
        self.names = names
        self.served: dict[int, int] = {}
        self.bowls: dict[int, Counts] = {}

    def see(self, view: FruitOverview, news: Sequence[Decision]) -> Iterator[Line]:
        self.view = view
        for decision in news:
            seat = decision.seat
            when = bowl_label(decision.number)
            bowl = view.deal.bowls[decision.round][decision.number]
            value = value_of(bowl, view.deal.preferences[seat])
            who = f"{seat_name(self.names, seat)} ({seat})"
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
        items: list[PanelItem] = [
            Gauge("this bowl", value, MAX_WORTH * self.size, "yellow"),
            Gauge("average", MEAN_WORTH * self.size, MAX_WORTH * self.size),
        ]
        if view.mover is not None:
            items.append(Line(_passes_text(seat, view.passes_left)))
        panels = [Panel("How good is that?", items)]
        best = max(view.scores)
        if best:
            panels.append(Panel("In the lead", self._leaders()))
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
            narration=f"A bowl worth {value} reaches {seat_name(self.names, seat)} ({seat}).",
        )

    def _leaders(self) -> list[PanelItem]:
        scores = self.view.scores
        ranked = sorted(range(len(scores)), key=lambda seat: -scores[seat])
        return [
            Gauge(
                f"{seat} {seat_name(self.names, seat)}",
                scores[seat],
                ROUNDS * MAX_WORTH * self.size,
                "green",
            )
            for seat in ranked[:LEADERS_SHOWN]
            if scores[seat]
        ]

    def standing(self) -> Sequence[float]:
        return self.view.scores

    def describe(self) -> str:
        served = [
            f"{seat_name(self.names, seat)} ({seat}) {value}" for seat, value in self.served.items()
        ]
        return f"Taken this round: {listed(served, 20)}." if served else ""

    def seat_at(self, place: str) -> int | None:
        return next((seat for seat in range(len(self.names)) if place == f"seat {seat}"), None)


def reveal(view: FruitOverview, seat: int) -> str:
    preferences = view.deal.preferences[seat]
    bowls = [bowl for round_ in view.deal.bowls for bowl in round_]
    taken = [bowl for bowl, taker in zip(bowls, view.takers, strict=True) if taker == seat]
    values = [value_of(bowl, preferences) for bowl in taken]
    first, second = sorted(range(len(FRUITS)), key=lambda fruit: -preferences[fruit])[:2]
    return f"{values[0]} + {values[1]}; likes {FRUITS[first]}, {FRUITS[second]}"


def progress(briefing: Briefing, view: FruitView) -> PublicProgress:
    """No clock is common to all: even the round would tell whether later seats have chosen."""
    return PublicProgress("passing the bowls")


PRESENTATION = Presentation(
    rules=read_asset("rules/fruit.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    ending=ending,
    progress=progress,
    mistake_kind=mistake_kind,
    puzzles=FruitPuzzles,
    pace=0.7,
)
