"""The robber's look-ahead: a beam search over its walks, while the cops chase the last sign of it.

Each step risks arrest: the more, the less room it leaves and the fewer corners the cops suspect.
A walk is worth the chance of staying free, times the loot that freedom would bring.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter, mul

from msgspec import Struct

from playhall.bots.cops.getaway import SIGHT, Streets
from playhall.engine.games.cops import LAST_WORLD
from playhall.engine.games.cops.chase import REFILL_AFTER
from playhall.engine.games.cops.referee import refilled

TURNS = LAST_WORLD // 2
REFILL_TURNS = REFILL_AFTER // 2
COLD = 6
"""The turns after which the cops are taken to stop running to a sign."""
PULL = 0.7
"""What money in sight counts for, against money in hand. It is under 1, so that it gets taken."""
LATE = 70
"""With fewer turns left than this, it counts on less and less of what is in the banks."""
LAST_DASH = 5
"""With fewer turns left than this, the cops lack the time to close a trap."""

Sign = tuple[int, int]
"""The turn in which the cops last had word of the robber, and the corner."""
Refills = tuple[tuple[int, int], ...]
"""The turn and the bank of each refill to come."""

after_refill = lru_cache(4096)(refilled)


class Nerve(Struct, frozen=True):
    """ChampionRobber's parameters, which say what each means."""

    depth: int
    width: int
    tight: float
    lone: float
    hidden: float
    patience: float
    haste: float
    guard: float


class Walk(Struct):
    path: tuple[int, ...]
    cops: Sequence[int]
    sign: Sign
    balances: tuple[int, ...]
    refills: Refills
    stake: float = 0
    """What an arrest would cost: the loot, and a share of what is left to rob."""
    free: float = 1
    """The chance of getting this far."""
    worth: float = 0


class Heist:
    def __init__(self, streets: Streets, nerve: Nerve, lures: Sequence[Sequence[float]]) -> None:
        self.streets, self.nerve = streets, nerve
        self.lures = lures
        """By corner, what a coin in each bank is worth from there."""

    def danger(self, corner: int, clear: int, thin: int) -> float:
        """The chance that a step ends in arrest, if the cops know of it."""
        cone, nerve = self.streets.cone(corner), self.nerve
        room = ((cone & clear).bit_count() + nerve.lone * (cone & thin).bit_count()) / nerve.tight
        return 0.5 / (1 + room * room)

    def suspects(self, sign: Sign, turn: int, smelt: int) -> int:
        """The corners where the cops must think that a robber whom they do not smell can be."""
        return self.streets.on_foot(sign[1], min(turn - sign[0], SIGHT)) & ~smelt

    def search(self, now: Walk, turn: int, loot: int, barred: Collection[int]) -> dict[int, Walk]:
        """The best walk found for each first step. `barred` corners hold a cop now."""
        nerve = self.nerve
        hope = nerve.patience * min(1, (TURNS - turn) / LATE)
        now.stake = 1 + loot + hope * sum(now.balances)
        # A guarded bank must lose its lure, or the robber would hang about outside it.
        clear, thin, _ = self.streets.cover(now.cops)
        dangers = [self.danger(bank, clear, thin) for bank in self.streets.banks]
        tolls = tuple(nerve.guard * now.stake * danger for danger in dangers)
        beam, coin = [now], 1 - hope
        # In a small city the cops are always near, and a long guess at their moves is worth little.
        depth = min(nerve.depth, 2 + self.streets.size // 50)
        for later in range(turn, min(TURNS, turn + depth)):
            walks = [on for walk in beam for on in self.steps(walk, later, coin, tolls, barred)]
            walks.sort(key=attrgetter("worth"), reverse=True)
            firsts: dict[int, Walk] = {}
            ends: dict[tuple[int, bool], Walk] = {}
            for walk in walks:
                # Keep the beam varied: one walk to each corner, and one by each first step.
                end = walk.path[-1], walk.stake > now.stake
                if len(ends) < nerve.width:
                    ends.setdefault(end, walk)
                firsts.setdefault(walk.path[1], walk)
            beam = list({walk.path: walk for walk in (*ends.values(), *firsts.values())}.values())
            coin, barred = coin * nerve.haste, ()
        return firsts

    def steps(
        self, walk: Walk, turn: int, coin: float, tolls: tuple[float, ...], barred: Collection[int]
    ) -> Iterator[Walk]:
        """Each way to go on for one turn. `coin` is what robbing one adds to the stake."""
        streets, nerve, cops = self.streets, self.nerve, walk.cops
        if len(walk.path) > 1 and turn - walk.sign[0] < COLD:
            cops = [streets.toward(cop, walk.sign[1]) for cop in cops]
        clear, thin, smelt = streets.cover(cops)
        suspects = self.suspects(walk.sign, turn + 1, smelt).bit_count()
        luck = 0.1 + 0.9 / (1 + nerve.hidden * suspects)  # cops can always stumble on a robber
        time = min(1, (TURNS - 1 - turn) / LAST_DASH)
        wanted = tempting(walk.balances, tolls)
        for corner in streets.walks[walk.path[-1]]:
            balances, refills, stake = walk.balances, walk.refills, walk.stake
            bank = streets.banks.get(corner)
            seen = bank is not None or smelt >> corner & 1
            if bank is not None:
                stake += coin * balances[bank]
                balances = (*balances[:bank], 0, *balances[bank + 1 :])
                refills += ((turn + REFILL_TURNS, bank),)
            if refills and refills[0][0] == turn:
                balances, refills = after_refill(balances, refills[0][1]), refills[1:]
            if corner in barred:
                risk = 1.0
            elif not clear >> corner & 1:  # a cop can step here next
                risk = 0.8
            else:
                risk = self.danger(corner, clear, thin) * time * (1 if seen else luck)
            free = walk.free * (1 - risk)
            money = wanted if balances is walk.balances else tempting(balances, tolls)
            lure = PULL * coin * time * max(map(mul, money, self.lures[corner]))
            sign = (turn + 1, corner) if seen else walk.sign
            worth = free * (stake + lure)
            yield Walk((*walk.path, corner), cops, sign, balances, refills, stake, free, worth)


@lru_cache(64)
def tempting(balances: tuple[int, ...], tolls: tuple[float, ...]) -> list[float]:
    """Each bank's money, less a toll for the cops near it."""
    return [max(money / 10, money - toll) for money, toll in zip(balances, tolls, strict=True)]
