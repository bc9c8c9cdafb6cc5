"""Cops & Robbers through a seat's eyes, and through a spectator's."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from playhall.assets import read_asset
from playhall.bots.cops.signs import Signs
from playhall.engine.games.cops import (
    CAR,
    ROBBER_SEAT,
    Action,
    Briefing,
    CopsAndRobbers,
    CopsOverview,
    CopsView,
    Options,
)
from playhall.engine.games.cops.chase import EVIDENCE_LASTS
from playhall.engine.games.cops.events import News
from playhall.engine.games.cops.views import Evidence, scent_rings
from playhall.engine.support.text import counted, listed
from playhall.viz.games.cops.conference import Conference
from playhall.viz.games.cops.story import Story
from playhall.viz.games.cops.turn import Turn
from playhall.viz.model.presenter import Presentation
from playhall.viz.model.scene import Ask, Draft, Line, Panel, Scene


class SeatPresenter(Story):
    view: CopsView

    def __init__(self, told: Briefing, seats: Sequence[str]) -> None:
        super().__init__(told.city, seats, told.seat)
        self.told = told
        self.heeds_switch = seats[told.seat] == "human" and (told.twist or told.seat != ROBBER_SEAT)
        self.clues: tuple[Evidence, ...] = ()
        self.signs = Signs(told.city)

    def see(self, view: CopsView, news: Sequence[News]) -> Iterator[Line]:
        yield from self.follow(view, news)
        if self.moved_on:
            fresh = (clue for clue in self.clues if view.world - clue.label < 2 * EVIDENCE_LASTS)
            self.clues = (*fresh, *view.evidence)
        self.signs.see(view)

    def scene(self) -> Scene:
        view, seat = self.view, self.told.seat
        cops = view.cops if seat == ROBBER_SEAT else view.bodies(seat)
        rings = [scent_rings(self.city, cop)[view.smell - 1 : view.smell] for cop in cops.values()]
        smelt = [corner for ring in rings for corners in ring for corner in corners]
        orders = self._conference().suggested() if view.phase == "plan" else view.talk.orders
        known = Panel("You know", [*self._senses(), *self.facts()])
        return self.scene_with(known, self.clues, cops, orders, smelt if view.smell else ())

    def _senses(self) -> Iterator[Line]:
        view, seen, reported = self.view, self.signs.seen, self.signs.reported
        if view.phase == "out":
            yield Line("You were found out, and are out of the game.", "red")
        if self.told.seat == ROBBER_SEAT or not view.names:
            return
        if view.smell:
            yield Line(f"You smell the robber {counted(view.smell, 'step')} away.", "yellow")
        nosy = [
            seat
            for seat, claims in zip(view.talk.voters, view.talk.informs, strict=False)
            if seat != self.me
            and any(c.world == view.world and 0 < c.certainty < 100 for c in claims)
        ]
        if nosy:
            yield Line(f"A smell is reported by cop {listed(nosy)}.", "yellow")
        if seen:
            yield Line(f"Last seen at {self.title(seen.corner)}, in world {seen.label}.")
        else:
            yield Line(f"The robber started at {self.title(self.city.start)}.")
        if reported and reported.label > (seen.label if seen else 0):
            where = f"{self.title(reported.corner)} in world {reported.label}"
            yield Line(f"Cop {self.signs.reporter} says that it was at {where}.")
        if view.intrigue.offered and self.me not in view.intrigue.dirty and view.phase != "out":
            yield Line("You are on offer to the robber.", "orange")

    def _conference(self) -> Conference:
        return Conference(self.told, self.view, self.signs.latest.corner)

    def _turn(self, aim: object) -> Turn | None:
        draft = aim if isinstance(aim, Action) else None
        return Turn(self.told, self.view, draft) if self.view.phase == "move" else None

    def name_move(self, move: str) -> str:
        action = CopsAndRobbers().parse(move)
        if not isinstance(action, Action):
            return move.split()[0]
        bodies, words = self.view.bodies(self.told.seat), []
        for stride in action.strides:
            piece = bodies[self.told.seat if stride.body is None else stride.body]
            going = (
                "wait" if stride.corner == piece.corner else f"go to {self.title(stride.corner)}"
            )
            whose = "" if stride.body in (None, self.told.seat) else f"piece {stride.body}: "
            how = (
                ""
                if stride.kind in (None, piece.kind)
                else " by car"
                if stride.kind == CAR
                else " on foot"
            )
            words.append(whose + going + how)
        rest = str(structs.replace(action, strides=(), push=None)).split("; ")[1:]
        rest += [f"push cop {p.body} to {self.title(p.corner)}" for p in [action.push] if p]
        return ", ".join([*(words or ["wait"]), *rest])

    def routine(self, switched: bool) -> str | None:
        return self._conference().routine(own_say=switched)

    def ask(self, aim: object) -> Ask:
        if self.view.phase not in ("plan", "vote", "move"):
            return Ask("The talk begins.")
        return turn.ask() if (turn := self._turn(aim)) else self._conference().ask(aim)

    def pick(self, aim: object, place: str) -> Draft | None:
        return (
            turn.pick(place) if (turn := self._turn(aim)) else self._conference().pick(aim, place)
        )

    def steer(self, aim: object, east: int, south: int) -> Draft | None:
        return turn.steer(east, south) if (turn := self._turn(aim)) else None


class TablePresenter(Story):
    view: CopsOverview
    heeds_switch = False

    def __init__(self, options: Options, seats: Sequence[str]) -> None:
        super().__init__(options.city, seats, None)

    def see(self, view: CopsOverview, news: Sequence[News]) -> Iterator[Line]:
        return self.follow(view, news)

    def scene(self) -> Scene:
        view = self.view
        cops = {body: piece for body, piece in self.pieces().items() if body != ROBBER_SEAT}
        robber = view.pieces[ROBBER_SEAT].corner
        nosy = [
            b for b, cop in cops.items() if any(robber in r for r in scent_rings(self.city, cop))
        ]
        smell = [Line(f"Within smell of cop {listed(nosy)}.", "yellow")] if nosy else []
        known = Panel("The chase", [*smell, *self.facts()], least_lines=2)
        return self.scene_with(known, view.evidence, cops, view.talk.orders)


def reveal(view: CopsOverview, seat: int) -> str:
    if seat == ROBBER_SEAT:
        return f"took ${view.loot:,}"
    words = [counted(view.finds[seat], "clue"), f"{counted(view.elections[seat], 'vote')} won"]
    words += ["made the arrest"] * (view.pieces[seat].corner == view.pieces[ROBBER_SEAT].corner)
    words += ["bribed"] * (seat in view.intrigue.dirty)
    words += ["bribed and found out"] * (seat not in view.intrigue.controllers)
    words += ["accused falsely"] * any(by == seat for by, _, _ in view.intrigue.false_accusations)
    return ", ".join(words)


PRESENTATION = Presentation(
    rules=read_asset("rules/cops.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    prefers_window=True,
    pace=0.4,
    arrows="aim",
    switch=("t", "plan and vote myself"),
)
