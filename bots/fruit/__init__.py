"""Fruit Salad's bots. The two g1 bots follow group 1's report of 2013, and share `g1.py`."""

from playhall.bots.fruit.champion import Champion
from playhall.bots.fruit.dumb import Dumb
from playhall.bots.fruit.falling import Falling
from playhall.bots.fruit.fixed import Fixed
from playhall.bots.fruit.g1_v0 import G1V0
from playhall.bots.fruit.g1_v1 import G1V1
from playhall.bots.fruit.worlds.sampler import FruitSampler
from playhall.engine.contract.bot import Roster

ROSTER = Roster(
    bots={
        "dumb": Dumb,
        "fixed": Fixed,
        "falling": Falling,
        "g1-v0": G1V0,
        "g1-v1": G1V1,
        "champion": Champion,
    },
    levels={
        "easy": lambda role, seats: ["dumb"],
        "medium": lambda role, seats: [f"g1-v{index % 2}" for index in range(seats)],
        "hard": lambda role, seats: ["champion"],
    },
    sampled_decisions=10_000,
    first_level="medium",  # any bar at all beats bots that toss a coin
    sampler=FruitSampler,
)
