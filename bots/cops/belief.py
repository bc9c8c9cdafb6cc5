"""Where the robber can be, and how likely each corner is.

Each turn the belief spreads one street, as the robber may have, and then collapses onto the corners
that fit what the cops sensed. Every legal step keeps some chance, so a guess about the robber's
habits shifts the odds but never rules a corner out.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from playhall.bots.cops.dragnet import robber_moves_between
from playhall.engine.games.cops import Claim, CopsView, Piece
from playhall.engine.games.cops.views import BRIBE, network, scent_rings
from playhall.maps.city import FAR, City

Odds = dict[str, float]

CLOSE = 2
"""A robber is taken to shun the corners within this many steps of a cop."""
DARING = {1: 0.01, 2: 0.4}
"""How readily a lurking robber steps that near to a cop, against 1 for any other corner."""
FICKLE = 0.03
"""The chance, each turn, that it changes between raiding and lurking."""
PUSHED = 0.001
"""In the twist, the chance that a cop was pushed to where it stands, and did not walk there."""


class Sign(Struct, frozen=True):
    """That in some world the robber was on one of these corners, or else on none of them."""

    witness: int
    world: int
    corners: frozenset[str]
    there: bool


class Turn(Struct):
    """One move of the robber's: what it had before it, and the signs of where it went."""

    cops: tuple[Piece, ...]
    nearness: dict[str, int]
    rich: list[str]
    may_bribe: bool
    signs: list[Sign]


class Belief:
    """A chance for each corner and each of two habits: raiding banks, and lurking out of reach."""

    def __init__(self, city: City, twist: bool) -> None:
        self.city, self.twist = city, twist
        self.steps = {corner: (corner, *onward) for corner, onward in city.foot.next.items()}
        self.turns: list[Turn] = []
        self.history: list[tuple[Odds, Odds]] = [({city.start: 0.5}, {city.start: 0.5})]
        """Raiding and lurking, after each number of moves. A late sign cuts it short."""
        self.rich, self.loot = list(city.banks), 0

    def advance(self, view: CopsView) -> None:
        """Let the robber make its moves up to this world. Nothing is worked out until `odds`."""
        cops = tuple(view.cops.values())
        while len(self.turns) < robber_moves_between(0, view.world):
            may_bribe = self.twist and self.loot >= BRIBE
            self.turns.append(Turn(cops, nearness(self.city, cops), self.rich, may_bribe, []))
        self.rich = [b for b, money in zip(self.city.banks, view.balances, strict=True) if money]
        self.loot = view.loot

    def learn(self, sign: Sign) -> None:
        """A sign may be of the past, as a clue is. All that follows it is then worked out again."""
        if moves := robber_moves_between(0, sign.world):
            self.turns[moves - 1].signs.append(sign)
            del self.history[moves:]

    def disbelieve(self, witness: int) -> None:
        for number, turn in enumerate(self.turns):
            if any(sign.witness == witness for sign in turn.signs):
                turn.signs = [sign for sign in turn.signs if sign.witness != witness]
                del self.history[number + 1 :]

    def odds(self) -> Odds:
        """The chance of each corner that the robber can be on now."""
        for turn in self.turns[len(self.history) - 1 :]:
            self.history.append(self._collapse(turn, *self._spread(turn, *self.history[-1])))
        raiding, lurking = self.history[-1]
        return {corner: chance + raiding.get(corner, 0) for corner, chance in lurking.items()}

    def _spread(self, turn: Turn, raiding: Odds, lurking: Odds) -> tuple[Odds, Odds]:
        raids: Odds = {}
        lurks: Odds = {}
        near = turn.nearness
        daring = {corner: DARING[steps] for corner, steps in near.items() if steps in DARING}
        # A raider takes a shortest safe way to money. If there is none, it backs away.
        cost = dict.fromkeys(self.steps, FAR - CLOSE - 2)
        cost |= {corner: FAR - steps for corner, steps in near.items()}
        cost |= self._steps_to_money(turn)
        for corner, lurk in lurking.items():
            raid, steps = raiding.get(corner, 0.0), self.steps[corner]
            if near.get(corner) == 0:  # a cop came here, and arrested nobody
                if not turn.may_bribe:
                    continue
                raid, lurk = raid * PUSHED, lurk * PUSHED
            change = (raid - lurk) * FICKLE
            raid, lurk = raid - change, lurk + change

            least, best, appeal = FAR + 1, [], []
            for step in steps:
                appeal.append(daring.get(step, 1.0))
                if cost[step] < least:
                    least, best = cost[step], [step]
                elif cost[step] == least:
                    best.append(step)
            lurk /= math.fsum(appeal)
            for step in steps:
                lurks[step] = lurks.get(step, 0.0) + lurk * daring.get(step, 1.0)
            for step in best:
                raids[step] = raids.get(step, 0.0) + raid / len(best)
        return raids, lurks

    def _steps_to_money(self, turn: Turn) -> dict[str, int]:
        """From 1, on a bank, by ways that keep clear of the cops."""
        unsafe = {corner for corner, steps in turn.nearness.items() if steps <= CLOSE}
        queue = [bank for bank in turn.rich if bank not in unsafe]
        found = dict.fromkeys(queue, 1)
        for corner in queue:
            for further in self.steps[corner]:
                if further not in found and further not in unsafe:
                    found[further] = found[corner] + 1
                    queue.append(further)
        return found

    def _collapse(self, turn: Turn, raiding: Odds, lurking: Odds) -> tuple[Odds, Odds]:
        left = fitting(lurking, turn.signs)
        if not left:  # somebody has lied, so start again from this turn's signs, the first foremost
            left = list(self.steps)
            for sign in turn.signs:
                left = fitting(left, [sign]) or left
            raiding = lurking = dict.fromkeys(left, 1.0)
        total = math.fsum([raiding.get(corner, 0) + lurking[corner] for corner in left])
        return (
            {corner: raiding[corner] / total for corner in left if corner in raiding},
            {corner: max(lurking[corner] / total, 1e-100) for corner in left},  # never rounded to 0
        )


