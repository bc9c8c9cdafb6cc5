"""Gunslinger for a learner. Action 0 holds, and action 1 + s shoots seat s."""

from collections.abc import Sequence

from playhall.engine.games.gunslinger.rules import HOLD, QUIET_ROUNDS, shoot
from playhall.engine.games.gunslinger.views import Briefing, GunslingerView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class GunslingerEncoding(Encoding[Briefing, GunslingerView]):
    def actions(self) -> Sequence[str]:
        return [HOLD, *map(shoot, range(self.briefing.players))]

    def observe(self, view: GunslingerView) -> Parts:
        told, n = self.briefing, self.briefing.players
        shots = view.news[-1].shots if view.news else ()
        return {
            "seat": flags(n, [told.seat]),
            "friends": flags(n, told.friends),
            "enemies": flags(n, told.enemies),
            "alive": view.alive,
            "shots": flags(n * n, (shooter * n + target for shooter, target in shots)),
            "quiet": view.quiet / QUIET_ROUNDS,
        }


ENCODING = GunslingerEncoding
