"""The lift of each bot in a saved Fruit Salad tournament: its mean score over 13 times the bowl.

python benchmarks/champions/fruit_lift.py FOLDER
"""

import json
import subprocess
import sys
from collections import defaultdict
from math import hypot
from pathlib import Path


def mean_of(figures):
    """Each table has its own deals, so their intervals add in quadrature."""
    means, intervals = zip(*figures, strict=True)
    return f"{sum(means) / len(means):.4f} ± {hypot(*intervals) / len(means):.4f}"


command = [Path(sys.executable).with_name("play"), "tournament", sys.argv[1], "--json"]
lifts = defaultdict(list)
for table in json.loads(subprocess.check_output(command))["tables"]:
    bowl = table["options"]["bowl"]
    leads = [
        {**lead, "bot": f"{lead['bot']} over {lead['other']}"}
        for lead in table["differences"]
        if lead["bot"] == "champion"
    ]
    for row in table["rows"] + leads:
        for where in (f"bowl {bowl:3}", "overall "):
            lifts[where, row["bot"]].append((row["mean"] / 13 / bowl, row["ci95"] / 13 / bowl))
for (where, bot), figures in sorted(lifts.items()):
    print(f"{where}  {bot:22} {mean_of(figures)}  ({len(figures)} tables)")
