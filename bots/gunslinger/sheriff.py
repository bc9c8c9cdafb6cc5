"""The `sheriff` bot, which plays much as groups 4 and 8 did in 2013."""

from collections.abc import Iterator

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule


class Sheriff(CarefulBot):
    """Punishes anyone who fires at the living, unless a neutral fired at its enemy."""

    def rules(self) -> Iterator[Rule]:
        yield self.ever_shot(self.me), "has shot at me"
        yield self.ever_shot(self.friends), "has shot at my friend"
        yield self.enemies & self.ever_shot(self.living), "is an enemy who broke the peace"
        yield self.just_shot(self.living - self.enemies), "broke the peace"
        yield self.enemies & self.targets_of(self.friends), "is an enemy that a friend is after"
