"""The twist, layered on the chase: offers, bribes, pushes and accusations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.events import Accusation, Bribery, Shove
from playhall.engine.games.cops.moves import Action, Bribe
from playhall.engine.games.cops.referee import bonus_for_most, shared_bonus
from playhall.engine.games.cops.views import BRIBE, COPS, ROBBER_SEAT, SEATS, Intrigue, Piece
from playhall.maps.city import City

CLOSED_ROADS = {
    road
    for far in ("57-and-woodlawn", "museum-and-57")
    for road in ((far, "57-and-cottage-grove"), ("57-and-cottage-grove", far))
}
DIRTY_SHARE = 8


class TwistedChase(Chase):
    twist = True

    def __init__(self, city: City) -> None:
        super().__init__(city)
        self.dirty: tuple[int, ...] = ()
        self.ever_offered: set[int] = set()
        self.on_offer: set[int] = set()
        self.waited = [0] * len(SEATS)
        """Even worlds spent on offer without being picked."""
        self.bribing = False
        self.spent = 0
        self.false_accusations: tuple[tuple[int, int, int], ...] = ()
        self.scoundrel_elections = [0] * len(SEATS)

    def voters(self) -> tuple[int, ...]:
        if self.world % 2:
            return tuple([brain for brain in COPS if brain in self.controllers])
        return (ROBBER_SEAT, *sorted(self.dirty))

    def is_clean(self, brain: int) -> bool:
        return brain != ROBBER_SEAT and brain not in self.dirty

    def loot_known_to(self, seat: int | None) -> int:
        return self.loot if seat is not None and self.is_clean(seat) else self.loot - self.spent

    def intrigue(self, seat: int | None) -> Intrigue:
        dealing = seat is None or (seat == ROBBER_SEAT and self.bribing)
        return Intrigue(
            self.controllers,
            () if seat is not None and self.is_clean(seat) else self.dirty,
            self.false_accusations,
            seat in self.ever_offered,
            tuple(sorted(self.on_offer)) if dealing else None,
            dealing and self.bribing and not self.ever_offered,
        )

    def audience(self, new_world: bool) -> Sequence[int]:
        return [seat for seat in super().audience(new_world) if seat in self.controllers]

    def take_step(self, moves: Mapping[int, Any]) -> bool:
        self.bribing = isinstance(moves.get(ROBBER_SEAT), Bribe)
        return False if self.bribing else super().take_step(moves)

    def count(self, winner: int | None) -> int | None:
        if self.world % 2:
            return super().count(winner)
        winner = ROBBER_SEAT if winner is None else winner
        self.scoundrel_elections[winner] += 1
        return winner

    def robber_moves(self, action: Action) -> None:
        for seat in action.picked:
            self.dirty += (seat,)
            self.on_offer.remove(seat)
            self.waited[seat] -= 1
        for seat in action.picked:
            self.announce(Bribery(self.world, seat), (ROBBER_SEAT, *self.dirty))
        if push := action.push:
            self.spent += BRIBE
            self.pieces[push.body] = Piece(push.corner, self.pieces[push.body].kind)
            self.announce(Shove(self.world, push.body, push.corner), [ROBBER_SEAT])
        super().robber_moves(action)

    def cops_move(self, actions: Mapping[int, Action]) -> None:
        for brain, action in actions.items():
            self.walk(brain, action)
            if action.offer:
                self.ever_offered.add(brain)
                self.on_offer.add(brain)
        self.judge(actions)
        for brain in self.on_offer:
            self.waited[brain] += 1
        self.arrest()

    def judge(self, actions: Mapping[int, Action]) -> None:
        accusers: dict[int, list[int]] = {}
        for brain, action in actions.items():
            for body in action.accused:
                if any(brain == accuser for accuser, _, _ in self.false_accusations):
                    break
                accused = self.controllers[body]
                if accused in self.dirty:
                    accusers.setdefault(accused, []).append(brain)
                else:
                    self.false_accusations += ((brain, accused, self.world - 1),)
                    self.announce(Accusation(self.world, brain, accused, right=False))
        for accused, rivals in accusers.items():
            # The first claim to the bodies goes round the cops, a turn each.
            heir = min(rivals, key=lambda brain: (brain - self.world // 2) % len(COPS))
            self.controllers = tuple(heir if by == accused else by for by in self.controllers)
            self.dirty = tuple(brain for brain in self.dirty if brain != accused)
            self.announce(event := Accusation(self.world, heir, accused, right=True))
            self.views[accused] = structs.replace(self.views[accused], phase="out", news=(event,))

    def points(self) -> Counter[int]:
        points = super().points()
        if not self.captors:
            share = points[ROBBER_SEAT] // DIRTY_SHARE
            points.update(
                {ROBBER_SEAT: -share * len(self.dirty)} | dict.fromkeys(self.dirty, share)
            )
        won = {
            brain: self.elections[brain] + self.scoundrel_elections[brain] for brain in self.dirty
        }
        points += bonus_for_most(won) + shared_bonus(self.dirty[-1:])
        points.update({brain: self.waited[brain] // 2 for brain in {*self.controllers}})
        for accuser, _, _ in self.false_accusations:
            points[accuser] //= 2
        return points
