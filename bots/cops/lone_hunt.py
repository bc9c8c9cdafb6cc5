"""How the champion cop steps when it cannot lead the others.

All cops share the reward for a capture, so it still closes the net that the others happen to make.
What sets it apart from them is the bonuses, so it also goes for the arrest and the clues itself.
"""

import math
from collections.abc import Sequence
from heapq import nlargest

from playhall.bots.cops.clues import Clues
from playhall.bots.cops.cordon import Cordon, Posts
from playhall.engine.games.cops import Piece
from playhall.engine.games.cops.views import network

# These three are in the unit of a cordon's cost.
ARREST_WORTH = 10.0
CLUE_WORTH = 5.0
STEP_COST = 0.1
"""The cost of each step between this cop and the robber."""

KEPT_PER_STEP = 0.6
"""What is left of a clue's worth, for each step that it is further off."""
KEPT_PER_GAP = 0.4
"""The same, for each clue by which the race for most clues is too wide for one more to matter."""
FARTHEST = 12
"""A clue beyond this many steps is worth nothing."""
CORNERS_WEIGHED = 12
"""How many of the likeliest corners for a clue it considers."""


class LoneHunt:
    """Prices one body's next post, with the other cops' `posts` taken as given."""

    def __init__(self, cordon: Cordon, clues: Clues, posts: Posts, body: int) -> None:
        self.cordon = cordon
        self.posts = posts
        self.body = body
        rivals = [other for other in posts if other != body]
        lead = round(clues.taken_by(body) - max(map(clues.taken_by, rivals)))
        gap = max(lead, -lead - 1)  # from one behind or level, a clue shares or wins the bonus
        worth = CLUE_WORTH * math.prod([KEPT_PER_GAP] * gap)
        likeliest = nlargest(CORNERS_WEIGHED, clues.lying, key=clues.lying.__getitem__)
        self.worth = {corner: worth * clues.lying[corner] for corner in likeliest}
        """By corner, what the chance of a clue there is worth."""
        self.rival_steps = {
            corner: min(self._steps(posts[rival], corner) for rival in rivals)
            for corner in likeliest
        }
        """By corner, the fewest steps in which another cop can be there, and take the clue."""

    def best_post(self, choices: Sequence[Piece]) -> Piece:
        return min(choices, key=self._cost)

    def _cost(self, post: Piece) -> float:
        cordon = self.cordon
        shared = cordon.cost(self.posts | {self.body: post})
        arrest = ARREST_WORTH * cordon.arrest([post]) - STEP_COST * cordon.distance(post)
        clues = math.fsum([self._clue_worth(post, corner) for corner in self.worth])
        return shared - arrest - clues

    def _clue_worth(self, post: Piece, corner: str) -> float:
        steps = self._steps(post, corner)
        if steps > min(self.rival_steps[corner], FARTHEST):
            return 0
        return self.worth[corner] * math.prod([KEPT_PER_STEP] * steps)

    def _steps(self, post: Piece, corner: str) -> int:
        return network(self.cordon.city, post.kind).steps_from(post.corner)[corner]
