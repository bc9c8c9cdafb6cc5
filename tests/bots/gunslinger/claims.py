"""The real games and the claims by which Gunslinger's sampler is calibrated."""

import gzip
import json
from itertools import combinations, permutations
from random import Random

from playhall.bots.gunslinger.worlds.styles import STYLES
from playhall.engine import Match, play, play_out
from playhall.engine.games.gunslinger import Deal, Gunslinger, Options, shoot
from playhall.engine.games.gunslinger.rules import QUIET_ROUNDS
from playhall.engine.support.seeds import derive

FIRST_SEED = 1_000_000
"""The weights were fitted on the seeds from 0."""
BOTS = [bot for style in STYLES.values() for bot in style.bots]
TABLES = ((10, 2, 2), (10, 2, 4), (10, 6, 2), (6, 1, 2), (14, 3, 5))
"""(players, friends, enemies). Only tables of 10 were in the fit."""


def fresh_games(count):
    """Each table is filled from three of the shipped bots."""
    rng = Random(0)
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        players, friends, enemies = rng.choice(TABLES)
        bots = rng.choices(rng.sample(BOTS, 3), k=players)
        yield play("gunslinger", bots, seed=seed, friends=friends, enemies=enemies)


def recorded_games(count, data):
    """Odd-numbered games of the 2013 entrants. The even-numbered ones were in the fit."""
    packed = (data / "gunslinger" / "games-2013-entrants.jsonl.gz").read_bytes()
    for line in Random(0).sample(gzip.decompress(packed).splitlines()[1::2], count):
        game = json.loads(line)
        friends, enemies = (tuple(map(tuple, game[key])) for key in ("friends", "enemies"))
        options = Options(len(friends), len(friends[0]), len(enemies[0]))
        match = Match(Gunslinger(), options, Deal(friends, enemies), game["seats"], 0)
        for targets in map(dict, game["rounds"]):
            for seat in list(match.waiting):
                match.submit(seat, shoot(targets.get(seat)))
        yield match


def turns_of(matches):
    """One of each game, after the first round and before the closing rounds without a death."""
    rng = Random(0)
    for match in matches:
        step = rng.randint(1, max(1, len(match.steps) - QUIET_ROUNDS))
        if step < len(match.steps):
            yield match, step, rng.choice(list(match.steps[step].moves))


def relations(match, step, seat):
    friends, enemies = match.deal.friends, match.deal.enemies
    others = [other for other in range(len(friends)) if other != seat]
    return {
        "two others are friends": [b in friends[a] for a, b in combinations(others, 2)],
        "one is another's enemy": [b in enemies[a] for a, b in permutations(others, 2)],
        "I am its enemy": [seat in enemies[a] for a in others if a not in friends[seat]],
    }


def relations_and_fates(match, step, seat):
    """A world is played on by the bots that the sampler guessed, with `g5` in its own seat."""
    if not match.over:
        bots = ["g5" if other == seat else bot for other, bot in enumerate(match.seats)]
        play_out(match, bots=bots, seed=derive(0, repr(match.deal)))
    targets = {other: move for other, move in match.steps[step].moves.items() if other != seat}
    return relations(match, step, seat) | {
        "it fires this round": [target is not None for target in targets.values()],
        "it is dead by the end": [not match.position().alive[other] for other in targets],
    }
