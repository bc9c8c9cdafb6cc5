"""What a seat's presenter and a spectator's share: the log, the money panel and the picture."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from playhall.bots.cops.followers import PERSON
from playhall.bots.cops.signatures import proposers, signers
from playhall.engine.games.cops import (
    CAR,
    FOOT,
    ROBBER,
    ROBBER_SEAT,
    CopsOverview,
    CopsView,
    Order,
    Piece,
)
from playhall.engine.games.cops.chase import OPENING_BALANCE
from playhall.engine.games.cops.events import Arrest, Election, News
from playhall.engine.games.cops.views import Evidence, scent_rings
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.text import capitalised, listed
from playhall.maps.city import BANKS, City
from playhall.viz.games.cops.clock import move_before, move_in
from playhall.viz.games.cops.log import cops_named, line_for
from playhall.viz.games.cops.picture import CopsPicture
from playhall.viz.games.cops.proposals import (
    Names,
    Proposal,
    proposal_words,
    proposals_in,
    verdict_on_proposals,
)
from playhall.viz.model.presenter import Presenter
from playhall.viz.model.scene import Gauge, Line, Panel, PanelItem, Scene

T = TypeVar("T")

TRAIL_STEPS = 10


class BasePresenter(Presenter):
    view: CopsView | CopsOverview
    places_are = "corners' names"

    def __init__(self, city: City, max_moves: int, seats: Sequence[str], me: int | None) -> None:
        self.city = city
        self.max_moves = max_moves
        self.seats = seats
        self.me = me
        self.you = me if me is not None and seats[me] == HUMAN.name else None
        """The seat that is spoken to: the viewpoint's, if a person has it."""
        self.world = 0
        self.phase = "register"
        self.moved_on = True
        """Whether the last view brought a new world, or the end of the game."""
        self.trail: tuple[str, ...] = ()
        """The robber's last few corners, for as long as it stays in sight."""
        self.arrest: str | None = None
        self.headline = ""
        """The last important line of the log in this world."""
        self.names = Names({}, self.you)
        self._made: dict[str, Any] = {}
        """What has been worked out from the present view. A busy table asks for it many times."""

    def title(self, corner: str) -> str:
        """A bot's plan or note may name a corner that there is not."""
        return self.city.corner[corner].title if corner in self.city.corner else corner

    def once(self, name: str, make: Callable[[], T]) -> T:
        """What `make` gives, which is kept until the next view."""
        if name not in self._made:
            self._made[name] = make()
        made: T = self._made[name]
        return made

    def scene(self) -> Scene:
        return self.once("scene", self.make_scene)

    @abstractmethod
    def make_scene(self) -> Scene: ...

    def proposals(self) -> list[Proposal]:
        return proposals_in(self.city, self.view, self.names)

    def has_place(self, place: str) -> bool:
        return place in self.city.corner

    def name_place(self, place: str) -> str:
        return self.title(place)

    def seat_at(self, place: str) -> int | None:
        return next((body for body, piece in self.pieces().items() if piece.corner == place), None)

    def pieces(self) -> dict[int, Piece]:
        return {body: piece for body, piece in enumerate(self.view.pieces) if piece}

    def pieces_on_show(self) -> dict[int, Piece]:
        """A seat's first view has none, and a cop gets no other until the robber has moved."""
        if self.view.pieces:
            return self.pieces()
        cops = dict.fromkeys(range(1, len(self.seats)), Piece(self.city.hq, FOOT))
        return {ROBBER_SEAT: Piece(self.city.start, ROBBER), **cops}

    def is_new_moment(self) -> bool:
        """Only a new world or the end makes a moment, since talk moves nothing on the map."""
        return self.moved_on

    def follow(self, view: CopsView | CopsOverview, news: Sequence[News]) -> Iterator[Line]:
        """Take in a view, and yield the log's lines for its news."""
        ended = view.phase in ("over", "out") and view.phase != self.phase
        self.moved_on = view.world != self.world or ended
        was_in_sight = bool(self.trail)
        self.view = view
        self._made = {}
        self.world = view.world
        self.phase = view.phase
        self._meet_people()
        robber = self.pieces().get(ROBBER_SEAT)
        if not robber:
            self.trail = ()
        elif not self.trail or self.trail[-1] != robber.corner:
            self.trail = (*self.trail[-TRAIL_STEPS:], robber.corner)
        if self.moved_on:
            self.headline = ""
        for event in news:
            if isinstance(event, Arrest):
                self.arrest = event.corner
            if line := line_for(event, self.city, self.you, was_in_sight):
                if line.marker:
                    self.headline = line.text
                yield line
            if isinstance(event, Election) and proposers(view):
                yield Line(
                    verdict_on_proposals(self.view, self.names), "green", str(move_in(view.world))
                )

    def _meet_people(self) -> None:
        """A latecomer keeps the name that a bot registered, and is known by signing a plan."""
        view = self.view
        registered = [seat for seat, name in enumerate(view.names) if name.startswith(PERSON)]
        for seat in (*registered, *signers(view)):
            if self.seats[seat] != HUMAN.name and seat not in self.names.people:
                self.names = Names({**self.names.people, seat: self.seats[seat]}, self.you)

    def proposal_lines(self) -> Iterator[Line]:
        """How the vote on people's plans stands, and what the one that won says."""
        if self.phase == "vote" and self.you in proposers(self.view):
            yield Line("The others are voting on your plan.", "yellow")
        if self.phase != "move":
            return
        if proposers(self.view) and self.view.talk.winner not in signers(self.view):
            yield Line(verdict_on_proposals(self.view, self.names), "green")
        for proposal in self.proposals():
            yield Line(f"{proposal_words(self.city, proposal, self.names)}.", "green")

    def vote_lines(self) -> Iterator[Line]:
        talk = self.view.talk
        if signers(self.view):
            yield from self.proposal_lines()
        elif talk.winner is not None and len(talk.voters) > 1:
            remark = "" if talk.orders else ", and it is empty"
            yield Line(f"{capitalised(self.names.of_plan(talk.winner))} won the vote{remark}.")
        elif talk.plans and self.phase == "move" and len(talk.voters) > 1:
            yield Line("No plan won the vote.")

    def twist_lines(self) -> Iterator[Line]:
        """What this viewpoint knows of the twist."""
        intrigue = self.view.intrigue
        if others := [seat for seat in intrigue.dirty if seat != self.you]:
            yield Line(f"Bribed: {cops_named(others)}.", "red")
        if intrigue.offers:
            yield Line(f"For sale: {cops_named(intrigue.offers)}.", "orange")
        for body, brain in enumerate(intrigue.controllers):
            if body != brain:
                who = "You move" if brain == self.you else f"Cop {brain} moves"
                yield Line(f"{who} piece {body} too.", "dim")

    def build_scene(
        self,
        known: Panel,
        clues: Sequence[Evidence],
        smelling_cops: Mapping[int, Piece],
        orders: Sequence[Order],
        odds: Mapping[str, float],
        last_seen: Evidence | None = None,
    ) -> Scene:
        """The scene, given the parts that differ between a seat and a spectator.

        `known` is the first panel. The range of smell is drawn round `smelling_cops`. The other
        arguments are the picture's fields of those names.
        """
        view = self.view
        pieces = self.pieces_on_show()
        total = BANKS * OPENING_BALANCE
        owners = list(enumerate(view.intrigue.controllers))
        money: list[PanelItem] = [
            Gauge("In the banks", sum(view.balances), total, "blue", "$"),
            Gauge("Stolen", view.loot, total, "orange", "$"),
        ]
        panels = [known] if known.items else []
        panels.append(Panel("Money", money))
        names = self.names
        if names.people:
            panels.append(
                Panel("People", [Line(capitalised(names.of_piece(s))) for s in names.people])
            )
        rings = [ring for cop in smelling_cops.values() for ring in scent_rings(self.city, cop)]
        is_file_name = "." in self.city.name
        city_name = self.city.name if is_file_name else self.city.name.capitalize()
        mover = "The cops move" if view.world % 2 else "The robber moves"
        move = move_before(view.world) if view.phase == "over" else move_in(view.world)
        return Scene(
            status=f"{city_name} · Move {move} of {self.max_moves}",
            clock=f"move {move}",
            picture=CopsPicture(
                city=self.city,
                world=view.world,
                me=self.me,
                you=self.you,
                names=view.names,
                pieces=pieces,
                mine=[body for body, brain in owners if brain == self.me],
                balances=view.balances,
                clues=clues,
                trail=self.trail,
                last_seen=None if ROBBER_SEAT in pieces else last_seen,
                scent=sorted({corner for ring in rings for corner in ring}),
                odds={} if ROBBER_SEAT in pieces else odds,
                orders=orders,
                dirty=[body for body, brain in owners if brain in view.intrigue.dirty],
                arrest=self.arrest,
                is_over=view.phase == "over",
                people=names.people,
                proposals=self.proposals(),
            ),
            panels=panels,
            narration=self.headline or f"{mover} next.",
        )

    def describe(self) -> str:
        return self.once("description", self._describe)

    def _describe(self) -> str:
        pieces = []
        for body, piece in self.pieces_on_show().items():
            who = self.names.of_piece(body)
            who = f"You, {who}," if body == self.you else capitalised(who)
            how = " by car" if piece.kind == CAR else ""
            pieces.append(f"{who}{how} at {self.title(piece.corner)}.")
        balances = zip(self.city.banks, self.view.balances, strict=True)
        banks = "; ".join(f"{self.title(bank)} ${balance}" for bank, balance in balances)
        first_orders = {order.name: order.corner for order in reversed(self.view.talk.orders)}
        orders = [
            f"cop {body} to {self.title(first_orders[name])}"
            for body, name in enumerate(self.view.names)
            if body != ROBBER_SEAT and name in first_orders
        ]
        plan = f"\nThe plan: {listed(orders)}." if orders else ""
        return f"{' '.join(pieces)}\nBanks: {banks}.{plan}"
