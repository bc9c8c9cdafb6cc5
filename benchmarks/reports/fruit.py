"""The findings of group 1's report on Fruit Salad."""

import csv
import statistics
from itertools import groupby

from pictures import draw
from sample import DATA, PlanRunner, overall

from playhall.viz.report.chart import Estimate

BLIND = 13
"""A bot that ignores the bowls averages this much for each piece in a bowl."""
SHAPES = {
    "fruit-gamma": {"linear": "g1-v0:", "quadratic": "g1-v0:threshold=quadratic:"},
    "fruit-gamma-variants": {
        "stale count": "./variants/stale_count.py:",
        "early drop": "./variants/early_drop.py:",
    },
}
REPORTED = (0.8, 1.2)


def run(runner: PlanRunner) -> None:
    estimates = [one for plan in SHAPES for one in gammas(runner, plan)]
    caption = "Points a game, against the same threshold at the report's gamma"
    draw("gamma", estimates, caption, zero=True)
    bowls(runner)


def gammas(runner: PlanRunner, plan: str) -> list[Estimate]:
    tables, estimates, chosen, best = runner.play(plan), [], [], []
    shapes = zip(SHAPES[plan].items(), REPORTED, ("blue", "orange"), strict=True)
    for (shape, prefix), reported, tone in shapes:
        bots = sorted(bot for bot in tables[0].bots if bot.startswith(f"{prefix}gamma="))
        means = {bot: overall(table.mean(bot) for table in tables) for bot in bots}
        chosen.append(f"{prefix}gamma={reported}")
        best.append(max(bots, key=lambda bot: means[bot].mean))
        for bot in bots:
            label = f"{shape}, gamma {bot.rpartition('=')[2]}"
            gain = overall(table.lead(bot, chosen[-1]) for table in tables)
            behind = overall(table.lead(best[-1], bot) for table in tables)
            print(f"  {label:24} {means[bot]:.1f}  gain {gain:+.2f}  behind the best {behind:.2f}")
            estimates.append(Estimate(label, gain.mean, gain.ci95, tone))
    for at, pair in (("the report's gammas", chosen), ("their best", best)):
        lead = overall(table.lead(*pair) for table in tables)
        print(f"  {' over '.join(SHAPES[plan])}, at {at}: {lead:+.2f}")
    return estimates


def bowls(runner: PlanRunner) -> None:
    tables, gaps = runner.play("fruit-bowls"), []
    for (players, bowl), group in groupby(
        tables, lambda t: (t.options["players"], t.options["bowl"])
    ):
        same, scale = list(group), BLIND * bowl
        lift = overall(table.table_mean() for table in same).over(scale)
        gaps += [table.lead("g1-v0", "g1-v1").over(scale) for table in same]
        then = published(players, bowl, [table.options["platter"] for table in same])
        print(f"  {players} players, bowl {bowl:3}: lift {lift:.3f}{then}")
    print(f"  g1-v0 over g1-v1, in lift: {overall(gaps):+.4f}")


def published(players: int, bowl: int, platters: list[str]) -> str:
    """The lifts of 2013 at the same tables, if its results are to hand."""
    if DATA is None:
        return ""
    with (DATA / "fruit" / "results-2013.csv").open(encoding="utf-8", newline="") as file:
        lifts = [
            (row["entrant"].startswith("g1_"), float(row["mean_score"]) / BLIND / bowl)
            for row in csv.DictReader(file)
            if (int(row["players"]), int(row["bowl_size"])) == (players, bowl)
            and row["distribution"] in platters
            and row["entrant"] != "dumb"
        ]
    g1, rest = (statistics.fmean(x for own, x in lifts if own is side) for side in (True, False))
    return f"; in 2013, g1 {g1:.3f} and the others {rest:.3f}"
