"""The `dumb1` bot, which shoots at random."""

from playhall.engine import Bot
from playhall.engine.games.gunslinger import HOLD, Briefing, GunslingerView, shoot


class Dumb1(Bot[Briefing, GunslingerView]):
    """Shoots a random seat that is not a friend, every round."""

    def start(self) -> None:
        spared = {self.briefing.seat, *self.briefing.friends}
        self.targets = [seat for seat in range(self.briefing.players) if seat not in spared]
        self.alive = (True,) * self.briefing.players

    def see(self, view: GunslingerView) -> None:
        if view.alive != self.alive:
            self.alive = view.alive
            self.targets = [seat for seat in self.targets if view.alive[seat]]

    def act(self, view: GunslingerView) -> str:
        if not self.targets:
            self.note("Only friends are left, so I hold.")
            return HOLD
        target = self.rng.choice(self.targets)
        if self.noting:
            self.note(
                f"Everyone but my friends weighs the same. I drew seat {target}.",
                heat=dict.fromkeys(self.targets, 1),
            )
        return shoot(target)
