"""The findings of group 9's report on Let's Get Together."""

from pictures import draw
from sample import PlanRunner, Sample, overall

from playhall.viz.report.chart import Estimate

PAIRS = (("mixed", "merge"), ("alldir", "hv"), ("rove", "hv"), ("mixed", "rove"), ("herd", "herd2"))


def run(runner: PlanRunner) -> None:
    tables = runner.play("together-rows")
    bots = dict.fromkeys(bot for table in tables for bot in table.bots)
    means = {bot: overall(t.mean(bot) for t in tables if bot in t.bots) for bot in bots}
    rows = [table for table in tables if "hv" in table.bots]
    for bot, mean in means.items():
        print(f"  {bot:7} {mean:.0f}")
    for bot, other in PAIRS:
        print(f"  {bot} less {other}: {overall(row.lead(bot, other) for row in rows):+.0f}")
    for row in rows:
        if row.options["players"] in (3, 9):
            print(f"  {named(row)}: herd {row.mean('herd'):.0f}, hv {row.mean('hv'):.0f}")
    ranked = sorted(means.items(), key=lambda pair: pair[1].mean)
    estimates = [
        Estimate(bot, mean.mean, mean.ci95, "blue" if bot in rows[0].bots else "orange")
        for bot, mean in ranked
    ]
    draw("together", estimates, "Mean rounds over rows 21 to 40; fewer is better", zero=True)

    for table in runner.play("together-boards"):
        print(
            f"  {named(table)}: hv {table.mean('hv'):.1f}, mixed {table.mean('mixed'):.1f}, "
            f"mixed less hv {table.lead('mixed', 'hv'):+.1f}"
        )

    (table,) = runner.play("together-strangers")
    for bot in table.bots:
        print(f"  {bot:7} {table.mean(bot):.0f}, less merge {table.lead(bot, 'merge'):+.0f}")


def named(table: Sample) -> str:
    return "{board}, {players} players".format_map(table.options)
