"""The `hothead` bot, which plays much as group 1 did in 2013."""

from collections.abc import Iterator

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule


class Hothead(CarefulBot):
    """Never starts a fight, but once in one it fires until its target falls."""

    def rules(self) -> Iterator[Rule]:
        avenged = self.just_shot(set(self.briefing.friends))  # a dead friend too
        yield self.enemies & avenged, "is an enemy who has just shot at my friend"
        yield self.targets_of(self.me), "is still standing after my last shot"
        if self.just_shot(self.me):
            yield self.enemies & self.just_shot(self.me), "is an enemy who has just shot at me"
            yield self.enemies, "is an enemy, and I am under fire"
        yield avenged, "has just shot at my friend"
        yield self.just_shot(self.me), "has just shot at me"
        if self.has_majority():
            yield self.enemies, "is an enemy, and my side has the numbers"
