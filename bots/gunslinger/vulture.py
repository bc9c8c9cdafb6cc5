"""The `vulture` bot, which plays much as groups 2 and 3 did in 2013."""

from collections.abc import Iterator

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule


class Vulture(CarefulBot):
    """Adds the second shot to an enemy that is in a fight, before it looks after its own."""

    def rules(self) -> Iterator[Rule]:
        yield self.enemies & self.just_shot(self.me), "is an enemy who has just shot at me"
        yield self.enemies & self.targets_of(self.living), "is an enemy under fire"
        yield self.enemies & self.just_shot(self.living), "is an enemy who will be shot back at"
        yield self.just_shot(self.me), "has just shot at me"
        yield self.targets_of(self.friends), "is my friend's target"
        yield self.just_shot(self.friends), "has just shot at my friend"
