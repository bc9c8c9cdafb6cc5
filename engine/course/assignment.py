"""An assignment as plain data: its rungs, its limits and its league. See docs/course.md."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from playhall.engine.players.entries import Entry
from playhall.engine.tournament.plan import Keys

Measure = Literal["score", "wins"]


class RungTable(Struct, frozen=True):
    """Where a rung is played. Rungs whose tables are equal are judged on the same games."""

    keys: Keys
    """As in a plan, with one value for each option. The student has the seats that `bots` leave."""
    games: int
    """How many are played at first. They double while a rung is too close to call."""
    most_games: int
    digest: str
    """A hash of `keys`, with the contents of any files that they name."""


class Rung(Struct, frozen=True):
    """Something to reach for points. Exactly one of `beat`, `mean` and `no_faults` is set."""

    title: str
    points: float
    table: RungTable
    idea: str = ""
    """What a student has to see to reach it."""
    beat: Entry | None = None
    """The bot to do as well as, in the same seats on the same deals."""
    mean: float | None = None
    no_faults: bool = False
    measure: Measure = "score"
    """What `beat` and `mean` go by. The mean of wins is their share, from 0 to 1."""


class LeagueRules(Struct, frozen=True):
    """How the class's bots meet. For each heat they are drawn into tables afresh."""

    keys: Keys
    """As in a plan, with one value for each option. The class has the seats that `bots` leave."""
    heats: int
    games: int
    """At each table of a heat."""
    digest: str
    """As in a RungTable."""
    measure: Measure = "score"


class Assignment(Struct, frozen=True):
    title: str
    game: str
    role: str
    seed: int
    """The published one, on whose deals students practise."""
    time_limit: float
    """Seconds for a move."""
    memory_mb: int
    fault_cost: int
    """How much worse a game's score is made if the bot has a fault in it. It is then no win."""
    rungs: tuple[Rung, ...]
    league: LeagueRules | None
    path: Path
    """Its file."""
    due: str = ""
    """The deadline, in words for the handout. Nothing is judged by it."""

    @property
    def name(self) -> str:
        """Its folder and file. This tells it from another assignment, though it is edited."""
        return "/".join(self.path.resolve().parts[-2:])

    @property
    def out_of(self) -> float:
        return sum(rung.points for rung in self.rungs)
