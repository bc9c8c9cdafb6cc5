"""Let's Get Together's bots. The numbered players come from group 9's report of 2004."""

from playhall.bots.together.alldir import AllDirections
from playhall.bots.together.beacon import Beacon
from playhall.bots.together.champion import Champion
from playhall.bots.together.herd import Herd
from playhall.bots.together.herd2 import BinaryHerd
from playhall.bots.together.hv import HorizontalVertical
from playhall.bots.together.merge import Merge
from playhall.bots.together.mixed import Mixed
from playhall.bots.together.random import RandomWalker
from playhall.bots.together.rounds_left import estimate
from playhall.bots.together.rove import Rove
from playhall.bots.together.worlds.sampler import TogetherSampler
from playhall.engine.contract.bot import LevelLabel, Roster

ROSTER = Roster(
    bots={
        "random": RandomWalker,
        "herd": Herd,
        "herd2": BinaryHerd,
        "hv": HorizontalVertical,
        "alldir": AllDirections,
        "mixed": Mixed,
        "rove": Rove,
        "merge": Merge,
        "beacon": Beacon,
        "champion": Champion,
    },
    levels={
        "easy": lambda role, seats: ["random"],
        "medium": lambda role, seats: ["herd"],
        "hard": lambda role, seats: ["champion"],
    },
    sampled_decisions=5000,
    level_heading="Team-mates",
    level_labels={
        "easy": LevelLabel("Wanderers", "They step at random, so the finding is up to you."),
        "medium": LevelLabel("Herders", "Once they have met, they march east side by side."),
        "hard": LevelLabel("Planners", "They share one plan, and count on you to play your part."),
    },
    sampler=TogetherSampler,
    estimate=estimate,
)
