"""The champion robber: what it remembers, whom it bribes and what it says.

walk_search.py chooses its steps, with what beats.py and lures.py learn of the cops. A *deal* is
what the robber does besides stepping: a push, some cops picked, or nothing. It is written as an
Action with no stride.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated

from msgspec import structs

from playhall.bots.cops.beats import Beat
from playhall.bots.cops.brain import Robber
from playhall.bots.cops.getaway import Streets
from playhall.bots.cops.lures import WAITING_TURNS, Lures
from playhall.bots.cops.orders import bribed_cops, orders_toward
from playhall.bots.cops.prices.robber import RobberPrices
from playhall.bots.cops.walk_search import (
    REFILL_TURNS,
    Refills,
    SearchSettings,
    Sighting,
    Walk,
    WalkSearch,
    fresh_corner,
)
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.cops import ROBBER_SEAT, Action, CopsView, Order, Piece, Push, Stride
from playhall.engine.games.cops.chase import EVIDENCE_EVERY, EVIDENCE_LASTS
from playhall.engine.games.cops.legality import may_bribe
from playhall.engine.games.cops.twist import DIRTY_SHARE
from playhall.engine.games.cops.views import BRIBE, reachable
from playhall.engine.support.text import listed

PUSHES_TRIED = 2
"""How many of the likeliest pushes get a full search."""
NO_DEAL = Action()

_CLUES_ON_MAP = EVIDENCE_LASTS // EVIDENCE_EVERY
_CORNERED_CHANCE = 0.5
"""With less chance than this of staying free, a note says that the robber is cornered."""


class ChampionRobber(Robber):
    """Tracks what the cops can know of it, and searches for loot that leaves it room to run."""

    called = "Houdini"

    def __init__(
        self,
        depth: Annotated[int, option("Moves that it looks ahead", 1, 12)] = 6,
        width: Annotated[int, option("Walks that it keeps at each move", 1, 20)] = 4,
        tight: Annotated[float, option("The room at which it feels cornered", 0.1, 100)] = 4,
        lone: Annotated[float, option("Room that only one cop reaches counts for", 0, 1)] = 0.3,
        hidden: Annotated[float, option("Safety from each corner the cops suspect", 0, 10)] = 0.3,
        patience: Annotated[float, option("The share of the banks it counts on", 0, 0.9)] = 0.4,
        haste: Annotated[float, option("What a coin is worth one move later", 0.1, 1)] = 0.85,
        guard: Annotated[float, option("How much a guarded bank puts it off", 0, 100)] = 5,
        bribe: Annotated[bool, option("In the twist, bribes when that pays")] = True,
        adapt: Annotated[bool, option("Learns the cops' beats, and goes round guards")] = True,
    ) -> None:
        self.search_settings = SearchSettings(
            depth, width, tight, lone, hidden, patience, haste, guard
        )
        self.bribe = bribe
        self.adapt = adapt

    def start(self) -> None:
        self.city = self.briefing.city
        self.streets = Streets(self.city)
        self.lures = Lures(self.streets, self.search_settings.haste, self.rng)
        self.beats: dict[int, Beat] = {}
        """By body, what it has learnt of each cop."""
        self.loot = 0
        self.turn = -1
        """How many turns the robber had had before the last one that it saw."""
        self.sign: Sighting = (0, self.streets.number[self.city.start])
        self.clues: list[Sighting] = []
        """The clues that the robber has left, and that have not expired."""
        self.refills: Refills = ()
        self.cops: list[int] = []
        """The posts of the cops who are not bribed."""
        self.on_offer: tuple[int, ...] | None = None
        """Who was on offer at the last bribe, or None before the first."""
        self.pushing = True
        """False once a cop is known to have offered itself, which ends all pushing."""

    def see(self, view: CopsView) -> None:
        if view.phase != "move":
            return
        if view.intrigue.offers is not None:
            self.on_offer = view.intrigue.offers
            self.pushing = view.intrigue.must_push
        if view.world // 2 == self.turn:  # it is asked again after a bribe
            return
        streets = self.streets
        self.turn = view.world // 2
        self.searched: dict[Action, dict[int, Walk]] = {}
        """By deal, the results of this turn's searches."""
        self._searcher: WalkSearch | None = None
        self.here = streets.number[view.bodies(ROBBER_SEAT)[ROBBER_SEAT].corner]
        self._update_sighting()
        if view.world % EVIDENCE_EVERY == 0:
            self.clues = [*self.clues, (self.turn, self.here)][-_CLUES_ON_MAP:]
        if self.here in streets.banks:
            self.refills += ((self.turn - 1 + REFILL_TURNS, streets.banks[self.here]),)
        self.refills = tuple((turn, bank) for turn, bank in self.refills if turn >= self.turn)
        self.cops = [streets.post(cop) for cop in self.hunters(view, NO_DEAL).values()]
        if self.adapt:
            self._watch_cops(view)

    @property
    def searcher(self) -> WalkSearch:
        """This turn's search. It is made only if needed, so that catching up on a game is quick."""
        if not self._searcher:
            self._searcher = WalkSearch(
                self.streets,
                self.search_settings,
                self.lures.by_corner(),
                self.briefing.max_moves,
                self.lures.idle_turns,
            )
        return self._searcher

    def _watch_cops(self, view: CopsView) -> None:
        seen_in, _ = self.sign
        # Few cops run to where the robber started, so that says nothing of their zeal.
        chased = fresh_corner(self.sign, self.turn) if seen_in else None
        for body, cop in view.cops.items():
            post = self.streets.post(cop)
            if body in self.beats:
                self.beats[body].watch(post, chased)
            else:
                self.beats[body] = Beat(self.streets, post)
        self.lures.watch(self.here, self.cops, took_money=view.loot > self.loot)
        self.loot = view.loot

    def _update_sighting(self) -> None:
        """Work out what the cops learnt of the robber from their posts before their last move."""
        streets = self.streets
        was_smelt = any(streets.nose(cop) & (1 << self.here) for cop in self.cops)
        if self.here in streets.banks or was_smelt:
            self.sign = (self.turn, self.here)
        cop_corners = [cop % streets.size for cop in self.cops]
        found = [(turn, corner) for turn, corner in self.clues if corner in cop_corners]
        self.sign = max([self.sign, *found])

    def hunters(self, view: CopsView, deal: Action) -> dict[int, Piece]:
        """The cops who are not bribed once a deal is done, by body."""
        friends = (*view.intrigue.dirty, *deal.picked)
        cops = view.cops
        if deal.push:
            cops[deal.push.body] = Piece(deal.push.corner, cops[deal.push.body].kind)
        controllers = view.intrigue.controllers
        return {body: cop for body, cop in cops.items() if controllers[body] not in friends}

    def walks(self, view: CopsView, deal: Action) -> dict[int, Walk]:
        """The best walk that starts with each possible step, once a deal is done."""
        if deal not in self.searched:
            streets = self.streets
            hunters = self.hunters(view, deal)
            # A bribed cop still arrests, so keep off its corner and the one that it is sent to.
            taken = [cop.corner for cop in (view.cops | hunters).values()]
            taken += [order.corner for order in view.talk.orders if order.corner in streets.number]
            barred = [streets.number[corner] for corner in taken]
            cops = [streets.post(cop) for cop in hunters.values()]
            beats = [self.beats[body] for body in hunters if body in self.beats]
            now = Walk((self.here,), cops, self.sign, view.balances, self.refills, beats=beats)
            loot = view.loot - BRIBE if deal.push else view.loot
            walks = self.searcher.search(now, self.turn, loot, barred)
            share_kept = 1 - (len(view.intrigue.dirty) + len(deal.picked)) / DIRTY_SHARE
            for walk in walks.values():
                walk.worth *= share_kept
            self.searched[deal] = walks
        return self.searched[deal]

    def best(self, view: CopsView, deal: Action) -> Walk:
        """The best walk once a deal is done."""
        return max(self.walks(view, deal).values(), key=lambda walk: walk.worth)

    def deals(self, view: CopsView) -> list[Action]:
        """The deals that a bribe may allow. Before its first bribe, the robber hopes for any."""
        hunters = self.hunters(view, NO_DEAL)
        brains = sorted({view.intrigue.controllers[body] for body in hunters})
        for_sale = [brain for brain in brains if self.on_offer is None or brain in self.on_offer]
        deals = [Action(picked=(brain,)) for brain in for_sale]
        if len(for_sale) > 1:
            deals.append(Action(picked=tuple(for_sale)))
        if self.pushing:
            pushes = [
                Push(body, corner)
                for body, cop in view.cops.items()
                for corner in reachable(self.city, cop)[1:]
            ]
            pushes.sort(key=lambda push: self.crowding(view, push))
            deals += [Action(push=push) for push in pushes[:PUSHES_TRIED]]
        return deals

    def crowding(self, view: CopsView, push: Push) -> float:
        """A quick guess at the danger that a push leaves, to choose the few worth a search."""
        cops = self.hunters(view, Action(push=push)).values()
        clear, thin, _ = self.streets.cover([self.streets.post(cop) for cop in cops])
        steps = [step for step in self.streets.robber_moves[self.here] if clear & (1 << step)]
        return min((self.searcher.danger(step, clear, thin) for step in steps), default=1)

    def best_deal(self, view: CopsView) -> Action:
        deals = self.deals(view)
        if not view.intrigue.must_push:
            deals = [NO_DEAL, *deals]
        return max(deals, key=lambda deal: self.best(view, deal).worth)

    def should_bribe(self, view: CopsView) -> bool:
        """Whether the risk of arrest costs more than a bribe, and some deal would help."""
        if not (self.bribe and may_bribe(self.briefing, view)):
            return False
        walk = self.best(view, NO_DEAL)
        expected_loss = (1 - walk.free) * walk.stake
        return expected_loss > BRIBE and self.best_deal(view) != NO_DEAL

    def move(self, view: CopsView) -> Action | str:
        if self.should_bribe(view):
            self.note("The cops are closing in, so a bribe is worth its price.")
            return "bribe"
        deal = NO_DEAL if view.intrigue.offers is None else self.best_deal(view)
        walk = self.best(view, deal)
        if self.noting:
            self.explain(view, deal, walk)
        return structs.replace(deal, strides=(Stride(self.streets.names[walk.path[1]]),))

    def orders(self, view: CopsView) -> Iterable[Order]:
        """Send the bribed cops far away."""
        if not view.intrigue.dirty:
            return ()
        steps = self.city.foot.steps_from(view.bodies(ROBBER_SEAT)[ROBBER_SEAT].corner)
        farthest = max(self.city.corner, key=lambda corner: steps[corner])
        goals = dict.fromkeys(bribed_cops(view), (farthest, 0))
        return orders_toward(self.city, view, goals, Random(view.world))

    def appraise(self, view: CopsView, moves: Sequence[str]) -> Appraisal:
        hopes = self.deals(view) if may_bribe(self.briefing, view) else []
        hopes += [] if self.pushing else [NO_DEAL]
        return RobberPrices(self.briefing, view).appraise(moves, hopes)

    def explain(self, view: CopsView, deal: Action, walk: Walk) -> None:
        path = [self.streets.names[corner] for corner in walk.path]
        marked = [path[0]]
        seen_in, _ = self.sign
        if seen_in < self.turn:
            _, _, smelt = self.streets.cover(self.cops)
            marked += self.streets.named(self.searcher.suspects(self.sign, self.turn, smelt))
        reason = self._reason(view, deal, walk, path)
        self.note(
            f"{reason}. The marks show where the cops may think the robber is.",
            gauges={"chance to stay free": walk.free},
            heat=dict.fromkeys(marked, 1),
            path=path,
            scale=1,
            heat_scale=1,
        )

    def _reason(self, view: CopsView, deal: Action, walk: Walk, path: Sequence[str]) -> str:
        if deal.push:
            return f"Push cop {deal.push.body} aside, to open a way out"
        if deal.picked:
            cops = listed(f"cop {cop}" for cop in deal.picked)
            return f"Buy off {cops}, as arrest would cost more"
        if walk.free < _CORNERED_CHANCE:
            return "The cops have nearly every way out covered, and this is the best chance left"
        money = dict(zip(self.city.banks, view.balances, strict=True))
        banks = [self.city.corner[corner].title for corner in path[1:] if corner in money]
        if money.get(path[1]):
            return f"Take the {money[path[1]]:,} in the bank at {banks[0]}, and leave room to run"
        if banks:
            return f"Make for the bank at {banks[-1]}, by a way that leaves room to run"
        if self.lures.idle_turns > WAITING_TURNS and any(view.balances):
            return "Waiting has brought nothing, so look for a way round the guards to another bank"
        return "No bank nearby is worth the risk, so keep to streets with room to run"
