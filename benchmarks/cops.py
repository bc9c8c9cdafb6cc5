"""The default table: who wins, the last bank robbed before each capture, and the time a game takes.

Hyde Park is played too if PLAYHALL_DATA names the contests' files.
"""

import os
import sys
import time
from collections import Counter
from pathlib import Path

from targets import missed, report

from playhall.engine.games.cops.events import Robbery
from playhall.engine.table.seating import make_table

GAMES = 200
maps = ["lakeside", "town"]
if data := os.environ.get("PLAYHALL_DATA"):
    maps.append(Path(data, "cops", "hyde-park.wsk"))

for city in maps:
    table = make_table("cops", {"map": city})
    last_banks, whole_games = Counter(), []
    for seed in range(GAMES):
        start = time.perf_counter()
        match = table.start(seed).run()
        if match.outcome.ending == "escaped":
            whole_games.append(time.perf_counter() - start)
        else:
            news = (
                event for step in range(len(match.steps)) for event in match.overview(step).news
            )
            last_banks[["none", *(e.bank for e in news if isinstance(e, Robbery))][-1]] += 1
    print(f"{table.options.map}: the robber escapes in {len(whole_games)} of {GAMES} games")
    print("  last bank before capture:", ", ".join(f"{b} {n}" for b, n in last_banks.most_common()))
    if whole_games:
        report("a game of all 200 worlds", sum(whole_games) / len(whole_games), "s", 0.25)
sys.exit(bool(missed))
