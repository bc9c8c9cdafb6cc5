"""What the study of finished games is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.replay.pars import Par
from playhall.engine.room.class_results import BotScore, KeyDecision
from playhall.engine.room.settings import GameChoice


class Request(Struct, frozen=True):
    replays: Mapping[int, Path]
    """By table."""
    seats: Mapping[int, int]
    """By table, the seat of the one person at it."""
    choice: GameChoice
    time_limit: float | None
    """For users' bots."""
    sandbox: Sandbox | None = None


class Findings(Struct, frozen=True):
    bots: Sequence[BotScore] = ()
    """The champion first."""
    pars: Mapping[int, Par] = {}
    """By table."""
    games_read: int = 0
    done: bool = False
    judged: int = 0
    """How many moves people chose themselves."""
    decision: KeyDecision | None = None
    problem: str = ""
    """For the host only, since it may name a file."""
