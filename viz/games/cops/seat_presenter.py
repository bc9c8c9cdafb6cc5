"""Shows Cops & Robbers as one seat knows it, and asks a person in that seat for their moves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from random import Random
from typing import Self

from msgspec import structs

from playhall.bots.cops.last_known import LastKnownCorner
from playhall.bots.cops.signatures import signed_in
from playhall.bots.cops.tracker import Tracker
from playhall.engine.games.cops import (
    ROBBER_SEAT,
    Action,
    Briefing,
    CopsAndRobbers,
    CopsView,
    Order,
)
from playhall.engine.games.cops.chase import EVIDENCE_LASTS
from playhall.engine.games.cops.events import Election, News, Robbery
from playhall.engine.games.cops.moves import Ballot, Plan
from playhall.engine.games.cops.views import Evidence, reachable
from playhall.engine.support.text import capitalised
from playhall.viz.games.cops.base_presenter import BasePresenter
from playhall.viz.games.cops.directions import compass
from playhall.viz.games.cops.knowledge import (
    chase_words,
    known_to_cop,
    known_to_robber,
    whose_plan_lines,
)
from playhall.viz.games.cops.move_input import MoveInput
from playhall.viz.games.cops.move_words import action_words, plan_words
from playhall.viz.games.cops.picture import being_pushed, drafted
from playhall.viz.games.cops.plan_input import PlanInput
from playhall.viz.games.cops.proposal_input import START, ProposalInput
from playhall.viz.games.cops.proposals import Outbox
from playhall.viz.games.cops.push_input import PushInput
from playhall.viz.games.cops.routes import Route
from playhall.viz.games.cops.senses import Senses
from playhall.viz.games.cops.situation import Situation
from playhall.viz.games.cops.squad import Squad
from playhall.viz.games.cops.talk_input import TalkInput
from playhall.viz.games.cops.tips import (
    VOTERS_TIP,
    cops_tips,
    planners_tips,
    robbers_tips,
    role_panel,
)
from playhall.viz.games.cops.vote_input import ProposalVote, VoteInput
from playhall.viz.model.scene import Ask, Draft, Line, Panel, Scene, Tip

_CLUE_SHOWN_FOR = EVIDENCE_LASTS
"""A collected clue stays on its finder's map until it is this many worlds old."""
_ASKED = ("plan", "vote", "move")
"""The phases in which a person may be asked."""
_NAMES_OF_BUTTONS = {
    ":next": "Point at the robber, or the next bank",
    ":keep": "Keep going",
    ":once": "Play the plan once",
}
"""For the made-up places of the choices that sometimes have no button."""


