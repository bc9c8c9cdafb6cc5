"""Playhall's Python API. docs/python-api.md describes every name here."""

from msgspec import Struct

from playhall.engine.api import play, start
from playhall.engine.bot import Appraisal, Bot, Roster
from playhall.engine.contract import BySeat, Event, Game, Outcome, Overview, State, View, top_seats
from playhall.engine.driver import Driver
from playhall.engine.errors import BadInput, IllegalMove, UnreadableMove
from playhall.engine.match import Match
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.settings import option

__all__ = [
    "Appraisal",
    "BadInput",
    "Bot",
    "BySeat",
    "Driver",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Outcome",
    "Overview",
    "Replay",
    "Roster",
    "State",
    "Struct",
    "UnreadableMove",
    "View",
    "load_replay",
    "option",
    "play",
    "start",
    "top_seats",
]
