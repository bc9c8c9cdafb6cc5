"""Captures and accusations in a finished Cops & Robbers tournament, with 95% Wilson intervals.

    python benchmarks/champions/cop-rates.py FOLDER

Mean scores are over all of a line-up's games. The twist's games are played again from their seeds,
to see who was bribed and accused.
"""

import math
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

from playhall.engine.contract.registry import load_roster
from playhall.engine.games.cops.events import Accusation, Bribery
from playhall.engine.games.cops.referee import BONUS
from playhall.engine.players.entries import read_entries
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker

Z = 1.96


def rate(hits, tries):
    middle = (hits + Z * Z / 2) / (tries + Z * Z)
    half = Z * math.sqrt(hits * (tries - hits) / tries + Z * Z / 4) / (tries + Z * Z)
    return f"{hits}/{tries} = {hits / tries:.1%} ({abs(middle - half):.1%} to {middle + half:.1%})"


def mean(scores):
    half = Z * statistics.stdev(scores) / math.sqrt(len(scores))
    return f"{statistics.fmean(scores):.0f} ± {half:.0f}"


def twist_counts(match):
    news = [event for step in range(len(match.steps) + 1) for event in match.overview(step).news]
    bribed = any(isinstance(event, Bribery) for event in news)
    verdicts = [event.right for event in news if isinstance(event, Accusation)]
    return {
        "caught": [match.outcome.ending == "caught"],
        "accused when bribed": [any(verdicts)] if bribed else [],
        "accusations right": verdicts,
    }


folder = Folder(Path(sys.argv[1]))
schedule = folder.stored()
names = [member.name for member in schedule.members]
tallies = defaultdict(lambda: defaultdict(list))
scores = defaultdict(lambda: defaultdict(list))
with Worker(RunSpec(schedule, tuple(read_entries(names, load_roster("cops"))))) as worker:
    for played in sorted(folder.games(Tally(schedule)), key=lambda played: played.game):
        game = schedule.game_at(played.game)
        table_plan = schedule.tables[game.table_index]
        seating = game.seating
        if twist := table_plan.options.get("twist"):
            match = worker.start(game).run()
            assert match.scores == played.scores, "a bot has changed since the tournament"
            counts = twist_counts(match)
        else:  # after an escape, the cops have only two bonuses to share
            counts = {"caught": [sum(played.scores[1:]) > 2 * BONUS]}
        seated = Counter(names[member] for member in seating.members)
        table = ", ".join(f"{n} {name}" for name, n in sorted(seated.items()))
        table += " (twist)" if twist else ""
        for city in ("all", Path(table_plan.options.get("map", "lakeside")).stem):
            for what, results in counts.items():
                tallies[table, city][what] += results
        for member in dict.fromkeys(seating.members):
            own = [s for m, s in zip(seating.members, played.scores, strict=True) if m == member]
            scores[table][names[member]].append(statistics.fmean(own))

for table, by_bot in scores.items():
    print(table)
    print("  scores:", ", ".join(f"{bot} {mean(each)}" for bot, each in by_bot.items()))
    for (its_table, city), tally in tallies.items():
        if its_table == table:
            rates = [f"{what} {rate(sum(each), len(each))}" for what, each in tally.items() if each]
            print(f"  {city:10} {'; '.join(rates)}")