class SeatPresenter(BasePresenter):
    view: CopsView

    def __init__(self, briefing: Briefing, seats: Sequence[str]) -> None:
        super().__init__(briefing.city, briefing.max_moves, seats, briefing.seat)
        self.briefing = briefing
        takes_part_in_talk = briefing.twist or briefing.seat != ROBBER_SEAT
        self.heeds_switch = self.you is not None and takes_part_in_talk
        self.clues: tuple[Evidence, ...] = ()
        self.last_known = LastKnownCorner(briefing.city)
        self.tracker = Tracker(briefing)
        self.senses = Senses(briefing)
        self.own_plans: dict[int, Sequence[Order]] = {}
        """The seat's last plan in an even world, which is for the scoundrels, and in an odd one."""
        self.outbox = Outbox()
        self._now: Situation | None = None

    def see(self, view: CopsView, news: Sequence[News]) -> Iterator[Line]:
        yield from self.follow(view, news)
        if self.moved_on:
            recent = (clue for clue in self.clues if view.world - clue.label < _CLUE_SHOWN_FOR)
            self.clues = (*recent, *view.evidence)
        if self.moved_on or view.phase == "plan":  # only these bring a sighting or the reports
            self.last_known.see(view)
        self.tracker.see(view)
        if view.phase == "plan":
            self.tracker.odds()  # or each copy of this presenter would work them out from move 1
        self._keep_own_plan(news)
        if self.you not in (None, ROBBER_SEAT):
            yield from self.senses.see(view)

    def _keep_own_plan(self, news: Sequence[News]) -> None:
        """A signed plan is dropped once it loses a vote, or a robbery has overtaken it."""
        view, seat = self.view, self.briefing.seat
        if view.phase == "vote":
            self.own_plans[view.world % 2] = view.talk.plans[view.talk.voters.index(seat)]
        has_lost = any(isinstance(event, Election) and event.winner != seat for event in news)
        is_stale = any(isinstance(event, Robbery) and event.amount for event in news)
        own = self.own_plans.get(view.world % 2, ())
        if (has_lost or is_stale) and signed_in(view.names, own) is not None:
            del self.own_plans[view.world % 2]

    def propose(self, orders: Sequence[Order]) -> None:
        """Keep a plan for the cops' next talk."""
        self.outbox.world, self.outbox.orders = self.view.world + 2, orders
        self._made = {}

    def take_on(self, earlier: Self) -> None:
        self.outbox = earlier.outbox

    def is_out(self) -> bool:
        return self.view.phase == "out"

    def situation(self) -> Situation:
        now = self._now
        # A copy of this presenter has a tracker of its own.
        if now is None or now.view is not self.view or now.tracker is not self.tracker:
            now = self._now = Situation(self.briefing, self.view, self.tracker, self.advises)
        return now

    def make_scene(self) -> Scene:
        view = self.view
        now = self.situation()
        is_leader = self.you is not None and self.talk().is_leader
        cops = view.cops if now.is_robber or is_leader else now.bodies
        orders = self._orders_on_show(now)
        if now.is_robber:
            lines = known_to_robber(now)
        else:
            lines = known_to_cop(now, self.last_known, with_odds=self.you is not None)
        news = [] if self.you is None else list(self.proposal_lines())
        if view.phase == "move" and self.outbox.world == view.world + 2:
            news = [Line("Your plan goes to the vote after this move.", "yellow")]
        talk = self.vote_lines() if self.you is None else whose_plan_lines(now)
        known = Panel("You know", [*news, *lines, *self._liar_lines(), *self.twist_lines(), *talk])
        scene = self.build_scene(known, self.clues, cops, orders, now.odds, self.last_known.seen)
        if self.you is not None and view.phase == "register":
            return structs.replace(scene, panels=[role_panel(self.briefing), *scene.panels])
        if self.you is None or not now.odds:
            return scene
        picture = structs.replace(
            scene.picture,
            mine=[] if is_leader else scene.picture.mine,
            to_push=PushInput(now, None).body if view.intrigue.must_push else None,
            routes=self._own_routes(),
            is_talking=view.phase in ("plan", "vote"),
            commanded=self.talk().commanded() if view.phase == "plan" else (),
        )
        return structs.replace(scene, picture=picture)

    def _own_routes(self) -> Mapping[int, Route]:
        """The ways in the person's plan, unless the map has it among everyone's proposals."""
        if self.outbox.world == self.view.world + 2:
            return Squad(self.situation(), self.outbox.orders).routes()
        squad = self.squad()
        return squad.routes() if squad.signed_in is None or self.view.phase == "plan" else {}

    def _last_plan(self) -> Sequence[Order]:
        if self.view.phase == "plan" and self.outbox.world == self.view.world:
            return self.outbox.orders
        return self.own_plans.get(self.view.world % 2, ())

    def squad(self) -> Squad:
        return Squad(self.situation(), self._last_plan())

    def _orders_on_show(self, now: Situation) -> Sequence[Order]:
        """The plan for this move. A person has one of their own, if the vote gives them none."""
        view = self.view
        if self.you is None or view.phase not in _ASKED:
            return view.talk.orders
        if view.phase == "plan":
            return self.squad().orders()
        if view.phase == "vote":
            vote = self._vote(None)
            return vote.plans[vote.shown]
        own = [
            Order(view.names[body], stride.corner, now.bodies[body].kind, view.world + 1)
            for body, stride in ({} if now.is_robber else now.planned).items()
        ]
        # Another cop's arrow from the person's corner would look like their own.
        here = {piece.corner for piece in now.bodies.values()}
        hidden = [view.names[body] for body, cop in view.cops.items() if cop.corner in here]
        return [*own, *(order for order in view.talk.orders if order.name not in hidden)]

    def _liar_lines(self) -> Iterator[Line]:
        if self.you is None or self.you in self.view.intrigue.dirty or self.is_out():
            return
        for seat in self.tracker.bribed:
            if seat in self.view.intrigue.controllers:
                yield Line(f"Cop {seat} has said what cannot be true.", "red")

    def tips(self) -> Iterable[Tip]:
        now = self.situation()
        if self.view.phase == "plan":
            return planners_tips(now, self.squad(), self.talk().is_leader)
        if self.view.phase == "vote" and now.has_plan_to_judge:
            return [VOTERS_TIP]
        if self.view.phase != "move":
            return ()
        return robbers_tips(now) if now.is_robber else cops_tips(now)

    def talk(self) -> TalkInput:
        return TalkInput(self.situation(), self._last_plan())

    def _vote(self, aim: object) -> VoteInput:
        now = self.situation()
        vote_type = ProposalVote if now.has_plan_to_judge else VoteInput
        return vote_type(now, self.talk(), self.names, aim)

    def _proposal(self, aim: object) -> ProposalInput:
        return ProposalInput(self.situation(), self._last_plan(), self.names, aim)

    def _input(self, aim: object) -> PlanInput | VoteInput | MoveInput | PushInput:
        """A robber that must push does so before it chooses the rest of its move."""
        if self.view.phase == "plan":
            return PlanInput(self.situation(), self._last_plan(), self.names, aim)
        if self.view.phase == "vote":
            return self._vote(aim)
        draft = drafted(aim)
        if isinstance(draft, Plan):
            return self._proposal(aim)
        has_pushed = isinstance(draft, Action) and draft.push and being_pushed(aim) is None
        if self.view.intrigue.must_push and not has_pushed:
            return PushInput(self.situation(), aim)
        return MoveInput(self.situation(), self.names, aim)

    def name_place(self, place: str) -> str:
        """A person's next corners say which way they lie, as the list of steps does."""
        if place in _NAMES_OF_BUTTONS:
            return _NAMES_OF_BUTTONS[place]
        if place.startswith(":cop "):
            return capitalised(self.names.of_piece(int(place.split()[1])))
        piece = self.pieces().get(self.briefing.seat)
        if self.you is None or piece is None or place not in reachable(self.city, piece):
            return super().name_place(place)
        way = "here" if place == piece.corner else compass(self.city, piece.corner, place).lower()
        return f"{self.title(place)} ({way})"

    def name_move(self, move: str) -> str:
        action = CopsAndRobbers().parse(move)
        if isinstance(action, Plan):
            return plan_words(self.situation(), action.orders)
        if isinstance(action, Ballot) and self.view.talk.plans:
            return f"vote for {self._vote(None).title(action.seats[0])}"
        if not isinstance(action, Action):
            return move.split()[0]
        return action_words(self.situation(), action)

    def tell_standing(self, is_over: bool) -> str:
        return chase_words(self.situation())

    def routine(self, switched: bool) -> str | None:
        return self.talk().routine(own_say=switched)

    def only_move(self) -> str | None:
        if self.view.phase != "register":
            return None
        # A screen is not told the seed, but no two tables have the same people.
        return self.talk().as_usual(badge=Random(ascii(list(self.seats))).randrange(100, 1000))

    def ask(self, aim: object) -> Ask:
        if self.view.phase not in _ASKED:
            return Ask("The talk begins.")
        if aim is not None:
            return self._input(aim).ask()
        ask = self.once("ask", lambda: self._input(None).ask())
        fresh = [structs.replace(c, order=copy(c.order)) if c.order else c for c in ask.choices]
        return structs.replace(ask, choices=fresh)

    def pick(self, aim: object, place: str) -> Draft | None:
        if place == START and self.view.phase == "move" and not self.situation().is_robber:
            return self._proposal(None).pick(place)
        return self._input(aim).pick(place) if self.view.phase in _ASKED else None

    def steer(self, aim: object, east: int, south: int) -> Draft | None:
        return self._input(aim).steer(east, south) if self.view.phase in _ASKED else None
