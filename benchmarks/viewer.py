"""Opening a replay, listing the library, and an export's memory."""

import shutil
import sys
from pathlib import Path

from targets import PLAY, empty_home, median_seconds, missed, report, run, seconds

from playhall.engine import load_replay, play
from playhall.engine.contract.registry import game_names
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences

LIBRARY = 5_000


with empty_home() as home:
    (folder := Path(home, "replays")).mkdir()
    for game in game_names():
        files = [Path(home, f"{game}-{seed}.jsonl") for seed in range(5)]
        matches = [play(game, seed=seed, record=file) for seed, file in enumerate(files)]
        longest = max(matches, key=lambda match: len(match.steps))
        file = files[matches.index(longest)]
        opening = seconds(lambda f=file: frame_of(Controller(load_replay(f), Preferences())))
        report(f"{game}: opening {len(longest.steps)} steps", opening, "s", 1)
        for copy in range(LIBRARY // len(game_names())):
            shutil.copy(files[copy % 5], folder / f"{game}-{copy}.jsonl")
    listing = median_seconds(lambda: run(*PLAY, "replay", "--json"))
    report(f"`play replay --json` with {LIBRARY:,} replays", listing, "s", 1)
    peaks = []
    for rounds in (150, 1_500):
        file = Path(home, f"walk-{rounds}.jsonl")
        play("together", "random", players=3, board="76x50", max_rounds=rounds, seed=1, record=file)
        flags = ["--size", "640x360", "--seconds", "3600", "--speed", "4"]
        peaks.append(run(*PLAY, "export", file, Path(home, "walk.gif"), *flags)[1])
        print(f"       a GIF of {len(load_replay(file).steps):,} rounds: {peaks[-1]:.0f} MB")
    report("export memory, ten times as long", peaks[1] / peaks[0], "times", 1.25)
sys.exit(bool(missed))
