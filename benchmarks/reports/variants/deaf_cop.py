"""diary-cop as it stood at the diary's first two trials, before it read the others' informs."""

from playhall.bots.cops import diary_cop
from playhall.engine.games.cops import Claim, CopsView


class DeafCop(diary_cop.DiaryCop):
    def weigh(self, view: CopsView, claims: list[Claim]) -> None:
        # The diary uses smells, and never says that their absence rules a corner out.
        super().weigh(view, [claim for claim in self.claims(view) if claim.certainty > 0])
