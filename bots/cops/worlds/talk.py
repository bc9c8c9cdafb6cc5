"""The steps in which the seats register and confer: as one seat heard them, or as it guesses."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from random import Random

from playhall.bots.cops.claims import honest_claims
from playhall.bots.cops.followers import is_follower
from playhall.bots.cops.worlds.record import Record
from playhall.engine.games.cops import ROBBER, ROBBER_SEAT, Order
from playhall.engine.games.cops.moves import Ballot, Inform, Move, Plan, Register
from playhall.engine.games.cops.referee import elect, unique_names
from playhall.engine.games.cops.twist import TwistedChase

Moves = Mapping[int, Move]
"""One step: each mover's move, by seat in order."""

FOLLOWER_WEIGHT = 0.05
"""How often a cop with a follower's name is guessed to win a vote, beside one with any other."""
_NO_PLAN = Plan(())


def registrations(record: Record) -> Moves:
    """The others ask for the names that they have, unless this seat's name shows a clash."""
    view, own = next(iter(record.views.values())), record.registration
    assert isinstance(own, Register)
    choices = [
        [own.name] if seat == record.seat else [name, own.name]
        for seat, name in enumerate(view.names)
    ]
    fitting = (wanted for wanted in product(*choices) if unique_names(wanted) == view.names)
    kinds = [ROBBER, *[cop.kind for cop in view.cops.values()]]
    return dict(enumerate(map(Register, next(fitting, view.names), kinds)))


def talk_heard(record: Record, world: int) -> list[Moves]:
    """As much of a world's talk as the seat has heard. It never sees the others' ballots."""
    talk = record.views[world].talk
    steps: list[Moves] = []
    if talk.informs:
        steps.append(dict(zip(talk.voters, map(Inform, talk.informs), strict=True)))
    if talk.plans:
        steps.append(dict(zip(talk.voters, map(Plan, talk.plans), strict=True)))
    if world in record.winners:
        own = record.moves[world][len(steps)]
        assert isinstance(own, Ballot)
        steps.append(_ballots(talk.voters, record.seat, own, record.winners[world]))
    return steps


@cache
def _ballots(voters: tuple[int, ...], seat: int, own: Ballot, winner: int | None) -> Moves:
    """Ballots that give this result, whatever one seat's own is."""
    if winner is not None:
        ballots = {**_all_for(voters, winner), seat: own}
        if elect(voters, [ballots[voter].seats for voter in voters]) == winner:
            return ballots
    # Each ballot starts one name further on, so that every round is tied.
    shifts = {voter: (n - voters.index(seat)) % len(voters) for n, voter in enumerate(voters)}
    return {voter: Ballot(own.seats[n:] + own.seats[:n]) for voter, n in shifts.items()}


@cache
def _all_for(voters: tuple[int, ...], winner: int) -> Mapping[int, Ballot]:
    return dict.fromkeys(voters, Ballot(tuple(sorted(voters, key=lambda seat: seat != winner))))


@cache
def scoundrels_talk(voters: tuple[int, ...]) -> Sequence[Moves]:
    """What a clean cop guesses: that the scoundrels say nothing, and vote for the robber."""
    silence = dict.fromkeys(voters, Inform(())), dict.fromkeys(voters, _NO_PLAN)
    return (*silence, _all_for(voters, ROBBER_SEAT))


class CopsTalk:
    """What the robber guesses: that the clean cops inform honestly, and all follow one's plan."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._informs: dict[int, Moves] = {}
        self._plans: dict[int, Plan] = {}
        self._chase = TwistedChase(record.city, record.briefing.cop_count)
        """Follows the robber's moves, to find what each cop smelt and collected."""

    def draw(self, world: int, rng: Random) -> Sequence[Moves]:
        """The talk of an odd world that has ended. The first call for each must come in order."""
        if world not in self._informs:
            self._informs[world] = self._honest_informs(world)
            after = self.record.views[world + 1]
            orders = [
                Order(after.names[body], cop.corner, cop.kind, world + 1)
                for body, cop in after.cops.items()
            ]
            self._plans[world] = Plan(tuple(orders))
        informs = self._informs[world]
        voters = tuple(informs)
        (leader,) = rng.choices(voters, _weights(voters, self.record.present.names))
        plans = dict.fromkeys(voters, _NO_PLAN) | {leader: self._plans[world]}
        return informs, plans, _all_for(voters, leader)

    def _honest_informs(self, world: int) -> Moves:
        chase, before = self._chase, self.record.views[world - 1]
        action = self.record.action(world - 1)
        chase.world, chase.names = world, before.names
        chase.pieces = [piece for piece in before.pieces if piece]
        chase.controllers, chase.dirty = before.intrigue.controllers, before.intrigue.dirty
        chase.on_offer = set(action.picked)
        chase.move_robber(action)
        informs = {}
        for seat in chase.voters():
            chase.update_view(seat, "inform", new_world=True)
            claims = honest_claims(chase.briefing(seat), chase.view(seat))
            informs[seat] = Inform(tuple(claims) if chase.is_clean(seat) else ())
        return informs


def _weights(voters: Sequence[int], names: Sequence[str]) -> list[float]:
    return [FOLLOWER_WEIGHT if is_follower(names[seat]) else 1 for seat in voters]
