"""The bots of Cops & Robbers: the contest's stock players, one team's players, and two champions.

"The diary" is the account that the team "O Caml, My Caml" kept of writing its contest entry.
"""

from playhall.bots.cops.bayes_cop import BayesCop
from playhall.bots.cops.champion_cop import ChampionCop
from playhall.bots.cops.champion_robber import ChampionRobber
from playhall.bots.cops.deputy import Deputy
from playhall.bots.cops.diary_cop import DiaryCop
from playhall.bots.cops.diary_robber import DiaryRobber
from playhall.bots.cops.idle import IdleCop, IdleRobber
from playhall.bots.cops.loner import Loner
from playhall.bots.cops.mcgruff import McGruff
from playhall.bots.cops.prices.estimate import estimate
from playhall.bots.cops.random import RandomCop, RandomRobber
from playhall.bots.cops.sentry import Sentry
from playhall.bots.cops.turncoat import Turncoat
from playhall.bots.cops.worlds.sampler import ChaseSampler
from playhall.engine.contract.bot import Roster

ROSTER = Roster(
    bots={
        "idle-robber": IdleRobber,
        "random-robber": RandomRobber,
        "diary-robber": DiaryRobber,
        "champion-robber": ChampionRobber,
        "idle-cop": IdleCop,
        "random-cop": RandomCop,
        "mcgruff": McGruff,
        "deputy": Deputy,
        "diary-cop": DiaryCop,
        "bayes-cop": BayesCop,
        "turncoat": Turncoat,
        "sentry": Sentry,
        "loner": Loner,
        "champion-cop": ChampionCop,
    },
    levels={
        "easy": lambda role, seats: [f"random-{role}"],
        "medium": lambda role, seats: [f"diary-{role}", "mcgruff"][:seats],
        "hard": lambda role, seats: [f"champion-{role}"],
    },
    first_level="medium",  # the random bots give no chase
    par_games=8,
    sampled_decisions=3000,
    special_roles={"deputy": "squad leader"},
    sampler=ChaseSampler,
    estimate=estimate,
)
