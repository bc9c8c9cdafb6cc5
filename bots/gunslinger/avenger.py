"""The `avenger` bot, which plays much as groups 6 and 7 did in 2013."""

from collections.abc import Iterator

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule


class Avenger(CarefulBot):
    """Answers a shot at a friend or at itself, whoever fired it, and seldom starts on an enemy."""

    def rules(self) -> Iterator[Rule]:
        yield self.just_shot(self.friends), "has just shot at my friend"
        yield self.just_shot(self.me), "has just shot at me"
        yield self.ever_shot(self.friends), "once shot at my friend"
        if self.has_majority():
            yield self.enemies & self.targets_of(self.friends), "is an enemy that a friend is after"
