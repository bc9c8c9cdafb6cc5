"""Let's Get Together as numbers for reinforcement learning: nine squares, and nine moves."""

from collections.abc import Sequence

from playhall.engine.games.together.torus import MOVES
from playhall.engine.games.together.views import Briefing, TogetherView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class TogetherEncoding(Encoding[Briefing, TogetherView]):
    def actions(self) -> Sequence[str]:
        return MOVES

    def observe(self, view: TogetherView) -> Parts:
        briefing = self.briefing
        players = briefing.players
        return {
            "seat": flags(players, [briefing.seat]),
            "held": flags(players, view.held),
            "players": [flags(players, seats) for seats in view.players],
            "trails": [flags(players, pieces) for pieces in view.trails],
            "last_move": [move == view.last_move for move in MOVES],
            "round": (view.round - 1) / briefing.max_rounds,
        }


ENCODING = TogetherEncoding
