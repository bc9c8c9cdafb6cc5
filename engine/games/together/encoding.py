"""Let's Get Together for a learner: the nine squares in sight, and the nine moves."""

from collections.abc import Sequence

from playhall.engine.games.together.torus import MOVES
from playhall.engine.games.together.views import Briefing, TogetherView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class TogetherEncoding(Encoding[Briefing, TogetherView]):
    def actions(self) -> Sequence[str]:
        return MOVES

    def observe(self, view: TogetherView) -> Parts:
        told, n = self.briefing, self.briefing.players
        return {
            "seat": flags(n, [told.seat]),
            "held": flags(n, view.held),
            "players": [flags(n, seats) for seats in view.players],
            "trails": [flags(n, pieces) for pieces in view.trails],
            "last_move": [move == view.last_move for move in MOVES],
            "round": (view.round - 1) / told.max_rounds,
        }


ENCODING = TogetherEncoding
