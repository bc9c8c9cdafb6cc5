"""Playhall's Python API. docs/python-api.md describes every name here."""

from playhall.engine.api import play, start
from playhall.engine.bot import Bot
from playhall.engine.driver import Driver
from playhall.engine.errors import BadInput, IllegalMove
from playhall.engine.match import Match
from playhall.engine.replay.reader import Replay, load_replay

__all__ = [
    "BadInput",
    "Bot",
    "Driver",
    "IllegalMove",
    "Match",
    "Replay",
    "load_replay",
    "play",
    "start",
]
