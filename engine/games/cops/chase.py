"""The state of a game without the twist, and how each step changes it.

Positions are called worlds, and are numbered from 0. The robber moves in even worlds. In odd ones
the cops confer (they inform, plan and vote, a step each) and then all move.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import structs

from playhall.engine.contract.game import Outcome, State, top_seats
from playhall.engine.games.cops.events import Arrest, Election, Find, News, Refill, Robbery
from playhall.engine.games.cops.moves import FOOT, ROBBER, Action, Move
from playhall.engine.games.cops.referee import (
    Awards,
    bonus_for_most,
    elect,
    refilled,
    shared_bonus,
    total_of,
    unique_names,
)
from playhall.engine.games.cops.views import (
    COPS,
    MOST_MOVES,
    ROBBER_SEAT,
    Briefing,
    CopsOverview,
    CopsView,
    Evidence,
    Intrigue,
    Phase,
    Piece,
    Talk,
    scent_rings,
)
from playhall.maps.city import BANKS, City

OPENING_BALANCE = 1_000
# These three are counted in worlds.
EVIDENCE_EVERY = 8
EVIDENCE_LASTS = 24
REFILL_AFTER = 8

_no_intrigue = cache(Intrigue)  # every view of a game without the twist shares one


class Chase(State[Briefing, CopsView, Move]):
    """One game in progress. A seat's view changes only when that seat learns something."""

    twist = False

    def __init__(self, city: City, cop_count: int = len(COPS), max_moves: int = MOST_MOVES) -> None:
        self.city = city
        self.cops = COPS[:cop_count]
        self.seats = (ROBBER_SEAT, *self.cops)
        self.max_moves = max_moves
        self.world = 0
        self.phase: Phase = "register"
        self.names: tuple[str, ...] = ()
        self.pieces = [Piece(city.start, ROBBER), *[Piece(city.hq, FOOT)] * cop_count]
        self.controllers: tuple[int, ...] = self.seats
        """By body, the brain that moves it."""
        self.balances: tuple[int, ...] = (OPENING_BALANCE,) * BANKS
        self.loot = 0
        self.awaiting_refill: dict[int, int] = {}
        """By the world of its robbery, the index of each bank that has yet to be refilled."""
        self.evidence: list[Evidence] = []
        self.finds = [0] * len(self.seats)
        """By body, the clues collected."""
        self.elections = [0] * len(self.seats)
        """By brain, the cops' elections won."""
        self.captors: tuple[int, ...] = ()
        self.talk = Talk()
        self.step_events: list[News] = []
        """Every event of the last step, secret or not."""
        self.pending_news: list[tuple[News, ...]] = [()] * len(self.seats)
        """By seat, the events that it will learn of when its view is next updated."""
        first_view = CopsView(
            last_move=None,
            news=(),
            world=0,
            phase="register",
            names=(),
            loot=0,
            balances=self.balances,
            pieces=(),
            smell=0,
            evidence=(),
            talk=self.talk,
            intrigue=Intrigue(self.controllers),
        )
        self.views = [first_view] * len(self.seats)

    # The twist overrides these four. A seat of None means a spectator.

    def voters(self) -> tuple[int, ...]:
        """The seats that confer in this world."""
        return self.cops if self.world % 2 else ()

    def is_clean(self, brain: int) -> bool:
        """Whether this brain is a cop who has not been bribed."""
        return brain != ROBBER_SEAT

    def intrigue(self, seat: int | None) -> Intrigue:
        return _no_intrigue(self.controllers)

    def loot_known_to(self, seat: int | None) -> int:
        return self.loot

    # Who moves, and what each seat knows

    def movers(self) -> Sequence[int]:
        if self.phase == "register":
            return self.seats
        if self.phase == "over":
            return ()
        if self.phase == "move" and self.world % 2 == 0:
            return (ROBBER_SEAT,)
        return self.talk.voters

    def briefing(self, seat: int) -> Briefing:
        return Briefing(seat, self.city, self.twist, len(self.cops), self.max_moves)

    def view(self, seat: int) -> CopsView:
        return self.views[seat]

    def overview(self) -> CopsOverview:
        return CopsOverview(
            tuple(self.step_events),
            self.world,
            self.phase,
            self.names,
            self.loot_known_to(None),
            self.balances,
            tuple(self.pieces),
            tuple(self.evidence),
            self.talk,
            self.intrigue(None),
            tuple(self.finds),
            tuple(self.elections),
        )

    def announce(self, event: News, audience: Iterable[int] | None = None) -> None:
        """Record an event, and queue it for the seats that may know of it, by default all."""
        self.step_events.append(event)
        for seat in self.seats if audience is None else audience:
            self.pending_news[seat] += (event,)

    def update_view(self, seat: int, phase: Phase, new_world: bool) -> None:
        """Give a seat its news and the talk so far, and in a new world all that it senses."""
        view = self.views[seat]
        pending = self.pending_news[seat]
        news = view.news + pending
        talk = self.talk if seat in self.talk.voters else Talk()
        if not new_world:
            intrigue = self.intrigue(seat)
            view = structs.replace(view, news=news, phase=phase, talk=talk, intrigue=intrigue)
        else:
            robber = self.pieces[ROBBER_SEAT]
            visible = not self.is_clean(seat) or robber.corner in self.city.banks or self.captors
            found = {Evidence(e.corner, e.label) for e in pending if isinstance(e, Find)}
            view = CopsView(
                view.last_move,
                news,
                self.world,
                phase,
                self.names,
                self.loot_known_to(seat),
                self.balances,
                (robber if visible else None, *self.pieces[1:]),
                self.smell(seat),
                tuple(sorted(found, key=lambda evidence: evidence.label)),
                talk,
                self.intrigue(seat),
            )
        self.views[seat] = view
        self.pending_news[seat] = ()

    def smell(self, brain: int) -> int:
        """The steps from this brain's nearest body to the robber, or 0 if none can smell it."""
        robber = self.pieces[ROBBER_SEAT].corner
        smells = [
            steps
            for body in self.cops
            if self.controllers[body] == brain
            for steps, ring in enumerate(scent_rings(self.city, self.pieces[body]), start=1)
            if robber in ring
        ]
        return min(smells, default=0)

    def seats_to_update(self, new_world: bool) -> Sequence[int]:
        """The seats that learn of the step just taken. The robber learns of every new world."""
        if self.phase == "over":
            return self.seats
        seats = {*self.talk.voters, *self.movers()}
        if new_world:
            seats.add(ROBBER_SEAT)
        return sorted(seats)

    # Steps

    def apply(self, moves: Mapping[int, Any]) -> None:
        self.step_events = []
        for seat, move in moves.items():
            view = self.views[seat]
            self.views[seat] = structs.replace(view, last_move=str(move), news=(), phase="wait")
        new_world = self.advance(moves)
        movers = self.movers()
        for seat in self.seats_to_update(new_world):
            is_waiting = movers and seat not in movers
            self.update_view(seat, "wait" if is_waiting else self.phase, new_world)

    def skip(self, steps: Iterable[Mapping[int, Any]]) -> None:
        """Take steps quickly, telling nobody. The views are right again after two more worlds."""
        no_news = list(self.pending_news)
        for moves in steps:
            self.advance(moves)
            self.pending_news[:] = no_news

    def advance(self, moves: Mapping[int, Any]) -> bool:
        """Take a step, and go on to the next phase. Returns whether a new world begins."""
        new_world = self.take_step(moves)
        if new_world:
            self.talk = Talk(self.voters())
            self.phase = "inform" if self.talk.voters else "move"
            if self.captors or self.world == 2 * self.max_moves:
                self.phase = "over"
                self.talk = Talk()
        return new_world

    def take_step(self, moves: Mapping[int, Any]) -> bool:
        """Carry out the moves of the present phase. Returns whether a new world begins."""
        said = list(moves.values())
        match self.phase:
            case "register":
                self.names = unique_names([move.name for move in said])
                self.pieces = [
                    Piece(self.pieces[seat].corner, moves[seat].kind) for seat in self.seats
                ]
                return True
            case "inform":
                self.talk = structs.replace(self.talk, informs=tuple([m.claims for m in said]))
                self.phase = "plan"
            case "plan":
                self.talk = structs.replace(self.talk, plans=tuple([m.orders for m in said]))
                self.phase = "vote"
            case "vote":
                winner = self.record_election(
                    elect(self.talk.voters, [move.seats for move in said])
                )
                self.talk = structs.replace(self.talk, winner=winner)
                self.announce(Election(self.world, winner, self.talk.orders), self.talk.voters)
                self.phase = "move"
            case _:
                self.world += 1
                if self.world % 2:  # the world that has just ended was even
                    self.move_robber(said[0])
                else:
                    self.move_cops(moves)
                return True
        return False

    def record_election(self, winner: int | None) -> int | None:
        """Credit the winner of a vote. Returns the seat whose plan stands, if any."""
        if winner is not None:
            self.elections[winner] += 1
        return winner

    def move_bodies(self, brain: int, action: Action) -> None:
        for stride in action.strides:
            body = brain if stride.body is None else stride.body
            self.pieces[body] = Piece(stride.corner, stride.kind or self.pieces[body].kind)

    def try_arrest(self) -> bool:
        """Arrest the robber if a cop is on its corner. Returns whether one is."""
        corner = self.pieces[ROBBER_SEAT].corner
        self.captors = tuple([body for body in self.cops if self.pieces[body].corner == corner])
        if self.captors:
            self.announce(Arrest(self.world, corner, self.captors))
        return bool(self.captors)

    def move_cops(self, actions: Mapping[int, Action]) -> None:
        for brain, action in actions.items():
            self.move_bodies(brain, action)
        self.try_arrest()

    def move_robber(self, action: Action) -> None:
        """Move the robber. Unless it is caught, deal with clues, a robbery and a refill."""
        moved_in = self.world - 1
        old_corner = self.pieces[ROBBER_SEAT].corner
        self.move_bodies(ROBBER_SEAT, action)
        if self.try_arrest():
            return
        if moved_in > 0 and moved_in % EVIDENCE_EVERY == 0:
            self.evidence = [e for e in self.evidence if e.label > moved_in - EVIDENCE_LASTS]
            self.evidence.append(Evidence(old_corner, moved_in))
        banks = self.city.banks
        corner = self.pieces[ROBBER_SEAT].corner
        if corner in banks:
            bank = banks.index(corner)
            self.awaiting_refill[moved_in] = bank
            self.announce(Robbery(self.world, corner, self.balances[bank]))
            self.loot += self.balances[bank]
            self.balances = (*self.balances[:bank], 0, *self.balances[bank + 1 :])
        due_bank = self.awaiting_refill.pop(moved_in - REFILL_AFTER, None)
        if due_bank is not None:
            self.balances = refilled(self.balances, due_bank)
            self.announce(Refill(self.world, banks[due_bank]))
        self.collect_evidence()

    def collect_evidence(self) -> None:
        """Every clean cop who stands on a clue collects it."""
        for evidence in list(self.evidence):
            finders = [
                body
                for body in self.cops
                if self.pieces[body].corner == evidence.corner
                and self.is_clean(self.controllers[body])
            ]
            for body in finders:
                self.finds[body] += 1
                find = Find(self.world, body, evidence.corner, evidence.label)
                self.announce(find, [self.controllers[body]])
            if finders:
                self.evidence.remove(evidence)

    # The end

    def outcome(self) -> Outcome:
        points = self.points()
        scores = tuple(points[seat] for seat in self.seats)
        if self.captors:
            # A caught robber never wins, even if every cop scores 0 too.
            return Outcome(scores, top_seats([-1, *scores[1:]]), "caught")
        return Outcome(scores, (ROBBER_SEAT,), "escaped")

    def points(self) -> Counter[int]:
        return total_of(self.awards())

    def awards(self) -> Awards:
        """The loot or the reward, and the clean cops' three bonuses."""
        bodies = [body for body in self.cops if self.is_clean(self.controllers[body])]
        brains = [self.controllers[body] for body in bodies]
        awards: Awards = {}
        if self.captors:
            reward_per_body = sum(self.balances) // len(self.cops)
            awards["reward"] = {brain: reward_per_body * brains.count(brain) for brain in brains}
        else:
            awards["loot"] = {ROBBER_SEAT: self.loot_known_to(ROBBER_SEAT)}
        clean_captors = [self.controllers[body] for body in self.captors if body in bodies]
        best_finds = {
            brain: max(self.finds[body] for body in bodies if self.controllers[body] == brain)
            for brain in brains
        }
        awards["arrest"] = shared_bonus(clean_captors)
        awards["clues"] = bonus_for_most(best_finds)
        awards["votes"] = bonus_for_most({brain: self.elections[brain] for brain in brains})
        return awards
