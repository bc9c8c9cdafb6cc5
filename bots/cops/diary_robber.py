from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from playhall.bots.cops.brain import Robber
from playhall.engine import BadInput
from playhall.engine.contract.options import option
from playhall.engine.games.cops import ROBBER_SEAT, Action, CopsView, Order, Piece, Stride
from playhall.engine.games.cops.legality import kinds_for, may_bribe, pushes
from playhall.engine.games.cops.views import network, reachable
from playhall.engine.support.text import counted, listed
from playhall.maps.city import FAR

MARGIN = 2
DIARYS_TRAP = "60-and-blackstone"
Target = Literal["nearest", "margin", "far-from-cops", "farthest", "random"]


class DiaryRobber(Robber):
    """The diary's robber: the nearest bank by a safe path, or else it flees."""

    called = "OCamlRobber"

    def __init__(
        self,
        target: Annotated[Target, option("Which bank it heads for")] = "nearest",
        sticky: Annotated[bool, option("Keeps a target until it is robbed")] = False,
        avoid: Annotated[str, option("A bank that it never robs, or none")] = DIARYS_TRAP,
        lookahead: Annotated[bool, option("Flees where most safe moves lead on")] = True,
        bribe: Annotated[bool, option("In the twist, bribes when a cop is close")] = True,
        berth: Annotated[int, option("Corners this near to a cop are unsafe", 0, 9)] = 2,
    ) -> None:
        self.target, self.sticky, self.avoid = target, sticky, avoid
        self.lookahead, self.bribe, self.berth = lookahead, bribe, berth
        self.goal: str | None = None

    def start(self) -> None:
        self.city = self.briefing.city
        if self.avoid not in (*self.city.banks, DIARYS_TRAP, "none"):
            raise BadInput(f"avoid must be none, or one of the banks: {listed(self.city.banks)}.")

    def danger(self, cops: Iterable[Piece], corner: str) -> int:
        """The fewest steps that a cop needs to get there, changing transport if that is quicker."""
        city, fewest = self.city, FAR
        for cop in cops:
            steps = network(city, cop.kind).steps_from(cop.corner)
            other = network(city, kinds_for(city, Piece(city.hq, cop.kind))[-1])
            fewest = min(fewest, steps[corner], steps[city.hq] + other.steps_from(city.hq)[corner])
        return fewest

    def unsafe(self, cops: Iterable[Piece]) -> set[str]:
        reached = frontier = set(cops)
        for _ in range(self.berth):
            frontier = {
                Piece(corner, kind)
                for cop in frontier
                for kind in kinds_for(self.city, cop)
                for corner in reachable(self.city, cop, kind)
            }
            reached = reached | frontier
        return {cop.corner for cop in reached}

    def safe_paths(self, here: str, unsafe: set[str]) -> dict[str, list[str]]:
        """A shortest path to each bank that has one, ties at random."""
        onward, came_from, frontier = self.city.foot.next, {here: here}, [here]
        while frontier:
            self.rng.shuffle(frontier)
            reached = []
            for corner in frontier:
                for further in onward[corner]:
                    if further not in came_from and further not in unsafe and further != self.avoid:
                        came_from[further] = corner
                        reached.append(further)
            frontier = reached
        paths = {
            bank: [bank] for bank in self.city.banks if bank in came_from and bank not in unsafe
        }
        for path in paths.values():
            while path[0] != here:
                path.insert(0, came_from[path[0]])
        return paths

    def choose_bank(self, paths: Mapping[str, list[str]], cops: list[Piece]) -> str | None:
        if self.sticky and self.goal in paths:
            return self.goal
        banks = self.rng.sample(list(paths), len(paths))
        if self.target == "margin":
            banks = [b for b in banks if len(paths[b]) - 1 + MARGIN <= self.danger(cops, b)]
        if self.target == "far-from-cops":
            return max(banks, key=lambda bank: self.danger(cops, bank), default=None)
        sign = {"farthest": -1, "random": 0}.get(self.target, 1)
        return min(banks, key=lambda bank: sign * len(paths[bank]), default=None)

    def flee(self, here: Piece, cops: list[Piece], unsafe: set[str]) -> str:
        def merit(corner: str) -> tuple[int, int, float]:
            ways_on = sum(further not in unsafe for further in self.city.foot.next[corner])
            return self.danger(cops, corner), ways_on * self.lookahead, self.rng.random()

        moves = [corner for corner in reachable(self.city, here) if corner != self.avoid]
        return max(moves or [here.corner], key=merit)

    def move(self, view: CopsView) -> Action | str:
        here, intrigue = view.bodies(ROBBER_SEAT)[ROBBER_SEAT], view.intrigue
        pieces, picked = view.cops, intrigue.offers or ()
        possible = pushes(self.city, view)
        push = None
        if possible:  # the nearest cop, as far off as it goes
            nearest = min(pieces, key=lambda body: self.danger([pieces[body]], here.corner))
            push = max(
                [push for push in possible if push.body == nearest],
                key=lambda push: self.danger(
                    [Piece(push.corner, pieces[nearest].kind)], here.corner
                ),
            )
            pieces[nearest] = Piece(push.corner, pieces[nearest].kind)
        friendly = {*intrigue.dirty, *picked}
        cops = [
            piece for body, piece in pieces.items() if intrigue.controllers[body] not in friendly
        ]
        unsafe = self.unsafe(cops) | {piece.corner for piece in pieces.values()}
        if self.bribe and may_bribe(self.briefing, view) and self.danger(cops, here.corner) <= 2:
            self.note("A cop is close, so I try a bribe.")
            return "bribe"
        rich = {b for b, balance in zip(self.city.banks, view.balances, strict=True) if balance}
        paths = self.safe_paths(here.corner, unsafe)
        paths = {bank: path for bank, path in paths.items() if bank in rich and bank != self.avoid}
        self.goal = self.choose_bank(paths, cops)
        if self.goal:
            path, why = paths[self.goal], f"I head for {self.city.corner[self.goal].title}"
        else:
            path = [here.corner, self.flee(here, list(pieces.values()), unsafe)]
            why = "No safe path leads to a bank, so I flee"
        if self.noting:
            heat = dict.fromkeys(sorted(unsafe), 1)
            near = f"are within {counted(self.berth, 'step')} of" if self.berth else "hold"
            self.note(f"{why}. The marked corners {near} a cop.", heat=heat, path=path)
        return Action((Stride(path[:2][-1]),), picked=picked, push=push)

    def orders(self, view: CopsView) -> Iterable[Order]:
        """In the twist, bribed cops are sent as far from the robber as they can go."""
        away = self.city.foot.steps_from(view.bodies(ROBBER_SEAT)[ROBBER_SEAT].corner)
        for body, cop in view.cops.items():
            if view.intrigue.controllers[body] in view.intrigue.dirty:
                corner = max(reachable(self.city, cop), key=away.__getitem__)
                yield Order(view.names[body], corner, cop.kind, view.world + 1)
