"""The real games and the claims by which Fruit Salad's sampler is calibrated."""

from random import Random

from playhall.engine import play
from playhall.engine.games.fruit import value_of
from playhall.engine.games.fruit.platter import KINDS, NAMED

BOTS = ["dumb", "fixed", "g1-v0", "g1-v1", "champion"]
TABLES = ((12, 12), (12, 12), (6, 12), (5, 3), (8, 50))
"""(players, bowl)"""


def fresh_games(count, platters=tuple(NAMED)):
    """Each table is filled from two of the shipped bots."""
    rng = Random(0)
    for seed in range(count):
        players, bowl = rng.choice(TABLES)
        bots = rng.choices(rng.sample(BOTS, 2), k=players)
        yield play("fruit", bots, seed=seed, bowl=bowl, platter=rng.choice(platters))


def turns_of(matches):
    rng = Random(0)
    for match in matches:
        step = rng.randrange(len(match.steps))
        (seat,) = match.steps[step].moves
        yield match, step, seat


def bowls_and_takers(match, step, seat):
    deal, now = match.deal, match.overview(step)
    players = len(deal.preferences)
    others = [other for other in range(players) if other != seat]
    served = now.takers[now.round * players :]
    offered, *later = (
        value_of(bowl, deal.preferences[seat]) for bowl in deal.bowls[now.round][now.number :]
    )
    taken = zip(now.takers, [bowl for bowls in deal.bowls for bowl in bowls], strict=False)
    return {
        "a fruit is over a twelfth of the platter": [
            pieces * KINDS > sum(deal.platter) for pieces in deal.platter
        ],
        "a later bowl beats this one": [value > offered for value in later],
        "another seat has a bowl": [other in served for other in others],
        "its taker liked a bowl": [
            is_liked(bowl, deal, taker) for taker, bowl in taken if taker != seat
        ],
    }


def is_liked(bowl, deal, seat):
    """Whether it is worth more to the seat than the platter's average bowl."""
    likes = deal.preferences[seat]
    return value_of(bowl, likes) * len(deal.preferences) > value_of(deal.platter, likes)
