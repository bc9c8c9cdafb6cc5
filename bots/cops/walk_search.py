"""The champion robber's look-ahead: a beam search over the walks that it could take.

Each cop is assumed to chase the last sighting of it, or else to keep to its beat. Each step risks
arrest, and the risk is higher when the step leaves little room to run and when the cops suspect few
corners. A walk is worth the chance of staying free, times the loot that freedom would bring.

Time is counted in the robber's turns, each of which is two worlds. Corners, posts and cones are
numbers, as getaway.py explains.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter, mul

from msgspec import Struct

from playhall.bots.cops.beats import Beat
from playhall.bots.cops.getaway import MAX_DISTANCE, Streets
from playhall.engine.games.cops.chase import REFILL_AFTER
from playhall.engine.games.cops.referee import refilled
from playhall.engine.games.cops.views import MOST_MOVES

REFILL_TURNS = REFILL_AFTER // 2
CHASE_TURNS = 6
"""The cops are assumed to run toward a sighting for this many turns."""
UNROBBED_WEIGHT = 0.7
"""What money in a bank counts for, against money in hand. It is under 1, so that it gets taken."""
LATE_TURNS = 70
"""With fewer turns left than this, the robber counts on less and less of what is in the banks."""
FINAL_TURNS = 5
"""With fewer turns left than this, the cops lack the time to close a trap."""
PATIENT_TURNS = 15
"""After this many turns with nothing taken, the robber stops counting on a safe chance to rob."""
PATIENCE_KEPT = 0.85
"""What is left of its patience, after each further turn with nothing taken."""

_RISK_WITH_NO_ROOM = 0.5
_RISK_BESIDE_A_COP = 0.8
_LEAST_EXPOSURE = 0.1
"""The share of the risk that remains however well the robber is hidden: cops can stumble on it."""
_LEAST_DEPTH = 2
_CORNERS_PER_DEPTH = 50
_MOST_DISCOUNT = 10
"""However well a bank is guarded, it still tempts by its money divided by this."""

Sighting = tuple[int, int]
"""The turn and the corner of the last thing that the cops learnt about the robber."""
Refills = tuple[tuple[int, int], ...]
"""The turn and the bank of each refill to come."""

after_refill = lru_cache(4096)(refilled)


class SearchSettings(Struct, frozen=True):
    """The parameters of ChampionRobber, whose constructor says what each one means."""

    depth: int
    width: int
    tight: float
    lone: float
    hidden: float
    patience: float
    haste: float
    guard: float


class Walk(Struct):
    """A path that the robber could take, and how the game would stand at its end."""

    path: tuple[int, ...]
    """The corners, starting with the one that the robber is on."""
    cops: Sequence[int]
    """The posts of the cops who are hunting it."""
    sign: Sighting
    balances: tuple[int, ...]
    refills: Refills
    stake: float = 0
    """What an arrest would cost: the loot, and a share of what is left to rob."""
    free: float = 1
    """The chance of getting this far without arrest."""
    worth: float = 0
    beats: Sequence[Beat] = ()
    """What is known of each of `cops`, if anything."""


class WalkSearch:
    def __init__(
        self,
        streets: Streets,
        settings: SearchSettings,
        lures: Sequence[Sequence[float]],
        turns: int = MOST_MOVES,
        idle_turns: int = 0,
    ) -> None:
        self.streets = streets
        self.settings = settings
        self.lures = lures
        """By corner and then by bank, what a coin in that bank is worth from that corner."""
        self.turns = turns
        """How many turns the robber has in all."""
        self.patience = settings.patience * PATIENCE_KEPT ** max(0, idle_turns - PATIENT_TURNS)
        """The share of the banks that it counts on. With less to lose, it dares more."""

    def danger(self, corner: int, clear: int, thin: int) -> float:
        """The chance that a step to this corner ends in arrest, if the cops know of it.

        `clear` is the cone that no cop can reach, and `thin` the cone that at most one can.
        """
        cone = self.streets.robber_cone(corner)
        room = (cone & clear).bit_count() + self.settings.lone * (cone & thin).bit_count()
        room /= self.settings.tight
        return _RISK_WITH_NO_ROOM / (1 + room * room)

    def suspects(self, sign: Sighting, turn: int, smelt: int) -> int:
        """The set of corners where the cops must think the robber can be, if none smells it."""
        seen_in, seen_at = sign
        return self.streets.robber_reach(seen_at, min(turn - seen_in, MAX_DISTANCE)) & ~smelt

    def search(self, now: Walk, turn: int, loot: int, barred: Collection[int]) -> dict[int, Walk]:
        """The best walk found for each first step. A first step to a `barred` corner is fatal."""
        settings = self.settings
        expected_share = self.patience * min(1, (self.turns - turn) / LATE_TURNS)
        now.stake = 1 + loot + expected_share * sum(now.balances)
        now.beats = now.beats or [Beat(self.streets, cop) for cop in now.cops]
        # A guarded bank must lose its lure, or the robber would hang about outside it.
        clear, thin, _ = self.streets.cover(now.cops)
        dangers = [self.danger(bank, clear, thin) for bank in self.streets.banks]
        penalties = tuple(settings.guard * now.stake * danger for danger in dangers)
        # In a small city the cops are always near, and a long guess at their moves is worth little.
        depth = min(settings.depth, _LEAST_DEPTH + self.streets.size // _CORNERS_PER_DEPTH)
        beam = [now]
        coin = 1 - expected_share
        for later in range(turn, min(self.turns, turn + depth)):
            walks: list[Walk] = []
            for walk in beam:
                walks += self.steps(walk, later, coin, penalties, barred)
            walks.sort(key=attrgetter("worth"), reverse=True)
            # Keep the beam varied: the best walks to a few corners, and one for each first step.
            by_first_step: dict[int, Walk] = {}
            by_end: dict[tuple[int, bool], Walk] = {}
            for walk in walks:
                if len(by_end) < settings.width:
                    has_robbed = walk.stake > now.stake
                    by_end.setdefault((walk.path[-1], has_robbed), walk)
                by_first_step.setdefault(walk.path[1], walk)
            kept = {walk.path: walk for walk in (*by_end.values(), *by_first_step.values())}
            beam = list(kept.values())
            coin *= settings.haste
            barred = ()
        return by_first_step

    def steps(
        self,
        walk: Walk,
        turn: int,
        coin: float,
        penalties: tuple[float, ...],
        barred: Collection[int],
    ) -> Iterator[Walk]:
        """Each way to make a walk one turn longer.

        `coin` is what each coin robbed in this turn adds to the stake. `penalties` has, by bank,
        what the cops near it take off its appeal.
        """
        streets = self.streets
        cops = walk.cops
        if moves := len(walk.path) - 1:
            chased = fresh_corner(walk.sign, turn)
            beats = zip(walk.beats, cops, strict=True)
            cops = [beat.next_post(cop, moves, chased) for beat, cop in beats]
        clear, thin, smelt = streets.cover(cops)
        suspects = self.suspects(walk.sign, turn + 1, smelt).bit_count()
        exposure = _LEAST_EXPOSURE + (1 - _LEAST_EXPOSURE) / (1 + self.settings.hidden * suspects)
        time_left = min(1, (self.turns - 1 - turn) / FINAL_TURNS)
        appeals_before = bank_appeals(walk.balances, penalties)
        for corner in streets.robber_moves[walk.path[-1]]:
            balances = walk.balances
            refills = walk.refills
            stake = walk.stake
            bit = 1 << corner
            bank = streets.banks.get(corner)
            noticed = bank is not None or smelt & bit
            if bank is not None:
                stake += coin * balances[bank]
                balances = (*balances[:bank], 0, *balances[bank + 1 :])
                refills += ((turn + REFILL_TURNS, bank),)
            if refills:
                refill_turn, refill_bank = refills[0]
                if refill_turn == turn:
                    balances = after_refill(balances, refill_bank)
                    refills = refills[1:]
            if corner in barred:
                risk = 1.0
            elif not clear & bit:  # a cop can step here next
                risk = _RISK_BESIDE_A_COP
            else:
                risk = self.danger(corner, clear, thin) * time_left * (1 if noticed else exposure)
            free = walk.free * (1 - risk)
            unchanged = balances is walk.balances
            appeals = appeals_before if unchanged else bank_appeals(balances, penalties)
            lure = UNROBBED_WEIGHT * coin * time_left * max(map(mul, appeals, self.lures[corner]))
            sign = (turn + 1, corner) if noticed else walk.sign
            worth = free * (stake + lure)
            path = (*walk.path, corner)
            yield Walk(path, cops, sign, balances, refills, stake, free, worth, walk.beats)


def fresh_corner(sign: Sighting, turn: int) -> int | None:
    """The corner of a sighting, or None once it is too old to chase."""
    seen_in, seen_at = sign
    return seen_at if turn - seen_in < CHASE_TURNS else None


@lru_cache(64)
def bank_appeals(balances: tuple[int, ...], penalties: tuple[float, ...]) -> list[float]:
    """Each bank's money, less a penalty for the cops near it."""
    return [
        max(money / _MOST_DISCOUNT, money - penalty)
        for money, penalty in zip(balances, penalties, strict=True)
    ]
