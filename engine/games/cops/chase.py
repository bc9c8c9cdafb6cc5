"""The game of round 1. Worlds are numbered; the robber moves in even ones and the cops in odd."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import structs

from playhall.engine.contract.game import Outcome, State, top_seats
from playhall.engine.games.cops.events import Arrest, Election, Find, News, Refill, Robbery
from playhall.engine.games.cops.moves import FOOT, LAST_WORLD, ROBBER, Action, Move
from playhall.engine.games.cops.referee import (
    bonus_for_most,
    elect,
    refilled,
    shared_bonus,
    unique_names,
)
from playhall.engine.games.cops.views import (
    COPS,
    ROBBER_SEAT,
    SEATS,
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
EVIDENCE_EVERY = 8
EVIDENCE_LASTS = 24
REFILL_AFTER = 8
NO_INTRIGUE = Intrigue()


class Chase(State[Briefing, CopsView, Move]):
    twist = False

    def __init__(self, city: City) -> None:
        self.city = city
        self.world = 0
        self.phase: Phase = "register"
        self.names: tuple[str, ...] = ()
        self.pieces = [Piece(city.start, ROBBER), *[Piece(city.hq, FOOT)] * len(COPS)]
        self.controllers: tuple[int, ...] = SEATS
        self.balances: tuple[int, ...] = (OPENING_BALANCE,) * BANKS
        self.loot = 0
        self.robbed: dict[int, int] = {}
        """The bank that was robbed in each turn."""
        self.evidence: list[Evidence] = []
        self.finds = [0] * len(SEATS)
        self.elections = [0] * len(SEATS)
        self.captors: tuple[int, ...] = ()
        self.talk = Talk()
        self.latest: list[News] = []
        self.mail: list[tuple[News, ...]] = [()] * len(SEATS)
        """Events that each seat will learn of when it is next told anything."""
        blank = (OPENING_BALANCE,) * BANKS, (), 0, (), self.talk, NO_INTRIGUE
        self.views = [CopsView(None, (), 0, "register", (), 0, *blank)] * len(SEATS)

    # Who takes part. The twist changes these.

    def voters(self) -> tuple[int, ...]:
        """Those who confer in this world."""
        return COPS if self.world % 2 else ()

    def is_clean(self, brain: int) -> bool:
        return brain != ROBBER_SEAT

    def intrigue(self, seat: int | None) -> Intrigue:
        return NO_INTRIGUE

    def loot_known_to(self, seat: int | None) -> int:
        return self.loot

    def movers(self) -> Sequence[int]:
        if self.phase == "register":
            return SEATS
        if self.phase == "over":
            return ()
        return (ROBBER_SEAT,) if self.phase == "move" and self.world % 2 == 0 else self.talk.voters

    # What they are told

    def briefing(self, seat: int) -> Briefing:
        return Briefing(seat, self.city, self.twist)

    def view(self, seat: int) -> CopsView:
        return self.views[seat]

    def overview(self) -> CopsOverview:
        return CopsOverview(
            tuple(self.latest),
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

    def announce(self, event: News, audience: Iterable[int] = SEATS) -> None:
        self.latest.append(event)
        for seat in audience:
            self.mail[seat] += (event,)

    def tell(self, seat: int, phase: Phase, new_world: bool) -> None:
        view, news = self.views[seat], self.views[seat].news + self.mail[seat]
        talk = self.talk if seat in self.talk.voters else Talk()
        if not new_world:
            intrigue = self.intrigue(seat)
            view = structs.replace(view, news=news, phase=phase, talk=talk, intrigue=intrigue)
        else:
            robber = self.pieces[ROBBER_SEAT]
            visible = not self.is_clean(seat) or robber.corner in self.city.banks or self.captors
            found = {Evidence(e.corner, e.label) for e in self.mail[seat] if isinstance(e, Find)}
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
        self.views[seat], self.mail[seat] = view, ()

    def smell(self, brain: int) -> int:
        robber = self.pieces[ROBBER_SEAT].corner
        smells = [
            steps
            for body in COPS
            if self.controllers[body] == brain
            for steps, ring in enumerate(scent_rings(self.city, self.pieces[body]), start=1)
            if robber in ring
        ]
        return min(smells, default=0)

    def audience(self, new_world: bool) -> Sequence[int]:
        """Those who are told of the step just taken. The robber sees its own move at once."""
        if self.phase == "over":
            return SEATS
        return sorted({*self.talk.voters, *[ROBBER_SEAT] * new_world, *self.movers()})

    # Steps

    def apply(self, moves: Mapping[int, Any]) -> None:
        self.latest = []
        for seat, move in moves.items():
            view = self.views[seat]
            self.views[seat] = structs.replace(view, last_move=str(move), news=(), phase="wait")
        new_world = self.take_step(moves)
        if new_world:
            self.talk = Talk(self.voters())
            self.phase = "inform" if self.talk.voters else "move"
            if self.captors or self.world == LAST_WORLD:
                self.phase, self.talk = "over", Talk()
        movers = self.movers()
        for seat in self.audience(new_world):
            self.tell(seat, self.phase if seat in movers or not movers else "wait", new_world)

    def take_step(self, moves: Mapping[int, Any]) -> bool:
        """Returns whether it makes a new world."""
        said = list(moves.values())
        match self.phase:
            case "register":
                self.names = unique_names([move.name for move in said])
                self.pieces = [Piece(self.pieces[seat].corner, moves[seat].kind) for seat in SEATS]
                return True
            case "inform":
                self.talk = structs.replace(self.talk, informs=tuple([m.claims for m in said]))
                self.phase = "plan"
            case "plan":
                self.talk = structs.replace(self.talk, plans=tuple([m.orders for m in said]))
                self.phase = "vote"
            case "vote":
                winner = self.count(elect(self.talk.voters, [move.seats for move in said]))
                self.talk = structs.replace(self.talk, winner=winner)
                self.announce(Election(self.world, winner, self.talk.orders), self.talk.voters)
                self.phase = "move"
            case _:
                self.world += 1
                self.robber_moves(said[0]) if self.world % 2 else self.cops_move(moves)
                return True
        return False

    def count(self, winner: int | None) -> int | None:
        if winner is not None:
            self.elections[winner] += 1
        return winner

    def walk(self, brain: int, action: Action) -> None:
        for stride in action.strides:
            body = brain if stride.body is None else stride.body
            self.pieces[body] = Piece(stride.corner, stride.kind or self.pieces[body].kind)

    def arrest(self) -> bool:
        corner = self.pieces[ROBBER_SEAT].corner
        self.captors = tuple([body for body in COPS if self.pieces[body].corner == corner])
        if self.captors:
            self.announce(Arrest(self.world, corner, self.captors))
        return bool(self.captors)

    def cops_move(self, actions: Mapping[int, Action]) -> None:
        for brain, action in actions.items():
            self.walk(brain, action)
        self.arrest()

    def robber_moves(self, action: Action) -> None:
        turn, was_at = self.world - 1, self.pieces[ROBBER_SEAT].corner
        self.walk(ROBBER_SEAT, action)
        if self.arrest():
            return
        if turn and turn % EVIDENCE_EVERY == 0:
            self.evidence = [e for e in self.evidence if e.label > turn - EVIDENCE_LASTS]
            self.evidence.append(Evidence(was_at, turn))
        banks, corner = self.city.banks, self.pieces[ROBBER_SEAT].corner
        if corner in banks:
            bank = self.robbed[turn] = banks.index(corner)
            self.announce(Robbery(self.world, corner, self.balances[bank]))
            self.loot += self.balances[bank]
            self.balances = (*self.balances[:bank], 0, *self.balances[bank + 1 :])
        if (due := self.robbed.pop(turn - REFILL_AFTER, None)) is not None:
            self.balances = refilled(self.balances, due)
            self.announce(Refill(self.world, banks[due]))
        self.collect_evidence()

    def collect_evidence(self) -> None:
        for evidence in list(self.evidence):
            finders = [
                body
                for body in COPS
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
        scores = tuple(points[seat] for seat in SEATS)
        if self.captors:
            return Outcome(scores, top_seats([-1, *scores[1:]]), "caught")
        return Outcome(scores, (ROBBER_SEAT,), "escaped")

    def points(self) -> Counter[int]:
        """The loot or the reward, and the three bonuses of the clean cops."""
        bodies = [body for body in COPS if self.is_clean(self.controllers[body])]
        brains = [self.controllers[body] for body in bodies]
        points: Counter[int] = Counter()
        if self.captors:
            points.update(
                {brain: sum(self.balances) // 5 * brains.count(brain) for brain in brains}
            )
        else:
            points[ROBBER_SEAT] = self.loot_known_to(ROBBER_SEAT)
        best_finds = {
            brain: max(self.finds[body] for body in bodies if self.controllers[body] == brain)
            for brain in brains
        }
        points += bonus_for_most(best_finds)
        points += bonus_for_most({brain: self.elections[brain] for brain in brains})
        return points + shared_bonus([self.controllers[b] for b in self.captors if b in bodies])