def fitting(corners: Iterable[str], signs: Sequence[Sign]) -> list[str]:
    left = list(corners)
    for sign in signs:
        left = [corner for corner in left if (corner in sign.corners) == sign.there]
    return left


def nearness(city: City, cops: Iterable[Piece]) -> dict[str, int]:
    """For the corners round the cops, the fewest steps in which one can be there."""
    fewest: dict[str, int] = {}
    for cop in cops:
        onward, ring = network(city, cop.kind).next, {cop.corner}
        fewest[cop.corner] = 0
        for steps in range(1, CLOSE + 2):
            ring = {further for corner in ring for further in onward[corner]}
            fewest |= {corner: steps for corner in ring if steps < fewest.get(corner, FAR)}
    return fewest


# Other cops' reports, which may be lies


def signs_in(witness: int, claims: Sequence[Claim], world: int) -> Iterator[Sign]:
    """What a report says for certain: where the robber was, is not, and is somewhere among."""
    for claim in claims:
        if claim.certainty == 100:
            yield Sign(witness, claim.world, frozenset([claim.corner]), there=True)
    now = [claim for claim in claims if claim.world == world]
    if cleared := [claim.corner for claim in now if claim.certainty == -100]:
        yield Sign(witness, world, frozenset(cleared), there=False)
    smelt = {claim.corner: claim.certainty for claim in now if 0 < claim.certainty < 100}
    if sum(smelt.values()) + len(smelt) > 100:  # they add up to 100, but for rounding down
        yield Sign(witness, world, frozenset(smelt), there=True)


def is_first_hand(city: City, view: CopsView, sign: Sign) -> bool:
    """Whether the witness stands where it could have smelt this, or picked it up as a clue."""
    bodies = view.bodies(sign.witness).values()
    if sign.world < view.world:
        return sign.corners <= {piece.corner for piece in bodies}
    return sign.corners <= {
        c for piece in bodies for ring in scent_rings(city, piece) for c in ring
    }


class Story:
    """The corners where the robber can be, if one witness and one's own senses are both right.

    Nobody else's word goes into it. So when no corner is left, that witness has lied.
    """

    def __init__(self, city: City) -> None:
        self.city, self.corners, self.world = city, {city.start}, 0

    def follow(self, world: int, signs: Sequence[Sign]) -> bool:
        """Whether the story still holds."""
        foot = self.city.foot
        for _ in range(robber_moves_between(self.world, world)):
            self.corners = self.corners.union(*map(foot.next.__getitem__, self.corners))
        for sign in signs:
            if sign.world < world:  # a clue: the robber cannot have got far from it
                (corner,) = sign.corners
                steps, moves = foot.steps_from(corner), robber_moves_between(sign.world, world)
                self.corners = {at for at in self.corners if steps[at] <= moves}
            elif sign.there:
                self.corners &= sign.corners
            else:
                self.corners -= sign.corners
        self.world = world
        return bool(self.corners)
