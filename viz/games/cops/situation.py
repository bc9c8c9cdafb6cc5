"""What one seat makes of its view: the facts behind its questions, its tips and its orders."""

from collections.abc import Mapping
from functools import cached_property

from playhall.bots.cops.auto_talk import AutoTalk
from playhall.bots.cops.followers import PERSON, has_deputies
from playhall.bots.cops.signatures import proposers
from playhall.bots.cops.tracker import Tracker
from playhall.engine.games.cops import ROBBER_SEAT, Action, Briefing, CopsView, Piece, Stride
from playhall.engine.games.cops.views import reachable
from playhall.viz.games.cops.clock import move_in
from playhall.viz.games.cops.routes import nearest_cop, steps_for

GOOD_CHANCE = 0.2
"""From this chance of an arrest up, a cop's move is worth a person's own thought."""
_HEMMED_IN = 2
"""A robber is hemmed in when a cop is this few moves from every corner that it can step to."""
_IN_THE_NET = 3
"""A cop this few moves from such a robber is part of the net."""


class Situation:
    def __init__(
        self, briefing: Briefing, view: CopsView, tracker: Tracker, advises: bool = True
    ) -> None:
        self.advises = advises
        self.briefing = briefing
        self.view = view
        self.tracker = tracker
        self.city = briefing.city
        self.seat = briefing.seat
        self.is_robber = self.seat == ROBBER_SEAT
        self.is_bribed = self.seat in view.intrigue.dirty
        self.bodies = view.bodies(self.seat)

    def title(self, corner: str) -> str:
        return self.city.corner[corner].title

    @cached_property
    def other_people(self) -> list[int]:
        """The other seats that began the game with a person in them."""
        names = enumerate(self.view.names)
        return [seat for seat, name in names if name.startswith(PERSON) and seat != self.seat]

    @property
    def has_company(self) -> bool:
        return bool(self.other_people)

    @property
    def has_own_deputies(self) -> bool:
        """Several people among the cops share any deputies, and so must vote."""
        return has_deputies(self.view) and set(self.other_people) <= {ROBBER_SEAT}

    @property
    def has_plan_to_judge(self) -> bool:
        """Whether another person has just proposed a plan."""
        return any(seat != self.seat for seat in proposers(self.view))

    @property
    def moves_left(self) -> int:
        """The moves that the cops have left, with this one."""
        return self.briefing.max_moves - move_in(self.view.world) + 1

    @property
    def piece(self) -> Piece:
        """The seat's own piece."""
        return self.bodies[self.seat]

    @cached_property
    def odds(self) -> Mapping[str, float]:
        """The chance of each corner that the robber can be on, while the seat is in the hunt."""
        return {} if self.view.phase in ("register", "out", "over") else self.tracker.odds()

    @property
    def likeliest(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def rich_banks(self) -> list[str]:
        balances = zip(self.city.banks, self.view.balances, strict=True)
        return [bank for bank, balance in balances if balance]

    def nearest_cop(self, corner: str) -> tuple[int, int]:
        """The fewest moves in which a cop can be on a corner, and that cop's body."""
        return nearest_cop(self.city, self.view.cops, corner)

    @property
    def best_chance(self) -> float:
        """The best chance of an arrest that one move of this seat's has."""
        corners = [c for piece in self.bodies.values() for c in reachable(self.city, piece)]
        return max(self.odds.get(corner, 0) for corner in corners)

    @property
    def is_net_closing(self) -> bool:
        """Whether the robber is probably hemmed in, and this cop is one of those round it."""
        corner = self.likeliest
        if (
            self.odds[corner] < GOOD_CHANCE
            or steps_for(self.city, self.piece, corner) > _IN_THE_NET
        ):
            return False
        ways_out = (corner, *self.city.foot.next[corner])
        return all(self.nearest_cop(way)[0] <= _HEMMED_IN for way in ways_out)

    @cached_property
    def planned(self) -> dict[int, Stride]:
        """By body, the stride that the plan gives each of this cop's pieces. A test hides them."""
        if not self.advises:
            return {}
        return self.strides_of(AutoTalk(self.briefing, self.view, self.tracker).planned_move())

    def strides_of(self, action: Action) -> dict[int, Stride]:
        return {self.seat if s.body is None else s.body: s for s in action.strides}

    def default_stride(self, body: int) -> Stride:
        """A cop's stride when the person does not choose. A bribed cop's is never an arrest."""
        piece = self.bodies[body]
        wait = Stride(piece.corner, piece.kind, None if body == self.seat else body)
        stride = self.planned.get(body, wait)
        return wait if self.is_bribed and stride.corner == self.likeliest else stride
