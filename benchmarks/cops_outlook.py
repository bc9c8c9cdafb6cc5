"""Fits the numbers by which a chase's position is judged, and checks them on other games.

It prints a `Fit` for bots/cops/prices/outlook.py. Then, for the shipped one, it prints how often
the robber really escaped from the positions that were given each chance.
"""

import argparse
import math
from collections import Counter, defaultdict

from msgspec import Struct, structs

from playhall.bots.cops.prices.outlook import SOON, Fit, Outlook
from playhall.engine.table.seating import make_table

CITIES = [("lakeside", 5), ("lakeside", 5), ("lakeside", 4), ("town", 2), ("town", 3), ("town", 4)]
BOTS = {
    "diary-robber,diary-cop,mcgruff": 6,
    "diary-robber,deputy": 1,
    "diary-robber,bayes-cop,mcgruff": 1,
    "champion-robber,diary-cop,mcgruff": 1,
    "champion-robber,champion-cop": 1,
}
"""With each table's share of the games."""


class Moment(Struct, frozen=True):
    """A position with the cops to move, and what came of it."""

    table: int
    room: int
    move: int
    caught_in: float
    share_taken: float


def moments(table, bots, seed):
    name, cops = CITIES[table]
    match = make_table("cops", {"map": name, "cops": cops}, bots).start(seed).run()
    chase, end = match.opening(), match.position()
    outlook = Outlook(chase.city, cops, chase.max_moves)
    for step in match.steps:
        chase.advance(step.moves)
        if chase.phase == "inform":
            corner = outlook.streets.number[chase.pieces[0].corner]
            room = outlook.room(corner, outlook.clear(chase.pieces[1:]))
            caught_in = (end.world + 1) // 2 - chase.world // 2 if end.captors else math.inf
            share = (end.loot - chase.loot) / max(1, sum(chase.balances))
            yield Moment(table, room, chase.world // 2 + 1, caught_in, share)


def games(rounds, first_seed):
    """By the table's bots, the moments of its games."""
    found = defaultdict(list)
    seeds = iter(range(first_seed, 10**9))
    for table in range(len(CITIES)):
        for bots, share in BOTS.items():
            for _ in range(share * rounds):
                found[bots] += moments(table, bots, next(seeds))
    return found


def outlooks():
    options = [make_table("cops", {"map": name}).options for name, _ in CITIES]
    pairs = zip(options, CITIES, strict=True)
    return [Outlook(each.city, cops, each.max_moves) for each, (_, cops) in pairs]


def surprise(chance, happened):
    return -math.log(max(1e-6, chance if happened else 1 - chance))


def descend(fit, names, loss):
    """Scale each of these numbers up or down, by less and less, while that lowers the loss."""
    least = loss(fit)
    for factor in (1.5, 1.2, 1.05, 1.02):
        before = None
        while fit != before:
            before = fit
            for name in names:
                for scale in (factor, 1 / factor):
                    tried = structs.replace(fit, **{name: round(getattr(fit, name) * scale, 2)})
                    if (its_loss := loss(tried)) < least - 1e-3:
                        fit, least = tried, its_loss
    return fit


def fitted(seen):
    tables = outlooks()

    def total(cells, error):
        counts = Counter(cells)

        def loss(fit):
            for outlook in tables:
                outlook.fit = fit
            return sum(n * error(tables[table], *cell) for (table, *cell), n in counts.items())

        return loss

    beside = [each.caught_in == 1 for each in seen if not each.room]
    fit = Fit(beside=round(sum(beside) / len(beside), 2))
    soon = total(
        [(0, each.room, each.move, each.caught_in <= SOON) for each in seen],
        lambda outlook, room, move, caught: surprise(outlook.risk(room, move), caught),
    )
    later = total(
        [(m.table, m.move, m.caught_in == math.inf) for m in seen if m.caught_in > SOON],
        lambda outlook, move, escaped: surprise(outlook.lasting(move), escaped),
    )
    taken = total(
        [(m.table, m.move, round(m.share_taken, 1)) for m in seen if m.caught_in == math.inf],
        lambda outlook, move, share: (outlook.share_to_come(move) - share) ** 2,
    )
    fit = descend(fit, ["tight", "steepness", "wear"], soon)
    return descend(descend(fit, ["peril", "crowding", "grace"], later), ["rounds"], taken)


def print_check(found):
    tables = outlooks()
    print("Chance given and escapes, in fifths of the chance given")
    for bots, seen in {"all": [m for each in found.values() for m in each], **found}.items():
        fifths = defaultdict(list)
        for each in seen:
            outlook = tables[each.table]
            chance = (1 - outlook.risk(each.room, each.move)) * outlook.lasting(each.move)
            fifths[min(4, int(5 * chance))].append((chance, each.caught_in == math.inf))
        means = [
            [sum(column) / len(column) for column in zip(*pairs, strict=True)]
            for _, pairs in sorted(fifths.items())
        ]
        print(f"{bots:34}", "   ".join(f"{given:4.0%} {real:4.0%}" for given, real in means))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rounds", type=int, default=10, help="of 60 games to fit, and 60 to check")
rounds = parser.parse_args().rounds
print(fitted([moment for seen in games(rounds, 0).values() for moment in seen]))
print_check(games(rounds, 1_000_000))
