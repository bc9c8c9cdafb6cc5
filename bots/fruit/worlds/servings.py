"""What one seat knows of each round: the bowls that reached it, and where every bowl stopped."""

from collections.abc import Sequence
from typing import Literal

from playhall.engine.games.fruit import TAKE, Briefing, Counts, FruitView
from playhall.engine.games.fruit.deal import ROUNDS
from playhall.engine.games.fruit.trials import bowl_worth
from playhall.engine.support.errors import BadInput

Stop = Literal["ahead", "here", "behind"]
"""Where in the serving order a bowl was taken, as the seat sees it."""


class Serving:
    """One round, so far."""

    def __init__(self) -> None:
        self.bowls: dict[int, Counts] = {}
        """The bowls that the seat has seen, by number."""
        self.stops: list[Stop] = []
        """For each bowl that has been taken."""
        self.has_offer = False
        """Whether the next bowl has reached the seat, and waits for its move."""

    def add(self, number: int, bowl: Counts, stop: Stop | None) -> None:
        """Add a bowl that reached the seat. It has no stop while it is on offer."""
        self.skip_to(number)
        self.bowls[number] = bowl
        self.has_offer = stop is None
        if stop:
            self.stops.append(stop)

    def skip_to(self, number: int) -> None:
        self.stops += ["ahead"] * (number - len(self.stops))

    def invent_passes(self, passes: int) -> None:
        """Let unseen bowls have gone by, until `passes` have: a made-up turn has no past."""
        skipped = [number for number in range(len(self.stops)) if number not in self.bowls]
        missing = passes - self.stops.count("behind")
        if not 0 <= missing <= len(skipped):
            raise _impossible()
        for index in range(missing):
            self.stops[skipped[index * len(skipped) // missing]] = "behind"


def read_servings(briefing: Briefing, views: Sequence[FruitView]) -> list[Serving]:
    """Both rounds, up to the last of these views."""
    servings = [Serving() for _ in range(ROUNDS)]
    now = views[-1]
    if views[0].round == 1:
        _invent_first_take(briefing, views[0], servings[0])
    for view, later in zip(views, [*views[1:], None], strict=True):
        for sighting in view.news:
            servings[sighting.round].add(sighting.number, sighting.bowl, "behind")
        if view.bowl is not None and view.number is not None:
            stop: Stop = "here" if later and later.last_move == TAKE else "behind"
            servings[view.round].add(view.number, view.bowl, stop if later else None)
    for round_, serving in enumerate(servings[: now.round + 1]):
        to_come = now.passes_left if serving.has_offer else 0
        if not serving.has_offer:
            serving.skip_to(briefing.players)
        due = briefing.bowls_due(round_)
        serving.invent_passes(due - 1 - to_come)
        if serving.stops.count("ahead") > briefing.players - due:
            raise _impossible()
    return servings


def _invent_first_take(briefing: Briefing, view: FruitView, serving: Serving) -> None:
    """A made-up turn in round 1 has a score, and so a bowl that the seat took in round 0."""
    went_by = [sighting.number for sighting in view.news if sighting.round == 0]
    number = min(went_by, default=briefing.players) - 1
    serving.add(number, bowl_worth(briefing, view.score), "here")


def _impossible() -> BadInput:
    return BadInput(
        "No game leads to this turn: its number and passes_left do not fit the seat. "
        "Give only one of them."
    )
