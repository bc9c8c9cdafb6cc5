"""Captures and accusations in a finished Cops & Robbers tournament, with 95% Wilson intervals.

    ./play python benchmarks/champions/cop-rates.py FOLDER

Mean scores are over all of a line-up's games. Intervals are over deals, since the robber has the
same seed in each game of a deal. The twist's games are played again from their seeds, to see who
was bribed and accused.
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
from playhall.engine.support.student import t_95
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker

Z = 1.96


def rate(by_deal):
    """A deal's games count as fewer: as many independent ones as would give the deals' spread."""
    deals = [(sum(results), len(results)) for results in by_deal.values()]
    hits, tries = map(sum, zip(*deals, strict=True))
    share = hits / tries
    variance = sum((own - share * size) ** 2 for own, size in deals) / tries**2
    independent = share * (1 - share) / variance if variance else 0
    count = min(tries, max(len(deals), independent))
    middle = (share * count + Z * Z / 2) / (count + Z * Z)
    half = Z * math.sqrt(share * (1 - share) * count + Z * Z / 4) / (count + Z * Z)
    return f"{hits}/{tries} = {share:.1%} ({abs(middle - half):.1%} to {middle + half:.1%})"


def mean(by_deal):
    means = [statistics.fmean(scores) for scores in by_deal.values()]
    half = t_95(len(means) - 1) * statistics.stdev(means) / math.sqrt(len(means))
    return f"{statistics.fmean(means):.0f} ± {half:.0f}"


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
tallies = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
scores = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
with Worker(RunSpec(schedule, tuple(read_entries(names, load_roster("cops"))))) as worker:
    for played in sorted(folder.games(Tally(schedule)), key=lambda played: played.game):
        game = schedule.game_at(played.game)
        table_plan = schedule.tables[game.table_index]
        seating, deal = game.seating, (game.table_index, game.deal)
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
                for result in results:
                    tallies[table, city][what][deal].append(result)
        for member in dict.fromkeys(seating.members):
            own = [s for m, s in zip(seating.members, played.scores, strict=True) if m == member]
            scores[table][names[member]][deal].append(statistics.fmean(own))

for table, by_bot in scores.items():
    print(table)
    print("  scores:", ", ".join(f"{bot} {mean(each)}" for bot, each in by_bot.items()))
    for (its_table, city), tally in tallies.items():
        if its_table == table:
            rates = [f"{what} {rate(each)}" for what, each in tally.items()]
            print(f"  {city:10} {'; '.join(rates)}")
