"""The handout's ideas for Gunslinger, as a student might write them. Each adds to the last."""

from playhall.engine import Bot


class Aiming(Bot):
    def act(self, view):
        shots = [
            (by, at)
            for volley in view.news
            for by, at in volley.shots
            if by != self.briefing.seat and view.alive[by] and view.alive[at]
        ]
        for seats in self.wishes(shots):
            if targets := [seat for seat in seats if view.alive[seat]]:
                return f"shoot {self.rng.choice(targets)}"
        return "hold"

    def wishes(self, shots):
        """Lists of seats to shoot, the most pressing first."""
        yield self.briefing.enemies


class Joining(Aiming):
    def wishes(self, shots):
        yield [at for _, at in shots if at in self.briefing.enemies]


class ShootingBack(Joining):
    def wishes(self, shots):
        yield from super().wishes(shots)
        yield [by for by, at in shots if at == self.briefing.seat]


class Guarding(ShootingBack):
    def wishes(self, shots):
        yield from super().wishes(shots)
        yield [by for by, at in shots if at in self.briefing.friends]
