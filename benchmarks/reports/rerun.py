"""Reruns the findings of docs/reports.md: prints the figures, and draws the charts again."""

import argparse
import sys
from pathlib import Path

import coins
import cops
import fruit
import gunslinger
import together
from sample import PlanRunner

from playhall.engine import BadInput

GAMES = {game.__name__: game for game in (fruit, gunslinger, together, coins, cops)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}; or all")
    about = "save each finished table here, and reuse it; empty the folder when a bot changes"
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help=about)
    flags = parser.parse_args()
    if unknown := [name for name in flags.games if name not in GAMES]:
        parser.error(f"no report is about {unknown[0]!r}. Choose from {', '.join(GAMES)}.")
    try:
        for name in flags.games or GAMES:
            GAMES[name].run(PlanRunner(flags.keep))
    except (BadInput, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
