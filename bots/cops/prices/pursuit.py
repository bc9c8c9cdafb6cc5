"""Follows a chase a few moves on, to find the net that a robber's step leads into.

Room alone misses a net that is still open. Here the cops know where the robber is, and the robber
takes its best line against each of two ways of hunting. Corners and posts are as in getaway.py.
"""

from collections.abc import Callable
from statistics import fmean

from playhall.bots.cops.prices.outlook import Outlook

DEPTH = 3
OPEN_ROOM = 60
"""With more room than this, no net closes within that many moves."""

Posts = tuple[int, ...]


class Pursuit:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.streets = outlook.streets

    def chance(self, corner: int, cops: Posts, move: int) -> float:
        """That a robber who has just stepped to this corner is not caught soon."""
        return fmean(
            self._slip(corner, cops, move, DEPTH, hunt) for hunt in (self._run, self._ring)
        )

    def _slip(
        self, corner: int, cops: Posts, move: int, depth: int, hunt: Callable[[int, Posts], Posts]
    ) -> float:
        outlook, streets = self.outlook, self.streets
        room = outlook.room(corner, streets.cover(cops)[0])
        if not depth or not 0 < room <= OPEN_ROOM or move >= outlook.max_moves:
            return 1 - outlook.risk(room, move)
        cops = hunt(corner, cops)
        taken = {post % streets.size for post in cops}
        steps = [step for step in streets.robber_moves[corner] if step not in taken]
        return max(self._slip(step, cops, move + 1, depth - 1, hunt) for step in steps)

    def _run(self, corner: int, cops: Posts) -> Posts:
        """Each cop runs straight at the robber."""
        return tuple([self.streets.toward(post, corner) for post in cops])

    def _ring(self, corner: int, cops: Posts) -> Posts:
        """Each cop in turn takes the step that leaves the robber least room."""
        streets, posts = self.streets, list(cops)
        for number, post in enumerate(cops):
            clear = streets.cover(posts[:number] + posts[number + 1 :])[0]
            straight = streets.toward(post, corner)
            _, _, posts[number] = min(
                (self.outlook.best_room(corner, clear & ~streets.cop_cone(to)), to != straight, to)
                for to in streets.cop_moves[post]
            )
        return tuple(posts)
