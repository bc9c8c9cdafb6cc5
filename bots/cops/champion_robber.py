"""The champion robber: what it remembers, whom it bribes and what it says. heist.py searches."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat
from operator import mul
from typing import Annotated

from msgspec import structs

from playhall.bots.cops.brain import Robber
from playhall.bots.cops.getaway import Streets
from playhall.bots.cops.heist import REFILL_TURNS, Heist, Nerve, Refills, Sign, Walk
from playhall.bots.cops.spokesman import Spokesman
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.cops import ROBBER_SEAT, Action, CopsView, Order, Piece, Push, Stride
from playhall.engine.games.cops.chase import EVIDENCE_EVERY, EVIDENCE_LASTS
from playhall.engine.games.cops.legality import may_bribe
from playhall.engine.games.cops.moves import read_move
from playhall.engine.games.cops.twist import DIRTY_SHARE
from playhall.engine.games.cops.views import BRIBE, reachable
from playhall.engine.support.text import listed

PUSHES_TRIED = 2
NO_DEAL = Action()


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
    ) -> None:
        self.nerve = Nerve(depth, width, tight, lone, hidden, patience, haste, guard)
        self.bribe = bribe

    def start(self) -> None:
        self.city = city = self.briefing.city
        self.streets = Streets(city)
        lures = []
        for bank in city.banks:  # a slight whim for each, so that no cop can learn its round
            whim, steps = self.rng.uniform(0.9, 1), city.foot.steps_from(bank).steps
            fading = list(accumulate(repeat(self.nerve.haste, max(steps)), mul, initial=whim))
            lures.append([fading[far] for far in steps])
        self.heist = Heist(self.streets, self.nerve, list(zip(*lures, strict=True)))
        self.turn = -1
        self.sign: Sign = (0, self.streets.number[city.start])
        self.clues: list[Sign] = []
        self.refills: Refills = ()
        self.cops: list[int] = []
        self.on_offer: tuple[int, ...] | None = None
        """Who was on offer at the last bribe, or None before the first."""
        self.pushing = True
        """False once a cop is known to have offered itself, which ends all pushing."""

    def see(self, view: CopsView) -> None:
        if view.phase != "move":
            return
        if view.intrigue.offers is not None:
            self.on_offer, self.pushing = view.intrigue.offers, view.intrigue.must_push
        if view.world // 2 == self.turn:
            return
        streets, self.turn = self.streets, view.world // 2
        self.searched: dict[Action, dict[int, Walk]] = {}
        self.here = streets.number[view.bodies(ROBBER_SEAT)[ROBBER_SEAT].corner]
        # The cops sniffed, and picked up clues, where they stood before their last move.
        if self.here in streets.banks or any(streets.nose(c) >> self.here & 1 for c in self.cops):
            self.sign = (self.turn, self.here)
        trodden = [cop % streets.size for cop in self.cops]
        self.sign = max([self.sign, *(clue for clue in self.clues if clue[1] in trodden)])
        if view.world % EVIDENCE_EVERY == 0:
            self.clues = [*self.clues, (self.turn, self.here)][-EVIDENCE_LASTS // EVIDENCE_EVERY :]
        if self.here in streets.banks:
            self.refills += ((self.turn - 1 + REFILL_TURNS, streets.banks[self.here]),)
        self.refills = tuple(refill for refill in self.refills if refill[0] >= self.turn)
        self.cops = [streets.post(cop) for cop in self.hunters(view, NO_DEAL).values()]

    def hunters(self, view: CopsView, deal: Action) -> dict[int, Piece]:
        """The cops who are not bribed, once a deal is done."""
        friends, cops = (*view.intrigue.dirty, *deal.picked), view.cops
        if deal.push:
            cops[deal.push.body] = Piece(deal.push.corner, cops[deal.push.body].kind)
        return {b: cop for b, cop in cops.items() if view.intrigue.controllers[b] not in friends}

    def walks(self, view: CopsView, deal: Action) -> dict[int, Walk]:
        """After a deal, which is a move less its stride: the best walk by each first step."""
        if deal not in self.searched:
            streets, hunters = self.streets, self.hunters(view, deal)
            # A bribed cop still arrests, so keep off its corner and the one that it is sent to.
            taken = [cop.corner for cop in (view.cops | hunters).values()]
            taken += [order.corner for order in view.talk.orders if order.corner in streets.number]
            cops = [streets.post(cop) for cop in hunters.values()]
            now = Walk((self.here,), cops, self.sign, view.balances, self.refills)
            loot = view.loot - BRIBE * bool(deal.push)
            walks = self.heist.search(now, self.turn, loot, [streets.number[c] for c in taken])
            for walk in walks.values():
                walk.worth *= 1 - len((*view.intrigue.dirty, *deal.picked)) / DIRTY_SHARE
            self.searched[deal] = walks
        return self.searched[deal]

    def best(self, view: CopsView, deal: Action) -> Walk:
        return max(self.walks(view, deal).values(), key=lambda walk: walk.worth)

    def deals(self, view: CopsView) -> list[Action]:
        """What a bribe may buy. Before the first, it hopes for a push or for any cop."""
        hunters = self.hunters(view, NO_DEAL)
        brains = sorted({view.intrigue.controllers[body] for body in hunters})
        for_sale = [brain for brain in brains if self.on_offer is None or brain in self.on_offer]
        deals = [Action(picked=(brain,)) for brain in for_sale]
        if len(for_sale) > 1:
            deals.append(Action(picked=tuple(for_sale)))
        if self.pushing:
            cops = view.cops.items()
            pushes = [Push(b, to) for b, cop in cops for to in reachable(self.city, cop)[1:]]
            pushes.sort(key=lambda push: self.crowding(view, push))
            deals += [Action(push=push) for push in pushes[:PUSHES_TRIED]]
        return deals

    def crowding(self, view: CopsView, push: Push) -> float:
        """A quick guess at the danger that a push leaves, to choose the few worth a search."""
        cops = self.hunters(view, Action(push=push)).values()
        clear, thin, _ = self.streets.cover([self.streets.post(cop) for cop in cops])
        steps = [at for at in self.streets.walks[self.here] if clear >> at & 1]
        return min((self.heist.danger(at, clear, thin) for at in steps), default=1)

    def best_deal(self, view: CopsView) -> Action:
        deals = [NO_DEAL] * (not view.intrigue.must_push) + self.deals(view)
        return max(deals, key=lambda deal: self.best(view, deal).worth)

    def should_bribe(self, view: CopsView) -> bool:
        if not (self.bribe and may_bribe(self.briefing, view)):
            return False
        walk = self.best(view, NO_DEAL)
        return (1 - walk.free) * walk.stake > BRIBE and self.best_deal(view) != NO_DEAL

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
        """Bribed cops are sent far away."""
        here = view.bodies(ROBBER_SEAT)[ROBBER_SEAT].corner
        return Spokesman(self.briefing, view, here).suggested() if view.intrigue.dirty else ()

    def appraise(self, view: CopsView, moves: Sequence[str]) -> Appraisal | None:
        if view.phase != "move":
            return None
        dealing = view.intrigue.offers is not None or self.should_bribe(view)
        most = self.best(view, self.best_deal(view) if dealing else NO_DEAL).worth
        # A bribe is worth the deal that it hopes for. A needless one may force a push.
        worth = dict.fromkeys(moves, most if dealing else most - BRIBE * self.pushing)
        for text in moves:
            if isinstance(move := read_move(text), Action):
                step = self.streets.number[move.strides[0].corner] if move.strides else self.here
                walk = self.walks(view, structs.replace(move, strides=()))[step]
                worth[text] = min(walk.worth, most)  # it trusts its short list of deals
        return Appraisal(worth, "dollars", "estimated")

    def explain(self, view: CopsView, deal: Action, walk: Walk) -> None:
        streets, path = self.streets, [self.streets.names[corner] for corner in walk.path]
        money = dict(zip(self.city.banks, view.balances, strict=True))
        banks = [self.city.corner[corner].title for corner in path[1:] if corner in money]
        if walk.free < 0.5:
            aim = "The cops have nearly every way out covered, and this is the best chance left"
        elif path[1] in money and money[path[1]]:
            aim = f"Take the {money[path[1]]:,} in the bank at {banks[0]}, and leave room to run"
        elif banks:
            aim = f"Make for the bank at {banks[-1]}, by a way that leaves room to run"
        else:
            aim = "No bank nearby is worth the risk, so keep to streets with room to run"
        if deal.push:
            aim = f"Push cop {deal.push.body} aside, to open a way out"
        elif deal.picked:
            aim = (
                f"Buy off {listed(f'cop {cop}' for cop in deal.picked)}, as arrest would cost more"
            )
        smelt = streets.cover(self.cops)[2]
        suspects = streets.named(self.heist.suspects(self.sign, self.turn, smelt))
        self.note(
            f"{aim}. The marks show where the cops may think the robber is.",
            gauges={"chance of staying free": walk.free},
            heat=dict.fromkeys([path[0], *suspects] if self.sign[0] < self.turn else path[:1], 1),
            path=path,
        )
