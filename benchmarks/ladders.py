"""./play python benchmarks/ladders.py [LADDER ...] [--only gaps|marks] [--seeds N]

Shows that each shipped assignment tells students apart. Its climbers are the starter and the bots
in ladder_bots/, which are written from the handout. One named `3_...` should reach three rungs.
To try out a change of table, give --first-seed, and keep the usual seeds for checking it.
"""

import argparse
import runpy
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from msgspec import structs

from playhall.engine import Bot
from playhall.engine.course.assignment_file import assignment_of
from playhall.engine.course.blocks import Venue
from playhall.engine.course.rung_games import RungGames
from playhall.engine.course.rungs import climb
from playhall.engine.players.entries import Entry
from playhall.engine.players.starters import starter_class
from playhall.engine.support.toml_files import find_document, shipped
from playhall.engine.tournament.intervals import judge_together

BOTS = Path(__file__).parent / "ladder_bots"
FIRST_SEED = 9_000_001
"""No table was chosen on the deals of this seed, or of the next ones."""


def assignment_named(name):
    return assignment_of(find_document("assignments", name), Path(name))


def climbers_of(name):
    """Each climber by its name, from the starter up. They play in this process, to save time."""
    assignment = assignment_named(name)
    classes = {"1_starter": starter_class(assignment.game, assignment.role)}
    with patch.object(sys, "path", [str(BOTS / name), *sys.path]):
        for file in sorted((BOTS / name).glob("[0-9]_*.py")):
            found = runpy.run_path(str(file)).values()
            *_, classes[file.stem] = (
                c for c in found if type(c) is type(Bot) and issubclass(c, Bot)
            )
    return {stem: Entry(stem, make) for stem, make in classes.items()}


def rungs_due(climber):
    return int(climber.partition("_")[0])


def signs_due(climber, rungs):
    return ("+" * rungs_due(climber)).ljust(rungs, "-")


def climbed(assignment, climbers, seed):
    with tempfile.TemporaryDirectory() as folder:
        return climb(Venue(Path(folder), seed, jobs=1), assignment, climbers)


def step_up(name, number, games, seed=FIRST_SEED):
    """At the table of a rung, counted from 1: the results of the climbers just under and on it.

    The third value judges the gap between them.
    """
    assignment = assignment_named(name)
    rung = assignment.rungs[number - 1]
    table = structs.replace(rung.table, games=games, most_games=games)
    assignment = structs.replace(assignment, rungs=(structs.replace(rung, table=table),))
    by_rungs = {rungs_due(stem): entry for stem, entry in climbers_of(name).items()}
    pair = {"under": by_rungs[number - 1], "on": by_rungs[number]}
    with tempfile.TemporaryDirectory() as folder:
        venue = Venue(Path(folder), seed, jobs=1)
        climbs = climb(venue, assignment, pair)
        under, on = (RungGames(venue, assignment, table, pair[key], key) for key in pair)
    measure = "wins" if rung.measure == "wins" else "score"
    leads = [
        (getattr(upper, measure) - getattr(lower, measure)) / on.seats
        for lower, upper in zip(under.results, on.results, strict=True)
    ]
    return climbs["under"].rungs[0], climbs["on"].rungs[0], judge_together([leads])[0]


def print_gaps(name):
    print(f"{name:28}{'games':>6}{'without':>10}{'target':>10}{'with':>10}  gap")
    for number, rung in enumerate(assignment_named(name).rungs[1:], start=2):
        under, on, gap = step_up(name, number, rung.table.most_games)
        means = "".join(f"{mean:10.2f}" for mean in (under.mean, on.target, on.mean))
        print(f"  {rung.title:26}{on.games:6}{means}  {gap.mean:+.2f} ± {gap.ci95 or 0:.2f}")


def rungs_reached(name, seed):
    """For each climber, a text such as `++-+-` with a sign for each rung."""
    climbs = climbed(assignment_named(name), climbers_of(name), seed)
    return {
        stem: "".join("+" if rung.points else "-" for rung in each.rungs)
        for stem, each in climbs.items()
    }


def main():
    from targets import missed, report

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladders", nargs="*", default=shipped("assignments"))
    parser.add_argument("--only", choices=["gaps", "marks"])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED + 1)
    flags = parser.parse_args()
    for name in flags.ladders:
        if flags.only != "marks":
            print_gaps(name)
        if flags.only == "gaps":
            continue
        seeds = range(flags.first_seed, flags.first_seed + flags.seeds)
        runs = [rungs_reached(name, seed) for seed in seeds]
        for stem in runs[0]:
            signs = Counter(run[stem] for run in runs)
            due = signs_due(stem, len(runs[0][stem]))
            seen = ", ".join(f"{count} of {each}" for each, count in signs.most_common())
            report(f"{name}, {stem} ({seen})", signs[due], "seeds", 0.95 * len(runs), above=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
