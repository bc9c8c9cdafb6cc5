"""The findings of group 5's report on Gunslinger."""

from collections import Counter

from pictures import draw
from sample import PlanRunner, Sample, figure, history

from playhall.engine import Match
from playhall.viz.report.chart import Estimate


def run(runner: PlanRunner) -> None:
    games = [(t, game) for t in runner.play("gunslinger-peace") for game in t.games]
    level = sum(set(game.scores) == {t.options["friends"] + 1} for t, game in games)
    print(f"  every seat scores f + 1 in {level} of {len(games)} games")

    estimates = []
    for table in runner.play("gunslinger-dumb", shots):
        (dumb,) = set(table.bots) - {"g5"}
        lead, counts = table.lead("g5", dumb), table.counts()
        alive = figure(table.counts_by_deal("g5 alive")).over(table.seats.count("g5") / 100)
        print(
            f"  {named(table)}: g5 {table.mean('g5'):.2f}, {dumb} {table.mean(dumb):.2f}, "
            f"lead {lead:+.2f}; {alive:.0f}% of g5 survive, "
            f"{counts['g5 kills'] / counts['g5 shots']:.0%} of its shots kill"
        )
        tone = "blue" if dumb == "dumb1" else "orange"
        estimates.append(Estimate(f"{named(table)}: {dumb}", lead.mean, lead.ci95, tone))
    draw("gunslinger", estimates, "g5's lead over the dumb player, in points", zero=True)

    for table in runner.play("gunslinger-trigger"):
        field = Counter(table.seats).most_common(1)[0][0]
        print(
            f"  {named(table)}, among {field}: g5 {table.mean('g5'):.2f}, "
            f"g5-trigger {table.mean('g5-trigger'):.2f}, lead {table.lead('g5-trigger', 'g5'):+.2f}"
        )


def named(table: Sample) -> str:
    return "{players} seats, e = {enemies}, f = {friends}".format_map(table.options)


def shots(match: Match) -> dict[str, int]:
    own = {seat for seat, bot in enumerate(match.seats) if bot == "g5"}
    counts = Counter({"g5 alive": len(own)})
    for volley in history(match):
        targets = [target for shooter, target in volley.shots if shooter in own]
        counts["g5 shots"] += len(targets)
        counts["g5 kills"] += sum(target in volley.died for target in targets)
        counts["g5 alive"] -= len(own.intersection(volley.died))
    return counts
