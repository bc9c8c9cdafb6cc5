"""Every shipped bot at the largest options, recorded and read back. Exits 1 on any fault.

Name games to run only those. All of them take several minutes.
"""

import sys
import tempfile
import time
from pathlib import Path

from playhall.engine import load_replay, play
from playhall.engine.contract.registry import load_roster
from playhall.maps.city import MAX_CORNERS
from playhall.maps.generator import generate

LARGEST = {
    "coins": [{"rows": 7}, {"rows": 10, "coin_points": 1_000, "win_points": 1_000}, {"rows": 10}],
    "cops": [{}, {"twist": True}, {"map": generate(MAX_CORNERS, 1), "twist": True}],
    "together": [
        {"players": 200, "board": "100x100", "max_rounds": 1_000_000},
        {"players": 2, "board": "100x100", "max_rounds": 1_000_000},
        {"players": 200, "board": "100x2"},
    ],
    "fruit": [
        {"players": 1_000, "bowl": 1, "platter": "uniform2"},
        {"players": 2, "bowl": 10_000},
        {"players": 1_000, "bowl": 10_000, "platter": "power2"},
    ],
    "gunslinger": [
        {"players": 1_000},
        {"players": 1_000, "friends": 999},
        {"players": 1_000, "friends": 0, "enemies": 999},
    ],
}


def soak(game, bot, options):
    with tempfile.TemporaryDirectory() as folder:
        path, start = Path(folder, "game.jsonl"), time.perf_counter()
        match = play(game, bot, seed=1, record=path, **options)
        sound = not match.faults and load_replay(path).result() == match.result()
        print(
            f"{'ok' if sound else 'FAILED':6} {game} {bot} {match.result().options}: "
            f"{len(match.steps)} steps, "
            f"{time.perf_counter() - start:.1f} s, {path.stat().st_size / 1e6:.1f} MB",
            flush=True,
        )
    return sound


def main(games):
    results = [
        soak(game, bot, options)
        for game in games
        for options in LARGEST[game]
        for bot in load_roster(game).bots
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or LARGEST))
