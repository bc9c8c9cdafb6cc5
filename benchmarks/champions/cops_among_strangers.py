"""Each champion of Cops & Robbers, with and without `adapt`, against or among other kinds of cop.

Each seed from 101 up has a generated city of its own, unless --map names one for all. The champion
cop takes each seat in turn. Each ± is a 95% interval over the seeds.
"""

import argparse
import math
import statistics
from functools import cache

from cop_strangers import Ambusher, Hunter, Picket, Prowler, Rounds, Tail, Warden

from playhall.engine import play
from playhall.engine.games.cops import COPS, ROBBER_SEAT
from playhall.engine.games.cops.events import Robbery
from playhall.engine.support.student import t_95
from playhall.maps.generator import generate

FIRST_SEED = 101
CORNERS = 230
STALL_MOVES = 40
WORTH_ROBBING = 1_500
"""A robber has stalled if it takes nothing for STALL_MOVES while the banks hold this much."""
STRANGERS = {bot.__name__: bot for bot in (Ambusher, Hunter, Picket, Prowler, Rounds, Tail, Warden)}
AGAINST = ["sentry", "sentry:beat=on", "sentry:beat=beside:pounce=6", "Warden", "loner"]
AGAINST += ["Prowler", "Picket", "Ambusher", "Tail"]
AMONG = ["loner", "sentry", "Hunter", "Tail", "Ambusher", "Prowler"]

city = cache(lambda seed: generate(CORNERS, seed))


def game(bots, seed):
    seated = [STRANGERS.get(bot, bot) for bot in bots]
    return play("cops", seated, map=flags.map or city(seed), seed=seed, strict=True)


def mean(values):
    half = t_95(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):,.0f} ± {half:,.0f}"


def gain(before, after):
    return mean([new - old for old, new in zip(before, after, strict=True)])


def caught(matches):
    return sum(match.outcome.ending == "caught" for match in matches)


def has_stalled(match):
    last_haul = 0
    for step in range(len(match.steps) + 1):
        now = match.overview(step)
        if any(isinstance(event, Robbery) and event.amount for event in now.news):
            last_haul = now.world
        if now.world - last_haul >= 2 * STALL_MOVES and sum(now.balances) >= WORTH_ROBBING:
            return True
    return False


def robber_against(cops, seeds):
    scores = []
    for robber in ("champion-robber:adapt=false", "champion-robber"):
        matches = [game([robber, *cops.split(",")], seed) for seed in seeds]
        scores.append([match.scores[ROBBER_SEAT] for match in matches])
        stalls = sum(map(has_stalled, matches))
        print(f"  {robber:28} {mean(scores[-1])}, stalled {stalls}, caught {caught(matches)}")
    print(f"  gain {gain(*scores)}", flush=True)


def cop_among(others, robbers, seeds):
    games = [(robber, seed, COPS[seed % len(COPS)]) for robber in robbers for seed in seeds]

    def by_seed(values):
        return [statistics.fmean(values[at :: len(seeds)]) for at in range(len(seeds))]

    results = []
    for cop in ("champion-cop:adapt=false", "champion-cop"):
        scores, leads, matches = [], [], []
        for robber, seed, seat in games:
            match = game([robber, *[cop if each == seat else others for each in COPS]], seed)
            rivals = [match.scores[each] for each in COPS if each != seat]
            scores.append(match.scores[seat])
            leads.append(match.scores[seat] - statistics.fmean(rivals))
            matches.append(match)
        scores, leads = by_seed(scores), by_seed(leads)
        later = [lead for lead, seed in zip(leads, seeds, strict=True) if seed % len(COPS)]
        print(f"  {cop:25} lead {mean(leads)}, outside seat 1 {mean(later)}", end=", ")
        print(f"score {mean(scores)}, caught {caught(matches)} of {len(matches)}")
        results.append((leads, scores))
    lead_gain, score_gain = map(gain, *results)
    print(f"  gain in lead {lead_gain}, in score {score_gain}", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("champion", choices=["robber", "cop"])
parser.add_argument("cops", nargs="*", help=f"shipped cops, or {', '.join(STRANGERS)}")
parser.add_argument("--seeds", type=int, default=20)
parser.add_argument("--map")
flags = parser.parse_args()
seeds = range(FIRST_SEED, FIRST_SEED + flags.seeds)
for cops in flags.cops or (AGAINST if flags.champion == "robber" else AMONG):
    print(cops)
    if flags.champion == "robber":
        robber_against(cops, seeds)
    else:
        cop_among(cops, ["diary-robber", "champion-robber"], seeds)
