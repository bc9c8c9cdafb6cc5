"""Opens the saved game that a command names."""

import os

from playhall.engine.contract.options import Setting
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.replay.saved_games import replay_folder
from playhall.viz.cli.output import warn

FILE_HELP = "A .jsonl or .jsonl.gz replay, by its path or its name among your saved games"
AS = Setting("as", int, None, "See only what this seat knew")


def open_saved(file: str) -> Replay:
    """Open a replay by its path, or else by its name among the saved games. Warns of damage."""
    saved = replay_folder() / file
    is_saved_name = not os.path.lexists(file) and os.path.lexists(saved)
    replay = load_replay(saved if is_saved_name else file)
    if replay.damage:
        warn(f"{replay.damage}\nThe game is sound up to step {len(replay.steps)}.")
    return replay
