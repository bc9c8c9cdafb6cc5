"""100,000 games over every game, every bot and the ends of the option ranges.

Exits 1 on any fault or broken invariant. A number as argument plays that many instead. The ends
that make one game take seconds are in largest.py.
"""

import sys
from collections import Counter
from multiprocessing import Pool
from random import Random

from playhall.engine import BadInput, Match
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.games.cops.chase import OPENING_BALANCE
from playhall.engine.games.fruit import value_of
from playhall.engine.games.fruit.platter import NAMED
from playhall.engine.table.seating import make_table
from playhall.maps.city import BANKS

SHARES = {"coins": 30, "fruit": 30, "gunslinger": 24, "together": 15, "cops": 1}
RARE = 0.01
CHAMPIONS = 0.15
"""The share of games in which champions may sit. They think a hundred times as long."""


def options_for(game, rng):
    def pick(*usual, rare=()):
        return rng.choice(rare if rare and rng.random() < RARE else usual)

    if game == "coins":
        points = {word: pick(0, 1, 10, rare=[1_000]) for word in ("coin_points", "win_points")}
        big = [7, 8, 10] if rng.random() < 0.1 else []
        return {"rows": pick(1, 2, 3, 4, 5, 6, rare=big), "last": pick("loses", "wins"), **points}
    if game == "fruit":
        players = pick(2, 3, 5, 12, rare=[26, 60])
        return {
            "players": players,
            "bowl": pick(1, 2, 12, 36, rare=[2_000]),
            "platter": pick(*NAMED),
        }
    if game == "gunslinger":
        n = pick(2, 3, 4, 6, 10, rare=[40])
        friends = pick(0, 1, 2, n - 1)
        return {"players": n, "friends": friends, "enemies": pick(0, 1, n - 1 - friends)}
    if game == "together":
        board = "x".join(str(pick(1, 2, 3, 5, 9, rare=[100])) for _ in "wh")
        rounds = pick(1, 20, 100, rare=[2_000])
        return {"players": pick(2, 3, 5, rare=[50]), "board": board, "max_rounds": rounds}
    return {"map": pick("town", "town", "lakeside"), "twist": pick(False, True)}


def keeps_invariants(match):
    """Whether a finished game keeps what its rules promise, worked out without the rules' code."""
    end, options, scores = match.overview(), match.options, match.scores
    if match.game.name == "coins":
        coins = options.rows * (options.rows + 1) // 2
        return not end.coins and sum(scores) == coins * options.coin_points + options.win_points
    if match.game.name == "fruit":
        bowls = list(zip(end.takers, [*end.deal.bowls[0], *end.deal.bowls[1]], strict=True))
        taken = [[bowl for by, bowl in bowls if by == seat] for seat in range(options.players)]
        worths = zip(taken, end.deal.preferences, scores, strict=True)
        return all(len(two) == 2 and sum(value_of(b, w) for b in two) == s for two, w, s in worths)
    if match.game.name == "gunslinger":
        relations = zip(end.alive, end.deal.friends, end.deal.enemies, strict=True)
        return scores == tuple(
            alive + sum(end.alive[f] for f in friends) + sum(not end.alive[e] for e in enemies)
            for alive, friends, enemies in relations
        )
    if match.game.name == "together":
        whole = any(len(held) == options.players for held in end.held)
        own = all(seat in held for seat, held in enumerate(end.held))
        return (
            own and set(scores) == {len(match.steps)} and (whole or scores[0] == options.max_rounds)
        )
    money = sum(end.balances) + end.loot
    return min(end.balances) >= 0 and (options.twist or money == BANKS * OPENING_BALANCE)


def replays_alike(match):
    again = Match(match.game, match.options, match.deal, match.seats, match.seed)
    for step in range(len(match.steps)):
        for seat, move in match.played(step + 1).items():
            again.submit(seat, move)
    return again.outcome == match.outcome


def table_for(game, rng):
    rules, bots = load_game(game), load_roster(game).bots
    strong = rng.random() < CHAMPIONS
    while True:
        options = options_for(game, rng)
        try:
            table = make_table(game, options, level="easy")
        except BadInput:  # such as three players with one friend each
            continue
        allowed = [name for name in bots if strong or not name.startswith("champion")]
        roles = rules.roles(table.options)
        line_up = [rng.choice([n for n in allowed if bots[n].role in (None, r)]) for r in roles]
        return make_table(game, options, line_up)


def soak(seed):
    rng = Random(seed)
    (game,) = rng.choices(list(SHARES), list(SHARES.values()))
    in_depth = seed % 10 == 0
    match = table_for(game, rng).start(seed, notes=in_depth).run()
    sound = not match.faults and keeps_invariants(match)
    if sound and in_depth:
        sound = replays_alike(match)
    return game, set(match.seats), None if sound else match.result()


def main(count):
    games = Counter()
    games_by_bot = Counter()
    failures = 0
    with Pool() as pool:
        for game, bots, failure in pool.imap_unordered(soak, range(count), chunksize=50):
            games[game] += 1
            games_by_bot.update((game, bot) for bot in bots)
            if failure:
                failures += 1
                print("FAILED", failure, flush=True)
    least = min(
        (games_by_bot[game, bot], game, bot) for game in SHARES for bot in load_roster(game).bots
    )
    print(f"{count:,} games, {failures} failed: {dict(games)}. Fewest games for a bot: {least}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100_000))
