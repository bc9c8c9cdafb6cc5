"""Where the robber's clues are likely to lie, and which cops are likely to have taken them."""

import math
from collections import defaultdict
from collections.abc import Sequence

from playhall.bots.cops.belief import Belief, Odds
from playhall.engine.games.cops.chase import EVIDENCE_EVERY, EVIDENCE_LASTS


class Clues:
    """Worked out from a belief, since a silent cop never says what it has found."""

    def __init__(self) -> None:
        self.lying: Odds = {}
        """By corner, the chance that a clue lies there, or will after the robber's next move."""
        self.takers: dict[int, dict[int, float]] = {}
        """By a clue's label and then by body, the chance that this cop took it."""

    def update(self, belief: Belief) -> None:
        """Follow the robber's trail backwards, since where it is now says much of where it was."""
        trail = belief.odds()
        now = len(belief.turns)
        first_there: dict[str, list[int]] = {}
        self.lying = defaultdict(float)
        for moves in range(now, max(0, now - EVIDENCE_LASTS // 2), -1):
            label = 2 * moves
            if label % EVIDENCE_EVERY == 0:
                takers = self.takers[label] = defaultdict[int, float](float)
                for corner, chance in trail.items():
                    for body in first_there.get(corner, ()):
                        takers[body] += chance
                    if corner not in first_there:
                        self.lying[corner] += chance
            cops = dict(enumerate(belief.turns[moves - 1].cops, start=1))
            for corner in {cop.corner for cop in cops.values()}:
                first_there[corner] = [body for body, cop in cops.items() if cop.corner == corner]
            trail = _one_move_earlier(belief, trail, belief.history[moves - 1])

    def taken_by(self, body: int) -> float:
        """How many clues a cop is expected to have."""
        return math.fsum([takers.get(body, 0) for takers in self.takers.values()])


def is_last_chance(world: int) -> bool:
    """Whether a clue is about to expire. An update in each such world keeps `takers` whole."""
    return (world + 3) % EVIDENCE_EVERY == 0


def _one_move_earlier(belief: Belief, trail: Odds, habits: Sequence[Odds]) -> Odds:
    """Share each corner's chance among those that lead to it, by the odds that they had then."""
    raiding, lurking = habits
    then = {corner: chance + raiding.get(corner, 0) for corner, chance in lurking.items()}
    earlier: Odds = defaultdict(float)
    for corner, chance in trail.items():
        sources = [source for source in belief.steps[corner] if source in then]
        total = math.fsum([then[source] for source in sources])
        for source in sources:
            earlier[source] += chance * then[source] / total
    return earlier
