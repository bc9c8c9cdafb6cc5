"""Gunslinger's bots.

`weighing.py` holds what g5 and its trigger-happy twin share. `habits.py` and `outlook.py` are the
champion's.
"""

from playhall.bots.gunslinger.champion import Champion
from playhall.bots.gunslinger.dumb import Dumb
from playhall.bots.gunslinger.dumb1 import Dumb1
from playhall.bots.gunslinger.dumb2 import Dumb2
from playhall.bots.gunslinger.g5 import G5
from playhall.bots.gunslinger.g5_trigger import G5Trigger
from playhall.engine.contract.bot import Roster


def _medium(role: str, seats: int) -> list[str]:
    """g5 never fires first, so two seats go to bots that do."""
    return (["g5"] * seats + ["dumb1", "g5-trigger"])[-seats:]


ROSTER = Roster(
    bots={
        "dumb": Dumb,
        "dumb1": Dumb1,
        "dumb2": Dumb2,
        "g5": G5,
        "g5-trigger": G5Trigger,
        "champion": Champion,
    },
    levels={
        "easy": lambda role, seats: ["dumb"],
        "medium": _medium,
        "hard": lambda role, seats: ["champion"],
    },
)
