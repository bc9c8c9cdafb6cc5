"""Coin Triangle's bots, with the solver and the tables that they play from.

`backtrack`, `memo` and `learner` are the three phases of one team's course report.
"""

from playhall.bots.coins.backtrack import Backtrack
from playhall.bots.coins.champion import Champion
from playhall.bots.coins.greedy import Greedy
from playhall.bots.coins.learner import Learner
from playhall.bots.coins.memo import Memo
from playhall.bots.coins.novice import Novice
from playhall.bots.coins.random import RandomTaker
from playhall.engine.contract.bot import Roster

ROSTER = Roster(
    bots={
        "random": RandomTaker,
        "greedy": Greedy,
        "novice": Novice,
        "backtrack": Backtrack,
        "memo": Memo,
        "learner": Learner,
        "champion": Champion,
    },
    levels={
        "easy": lambda role, seats: ["novice"],
        "medium": lambda role, seats: ["learner"],
        "hard": lambda role, seats: ["champion"],
    },
    par_games=8,
    sampled_decisions=1000,
)
