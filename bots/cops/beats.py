"""What the champion robber learns of one cop: the beat that it walks, and whether it gives chase.

Corners and posts are numbers, as getaway.py explains. A *sign* is the corner of the last thing
that the cops learnt about the robber.
"""

from playhall.bots.cops.getaway import MAX_DISTANCE, Streets

NEAR = 4
"""A cop within this many moves of a sign may give chase, though it ignores those further off."""
MEMORY = 0.85
"""What a cop's earlier moves still count for, with each new one."""
_STANDING_OFF = 2
"""A cop this near to a sign may be closing a net, whichever way it steps."""


class Beat:
    """One cop's habits. Until it shows otherwise, it chases every sign, and else stands still."""

    def __init__(self, streets: Streets, post: int) -> None:
        self.streets = streets
        self.last_step = (post, post)
        """The post that it came from, and the one that it is on."""
        self.went_on: dict[tuple[int, int], int] = {}
        """For each step that it has taken, where it went next the last time."""
        self.route = self._route()
        """Its post now and after each move to come, if it does as it did before."""
        self.zeal = {True: 1.0, False: 1.0}
        """By whether a sign is near, how much better chasing explains its moves than habit does."""

    def watch(self, post: int, sign: int | None) -> None:
        """Learn from its move to a post, and the fresh sign that it had, if any."""
        _, before = self.last_step
        if sign is not None and not self._is_within(before, _STANDING_OFF, sign):
            steps = self.streets.cop_steps
            closed_in = steps(post, sign) < steps(before, sign)
            kept_to_beat = post == self.route[1]
            is_near = self._is_within(before, NEAR, sign)
            self.zeal[is_near] = MEMORY * self.zeal[is_near] + closed_in - kept_to_beat
        self.went_on[self.last_step] = post
        self.last_step = (before, post)
        self.route = self._route()

    def next_post(self, post: int, move: int, sign: int | None) -> int:
        """Where it would go from a post, in its first, second or later move from now."""
        if sign is not None and self.zeal[self._is_within(post, NEAR, sign)] > 0:
            return self.streets.toward(post, sign)
        is_on_beat = post == self.route[move - 1]
        return self.route[move] if is_on_beat else post

    def _route(self) -> list[int]:
        route = list(self.last_step)
        for _ in range(MAX_DISTANCE):
            route.append(self.went_on.get((route[-2], route[-1]), route[-1]))
        return route[1:]

    def _is_within(self, post: int, moves: int, corner: int) -> bool:
        return bool(self.streets.cop_reach(post, moves) & (1 << corner))
