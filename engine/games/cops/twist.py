"""The state of a game with the twist, which adds offers, bribes, pushes and accusations.

A cop may offer itself to the robber. Once the robber picks it, the cop is bribed, or dirty. The
robber and the dirty cops are the scoundrels, and they confer in even worlds.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from playhall.engine.contract.game import Outcome
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.events import Accusation, Bribery, Shove
from playhall.engine.games.cops.moves import Action, Bribe
from playhall.engine.games.cops.referee import Awards, bonus_for_most, shared_bonus, total_of
from playhall.engine.games.cops.views import BRIBE, COPS, MOST_MOVES, ROBBER_SEAT, Intrigue, Piece
from playhall.maps.city import City

CLOSED_ROADS = {
    road
    for far in ("57-and-woodlawn", "museum-and-57")
    for road in ((far, "57-and-cottage-grove"), ("57-and-cottage-grove", far))
}
"""The car-only streets of the contest's own city that the twist closes, in both directions."""
DIRTY_SHARE = 8
"""If the robber escapes, each dirty cop gets the loot divided by this."""


class TwistedChase(Chase):
    twist = True

    def __init__(self, city: City, cop_count: int = len(COPS), max_moves: int = MOST_MOVES) -> None:
        super().__init__(city, cop_count, max_moves)
        self.dirty: tuple[int, ...] = ()
        """The bribed brains, in the order in which they were bribed."""
        self.ever_offered: set[int] = set()
        self.on_offer: set[int] = set()
        self.worlds_on_offer = [0] * len(self.seats)
        """By brain, the even worlds that it has spent on offer without being picked."""
        self.bribing = False
        """Whether the last step was the robber's `bribe`, which gives it another turn."""
        self.spent = 0
        """What the robber has paid for pushes. Clean cops do not know of it."""
        self.false_accusations: tuple[tuple[int, int, int], ...] = ()
        self.scoundrel_elections = [0] * len(self.seats)

    def voters(self) -> tuple[int, ...]:
        if self.world % 2:
            return tuple([brain for brain in self.cops if brain in self.controllers])
        return (ROBBER_SEAT, *sorted(self.dirty))

    def is_clean(self, brain: int) -> bool:
        return brain != ROBBER_SEAT and brain not in self.dirty

    def loot_known_to(self, seat: int | None) -> int:
        if seat is not None and self.is_clean(seat):
            return self.loot
        return self.loot - self.spent

    def intrigue(self, seat: int | None) -> Intrigue:
        sees_dirty = seat is None or not self.is_clean(seat)
        sees_offers = seat is None or (seat == ROBBER_SEAT and self.bribing)
        return Intrigue(
            self.controllers,
            self.dirty if sees_dirty else (),
            self.false_accusations,
            offered=seat in self.ever_offered,
            offers=tuple(sorted(self.on_offer)) if sees_offers else None,
            must_push=sees_offers and self.bribing and not self.ever_offered,
        )

    def seats_to_update(self, new_world: bool) -> Sequence[int]:
        """A brain that has lost its bodies is out of the game, and learns nothing more."""
        return [seat for seat in super().seats_to_update(new_world) if seat in self.controllers]

    def take_step(self, moves: Mapping[int, Any]) -> bool:
        self.bribing = isinstance(moves.get(ROBBER_SEAT), Bribe)
        if self.bribing:
            return False
        return super().take_step(moves)

    def record_election(self, winner: int | None) -> int | None:
        if self.world % 2:
            return super().record_election(winner)
        if winner is None:  # the robber wins a tied vote of the scoundrels
            winner = ROBBER_SEAT
        self.scoundrel_elections[winner] += 1
        return winner

    def move_robber(self, action: Action) -> None:
        for seat in action.picked:
            self.dirty += (seat,)
            self.on_offer.remove(seat)
            self.worlds_on_offer[seat] -= 1  # this world was counted before the pick
        for seat in action.picked:
            self.announce(Bribery(self.world, seat), (ROBBER_SEAT, *self.dirty))
        if push := action.push:
            self.spent += BRIBE
            self.pieces[push.body] = Piece(push.corner, self.pieces[push.body].kind)
            self.announce(Shove(self.world, push.body, push.corner), [ROBBER_SEAT])
        super().move_robber(action)

    def move_cops(self, actions: Mapping[int, Action]) -> None:
        for brain, action in actions.items():
            self.move_bodies(brain, action)
            if action.offer:
                self.ever_offered.add(brain)
                self.on_offer.add(brain)
        self.judge_accusations(actions)
        for brain in self.on_offer:
            self.worlds_on_offer[brain] += 1
        self.try_arrest()

    def judge_accusations(self, actions: Mapping[int, Action]) -> None:
        """A false accusation is that cop's last. A right one takes all the accused's bodies."""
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
        for accused, rivals in sorted(accusers.items()):  # no order may betray a losing rival
            # When several cops accuse the same brain, they take turns, by world, to have priority.
            heir = min(rivals, key=lambda brain: (brain - self.world // 2) % len(self.cops))
            self.controllers = tuple(
                heir if brain == accused else brain for brain in self.controllers
            )
            self.dirty = tuple(brain for brain in self.dirty if brain != accused)
            event = Accusation(self.world, heir, accused, right=True)
            self.announce(event)
            self.views[accused] = structs.replace(self.views[accused], phase="out", news=(event,))

    def outcome(self) -> Outcome:
        outcome = super().outcome()
        # A brain that was found out has no body left, and is on neither side.
        clean = [seat for seat in self.cops if self.is_clean(seat) and seat in self.controllers]
        if len(clean) == len(self.cops):
            return outcome
        side = clean if self.captors else [ROBBER_SEAT, *sorted(self.dirty)]
        return structs.replace(outcome, winning_side=tuple(side))

    def awards(self) -> Awards:
        awards = super().awards()
        if not self.captors:
            cut = awards["loot"][ROBBER_SEAT] // DIRTY_SHARE
            awards["cut"] = {ROBBER_SEAT: -cut * len(self.dirty)} | dict.fromkeys(self.dirty, cut)
        elections_won = {
            brain: self.elections[brain] + self.scoundrel_elections[brain] for brain in self.dirty
        }
        awards["votes"] = {**awards["votes"], **bonus_for_most(elections_won)}
        awards["bribed last"] = shared_bonus(self.dirty[-1:])
        awards["offer"] = {brain: self.worlds_on_offer[brain] // 2 for brain in self.controllers}
        earned = total_of(awards)
        kept = earned.copy()
        for accuser, _, _ in self.false_accusations:
            kept[accuser] //= 2
        awards["false accusation"] = {seat: kept[seat] - earned[seat] for seat in earned}
        return awards
