"""Playhall's Python API. docs/python-api.md describes every name here."""

from msgspec import Struct

import playhall.engine.old_paths  # noqa: F401  (first, so that it sees every later import)
from playhall.engine.api import play, start
from playhall.engine.contract.bot import Appraisal, Bot, LevelLabel, Roster
from playhall.engine.contract.game import (
    BySeat,
    Event,
    Game,
    Outcome,
    Overview,
    State,
    View,
    top_seats,
)
from playhall.engine.contract.options import option
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.play_out import play_out
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.support.errors import BadInput, IllegalMove, UnreadableMove

__all__ = [
    "Appraisal",
    "BadInput",
    "Bot",
    "BySeat",
    "Driver",
    "Event",
    "Game",
    "IllegalMove",
    "LevelLabel",
    "Match",
    "Outcome",
    "Overview",
    "Replay",
    "Roster",
    "Sampler",
    "State",
    "Struct",
    "UnreadableMove",
    "View",
    "World",
    "load_replay",
    "option",
    "play",
    "play_out",
    "start",
    "top_seats",
]
