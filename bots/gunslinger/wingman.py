"""The `wingman` bot, which plays much as group 9 did in 2013."""

from collections.abc import Iterator

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule


class Wingman(CarefulBot):
    """Fires where a friend or a victim is about to, and ignores a neutral's shot at itself."""

    def rules(self) -> Iterator[Rule]:
        yield self.enemies & self.just_shot(self.friends), "is an enemy who has shot at my friend"
        yield self.enemies & self.just_shot(self.living), "is an enemy who will be shot back at"
        yield self.just_shot(self.friends), "has just shot at my friend"
        yield self.enemies & self.targets_of(self.friends), "is an enemy that a friend is after"
