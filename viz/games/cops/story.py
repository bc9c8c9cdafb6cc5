"""What a spectator's screen and a seat's have in common: the log, the money and the picture."""

from collections.abc import Iterator, Mapping, Sequence

from playhall.engine.games.cops import LAST_WORLD, ROBBER_SEAT, CopsOverview, CopsView, Order, Piece
from playhall.engine.games.cops.chase import OPENING_BALANCE
from playhall.engine.games.cops.events import (
    Accusation,
    Arrest,
    Bribery,
    Find,
    News,
    Refill,
    Robbery,
    Shove,
)
from playhall.engine.games.cops.views import Evidence, scent_rings
from playhall.engine.support.text import listed
from playhall.maps.city import BANKS, City
from playhall.viz.games.cops.picture import CopsPicture
from playhall.viz.model.presenter import Presenter
from playhall.viz.model.scene import Gauge, Line, Panel, PanelItem, Scene

TRAIL = 10


class Story(Presenter):
    view: CopsView | CopsOverview

    def __init__(self, city: City, seats: Sequence[str], me: int | None) -> None:
        self.city = city
        self.seats = seats
        self.me = me
        self.world = 0
        self.phase = "register"
        self.moved_on = True
        self.trail: tuple[str, ...] = ()
        self.last_seen: Evidence | None = None
        self.arrest: str | None = None
        self.headline = ""

    def title(self, corner: str) -> str:
        return self.city.corner[corner].title

    def name_place(self, place: str) -> str:
        return self.title(place) if place in self.city.corner else place

    def seat_at(self, place: str) -> int | None:
        return next((body for body, piece in self.pieces().items() if piece.corner == place), None)

    def pieces(self) -> dict[int, Piece]:
        return {body: piece for body, piece in enumerate(self.view.pieces) if piece}

    def is_new_moment(self) -> bool:
        """Talk moves nothing, so it joins the world that it is about."""
        return self.moved_on

    def follow(self, view: CopsView | CopsOverview, news: Sequence[News]) -> Iterator[Line]:
        ended = view.phase in ("over", "out") and view.phase != self.phase
        self.moved_on = view.world != self.world or ended
        self.view, self.world, self.phase = view, view.world, view.phase
        if robber := self.pieces().get(ROBBER_SEAT):
            self.last_seen = Evidence(robber.corner, view.world)
            if self.trail[-1:] != (robber.corner,):
                self.trail = (*self.trail[-TRAIL:], robber.corner)
        else:
            self.trail = ()
        self.headline = "" if self.moved_on else self.headline
        for event in news:
            self.arrest = event.corner if isinstance(event, Arrest) else self.arrest
            if line := self._told(event):
                self.headline = line.text if line.marker else self.headline
                yield line

    def _told(self, event: News) -> Line | None:
        when = str(event.world)
        match event:
            case Robbery(_, bank, 0):
                return Line(f"The robber was seen at {self.title(bank)}.", "yellow", when, True)
            case Robbery(_, bank, amount):
                return Line(f"{self.title(bank)} was robbed: ${amount:,}", "orange", when, True)
            case Refill(_, bank):
                return Line(f"{self.title(bank)} was refilled.", "dim", when)
            case Find(_, body, corner, label):
                text = f"Cop {body} found clue {label} at {self.title(corner)}."
                return Line(text, "pink", when, True)
            case Arrest(_, corner, bodies):
                text = f"Caught at {self.title(corner)}, by cop {listed(bodies)}!"
                return Line(text, "blue", when, True)
            case Bribery(_, seat):
                return Line(f"Cop {seat} took a bribe.", "red", when, True)
            case Shove(_, body, corner):
                return Line(f"Cop {body} was pushed to {self.title(corner)}.", "red", when, True)
            case Accusation(_, accuser, accused, right):
                end = "rightly, and takes over its pieces" if right else "falsely"
                return Line(
                    f"Cop {accuser} accused cop {accused} {end}.",
                    "green" if right else "red",
                    when,
                    True,
                )
        return None

    def facts(self) -> Iterator[Line]:
        """What these eyes know of the conference and the twist."""
        talk, intrigue = self.view.talk, self.view.intrigue
        if talk.winner is not None and len(talk.voters) > 1:
            whose = f"Cop {talk.winner}'s" if talk.winner else "The robber's"
            arrows = "" if talk.orders else ", and it is empty"
            yield Line(f"{whose} plan won the vote{arrows}.")
        elif talk.plans and self.phase == "move" and len(talk.voters) > 1:
            yield Line("No plan won the vote.")
        if intrigue.dirty:
            yield Line(f"Bribed: cop {listed(intrigue.dirty)}.", "red")
        if intrigue.offers:
            yield Line(f"On offer: cop {listed(intrigue.offers)}.", "orange")
        for body, brain in enumerate(intrigue.controllers):
            if body != brain:
                yield Line(f"Cop {brain} moves piece {body} too.", "dim")

    def scene_with(
        self,
        known: Panel,
        clues: Sequence[Evidence],
        smellers: Mapping[int, Piece],
        orders: Sequence[Order],
        smelt: Sequence[str] = (),
    ) -> Scene:
        view, pieces, total = self.view, self.pieces(), BANKS * OPENING_BALANCE
        owners = list(enumerate(view.intrigue.controllers))
        money: list[PanelItem] = [
            Gauge("In the banks", sum(view.balances), total, "blue", "$"),
            Gauge("Stolen", view.loot, total, "orange", "$"),
        ]
        rings = [ring for piece in smellers.values() for ring in scent_rings(self.city, piece)]
        place = self.city.name if "." in self.city.name else self.city.name.capitalize()
        mover = "The cops move" if view.world % 2 else "The robber moves"
        return Scene(
            status=f"{place} · world {view.world} of {LAST_WORLD}",
            clock=f"world {view.world}",
            picture=CopsPicture(
                city=self.city,
                world=view.world,
                me=self.me,
                names=view.names,
                pieces=pieces,
                mine=[body for body, brain in owners if brain == self.me],
                balances=view.balances,
                clues=clues,
                trail=self.trail,
                last_seen=None if ROBBER_SEAT in pieces else self.last_seen,
                scent=sorted({corner for ring in rings for corner in ring}),
                smelt=smelt,
                orders=orders,
                dirty=[body for body, brain in owners if brain in view.intrigue.dirty],
                arrest=self.arrest,
            ),
            panels=[*([known] if known.items else ()), Panel("Money", money)],
            standing=f"${view.loot:,} stolen",
            narration=self.headline or f"{mover} next.",
        )

    def standing(self) -> Sequence[float]:
        return (self.view.loot,)

    def describe(self) -> str:
        pieces = (
            f"{f'Cop {body}' if body else 'The robber'}{' by car' * (piece.kind == 'cop-car')}"
            f" at {self.title(piece.corner)}."
            for body, piece in self.pieces().items()
        )
        balances = zip(self.city.banks, self.view.balances, strict=True)
        banks = "; ".join(f"{self.title(bank)} ${balance}" for bank, balance in balances)
        orders = [f"{o.name} to {self.name_place(o.corner)}" for o in self.view.talk.orders]
        plan = f"\nThe plan: {listed(orders)}." if orders else ""
        return f"{' '.join(pieces)}\nBanks: {banks}.{plan}"
