"""A user's script, written against release 5bc595b. It runs in an empty folder."""

from pathlib import Path

from playhall.engine import BadInput, Bot, Driver, IllegalMove, Match, load_replay, play, start
from playhall.engine.rl import env
from playhall.engine.testing import situation


class Picky(Bot):
    def __init__(self, margin=1.1):
        self.margin = margin

    def act(self, view):
        bar = self.margin * self.briefing.average
        self.note(f"{view.value} against {bar:.0f}", gauges={"bowl": view.value, "bar": bar})
        return "take" if view.must_take or view.value >= bar else "pass"


class First(Bot):
    def act(self, view):
        return self.moves(view)[0]


class Broken(Bot):
    def act(self, view):
        raise ValueError("not written yet")


match = play("fruit", [Picky(1.2), Picky, Picky(0.9)], seed=7, bowl=20, record="game.jsonl")
print(isinstance(match, Match), match.seats, match.scores, match.faults, match.over)
print(match.played(1), match.steps[0].notes[0].gauges)

replay = load_replay("game.jsonl")
print(replay.complete, replay.damage, replay.path.name, replay.scores == match.scores)
print(replay.view(0, step=0).bowl, replay.result().steps)
Path("turn.png").write_bytes(replay.picture(step=3, seat=0, thoughts=True, size=(640, 360)))
print(Path("turn.png").read_bytes()[1:4])

driver = start("gunslinger", ["human", First, First], seed=1)
match = driver.run()
try:
    match.submit(0, "shoot 0")
except IllegalMove:
    print("refused", len(match.steps), sorted(match.waiting), list(match.moves(0)))
match.submit(0, match.moves(0)[-1])
print(isinstance(driver, Driver), match.played(1), match.view(0).last_move)
driver.undo(0)
print(len(match.steps), match.undos, driver.step())
driver.close()

for game in ("coins", "cops", "gunslinger"):
    roles = 6 if game == "cops" else 2 if game == "coins" else 5
    print(game, play(game, [First] * roles, seed=3).scores)
print(play("together", [First, First], seed=3, max_rounds=20).scores)

(fault, *_) = play("coins", [Broken, First], seed=1, rows=2).faults
print(fault.seat, fault.step, fault.kind, "api_script.py, line" in fault.message)

try:
    play("fruit", "nobody")
except BadInput:
    print("no such bot")

print(situation("coins", rows=2).decide(First))

learner = env("coins", ["agent", First], rows=3)
learner.reset(seed=1)
for _ in learner.agent_iter():
    observation, reward, ended, _, _ = learner.last()
    learner.step(None if ended else observation["action_mask"].argmax())
print(reward)
