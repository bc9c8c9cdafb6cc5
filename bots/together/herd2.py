"""The `herd2` bot, whose gains make it join a herd and leave it by turns."""

from playhall.bots.together.herd import Herd
from playhall.engine.games.together import TogetherView


class BinaryHerd(Herd):
    """As herd, but a member that learns something new leaves the herd."""

    def gained(self, view: TogetherView) -> None:
        was_member = self.member
        super().gained(view)
        self.member = not was_member
