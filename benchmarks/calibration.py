"""How near the odds of Fruit Salad's and Gunslinger's samplers are to what really happens.

The games of the 2013 Gunslinger entrants are used too if PLAYHALL_DATA names the contests' files.
"""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
from tests.bots.calibration import calibrate
from tests.bots.fruit import claims as fruit
from tests.bots.gunslinger import claims as gunslinger

GAMES = 1_000


def show(title, turns, claims_of):
    print(f"{title}. Each band has its chance, and then how often its claims were true.")
    for kind, calibration in calibrate(turns, claims_of).items():
        bands = "  ".join(f"{band.chance:4.0%}{band.really:5.0%}" for band in calibration.bands)
        print(
            f"  {kind:41} error {calibration.error:5.1%}  skill {calibration.skill:4.0%}  {bands}"
        )


show("Fruit Salad", fruit.turns_of(fruit.fresh_games(GAMES)), fruit.bowls_and_takers)
fields = {"shipped bots": gunslinger.fresh_games(GAMES)}
if data := os.environ.get("PLAYHALL_DATA"):
    fields["the 2013 entrants"] = gunslinger.recorded_games(GAMES, Path(data))
for name, games in fields.items():
    show(f"Gunslinger among {name}", gunslinger.turns_of(games), gunslinger.relations_and_fates)
