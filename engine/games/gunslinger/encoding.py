"""Gunslinger as numbers for reinforcement learning. Action 0 holds, and 1 + s shoots seat s."""

from collections.abc import Sequence

from playhall.engine.games.gunslinger.rules import HOLD, QUIET_ROUNDS, shoot
from playhall.engine.games.gunslinger.views import Briefing, GunslingerView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class GunslingerEncoding(Encoding[Briefing, GunslingerView]):
    def actions(self) -> Sequence[str]:
        return [HOLD, *map(shoot, range(self.briefing.players))]

    def observe(self, view: GunslingerView) -> Parts:
        briefing = self.briefing
        players = briefing.players
        shots = view.news[-1].shots if view.news else ()
        shot_indexes = [shooter * players + target for shooter, target in shots]
        return {
            "seat": flags(players, [briefing.seat]),
            "friends": flags(players, briefing.friends),
            "enemies": flags(players, briefing.enemies),
            "alive": view.alive,
            "shots": flags(players * players, shot_indexes),
            "quiet": view.quiet / QUIET_ROUNDS,
        }


ENCODING = GunslingerEncoding
