"""Gunslinger's bots.

The two g5 bots follow group 5's report of 2013, and share `grudge_bot.py`. Five more play like the
other groups, and share `careful_bot.py`.
"""

from itertools import cycle, islice

from playhall.bots.gunslinger.avenger import Avenger
from playhall.bots.gunslinger.champion import Champion
from playhall.bots.gunslinger.dumb import Dumb
from playhall.bots.gunslinger.dumb1 import Dumb1
from playhall.bots.gunslinger.dumb2 import Dumb2
from playhall.bots.gunslinger.forecaster import Forecaster
from playhall.bots.gunslinger.g5 import G5
from playhall.bots.gunslinger.g5_trigger import G5Trigger
from playhall.bots.gunslinger.hothead import Hothead
from playhall.bots.gunslinger.sheriff import Sheriff
from playhall.bots.gunslinger.vulture import Vulture
from playhall.bots.gunslinger.wingman import Wingman
from playhall.bots.gunslinger.worlds.sampler import GunslingerSampler
from playhall.engine.contract.bot import Roster

FULL_RING = 8


def _medium(role: str, seats: int) -> list[str]:
    """g5 never fires first, so two seats go to bots that do."""
    return (["g5"] * seats + ["dumb1", "g5-trigger"])[-seats:]


def _hard(role: str, seats: int) -> list[str]:
    """The champion among careful bots. None of them fires first, so some seats go to dumb bots."""
    # One starter is soon shot, and in a full ring many would then have had no part in the fight.
    starters = ["dumb1", "dumb2"] if seats >= FULL_RING else ["dumb2"]
    careful = cycle(["champion", "vulture", "sheriff", "avenger", "wingman", "hothead"])
    return [*islice(careful, seats - len(starters)), *starters] if seats > 1 else ["champion"]


ROSTER = Roster(
    bots={
        "dumb": Dumb,
        "dumb1": Dumb1,
        "dumb2": Dumb2,
        "g5": G5,
        "g5-trigger": G5Trigger,
        "hothead": Hothead,
        "avenger": Avenger,
        "wingman": Wingman,
        "sheriff": Sheriff,
        "vulture": Vulture,
        "forecaster": Forecaster,
        "champion": Champion,
    },
    levels={
        "easy": lambda role, seats: ["dumb"],
        "medium": _medium,
        "hard": _hard,
    },
    first_level="medium",  # among bots that fire at random, a newcomer often dies with no say
    sampled_decisions=50,
    sampler=GunslingerSampler,
)
