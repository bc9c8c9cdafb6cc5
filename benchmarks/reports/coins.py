"""The findings of the report on Coin Triangle."""

from random import Random

from sample import PlanRunner, figure

from playhall.bots.coins.greedy import Greedy
from playhall.bots.coins.learner import train
from playhall.bots.coins.memory import blank_memory
from playhall.engine import Match
from playhall.engine.games.coins import Options
from playhall.engine.players.entries import Entry

AGES, LEARNERS, PATIENCE = (16, 50, 150), 10, 2_000


def run(runner: PlanRunner) -> None:
    for table in runner.play("coins-opening", opening):
        counts = table.counts()
        print(f"  against {table.seats[1]}: 4 7 wins {counts['won']} of {counts['opened']} games")
    for table in runner.play("coins-switch"):
        means = ", ".join(f"{bot} {table.mean(bot):.2f}" for bot in table.bots)
        print(f"  a win worth {table.options['win_points']}: {means}")
    print(f"\nGames until N = 0 is chosen, once a win falls from 10 to 0 ({LEARNERS} learners)")
    for age, forget in [*((age, 0.0) for age in AGES), (AGES[-1], 0.2)]:
        waits = [relearning(age, forget, Random(seed)) for seed in range(LEARNERS)]
        print(f"  after {age} games, forget {forget}: {figure(waits):.0f}, at most {max(waits)}")


def opening(match: Match) -> dict[str, int]:
    opened = match.seats[0] == "memo" and match.played(1) == {0: "4 7"}
    return {"opened": int(opened), "won": int(opened and match.outcome.winners == (0,))}


def relearning(age: int, forget: float, rng: Random) -> int:
    memory, greedy = blank_memory(), Entry("greedy", Greedy)
    train(memory, Options(win_points=10), greedy, range(age), forget, rng)
    for games in range(1, PATIENCE):
        train(memory, Options(win_points=0), greedy, range(1), forget, rng)
        if memory.best().n == 0:
            return games
    return PATIENCE
