"""A bot that draws from the global `random` or NumPy still repeats its games."""

import random
import subprocess
import sys

import numpy as np
import pytest

from playhall.engine import Bot, start
from playhall.engine.players.remote.host import BotHost
from playhall.engine.table.seating import make_table
from tests.support import PATIENCE

DRAWS = """import random
from playhall.engine import Bot
AT_IMPORT = random.random()
class Draws(Bot):
    def __init__(self):
        self.first = random.random()
    def act(self, view):
        import numpy, helper
        now = self.first, random.gauss(0, 1), numpy.random.normal()
        self.note(" ".join(f"{draw:.9f}" for draw in (AT_IMPORT, *helper.AT_IMPORT, *now)))
        return "take"
"""
HELPER = "import random, numpy\nAT_IMPORT = random.random(), numpy.random.rand()"


def notes(match):
    assert match.faults == ()
    return [note.text for step in match.steps for note in step.notes.values()]


def test_a_files_draws_follow_from_the_seed_whatever_its_process_played_before(tmp_path):
    (tmp_path / "draws.py").write_text(DRAWS)
    (tmp_path / "helper.py").write_text(HELPER)
    table = make_table("fruit", {}, [str(tmp_path / "draws.py")] * 2)

    def draws(seeds, in_process):
        with BotHost(PATIENCE, in_process) as host:
            return {seed: notes(table.start(seed, notes=True, host=host).run()) for seed in seeds}

    apart = draws([1, 2], in_process=False)
    assert apart == draws([2, 1], in_process=True)
    columns = list(zip(*map(str.split, apart[1] + apart[2]), strict=True))
    # Imports draw the same each time. Constructors differ by seat and game, and moves all differ.
    assert [len(set(column)) for column in columns] == [1, 1, 1, 4, 8, 8]


@pytest.mark.parametrize("in_process", [False, True])
def test_a_bot_that_has_no_use_for_numpy_does_not_load_it(tmp_path, in_process):
    (tmp_path / "plain.py").write_text(
        "import sys\nfrom playhall.engine import Bot\nclass Plain(Bot):\n"
        " def act(self, view): assert 'numpy' not in sys.modules; return 'take'"
    )
    flags = ["--strict", "--json", "--time-limit", "60", *["--in-process"] * in_process]
    command = ["-m", "playhall.viz.cli", "fruit", "--bots", "./plain.py,dumb", *flags]
    subprocess.run([sys.executable, *command], cwd=tmp_path, check=True, capture_output=True)


class Draws(Bot):
    def act(self, view):
        self.note(f"{random.gauss(0, 1)} {np.random.normal()}")
        return "take"


@pytest.mark.parametrize("entry", [Draws, Draws()])
def test_a_class_is_seeded_and_the_callers_own_draws_go_on_undisturbed(entry):
    def callers_draw():
        return random.gauss(0, 1), np.random.normal()

    def seed_callers(seed):
        random.seed(seed)
        np.random.seed(seed)

    seed_callers(7)
    expected = [callers_draw() for _ in range(4)]
    undisturbed = notes(start("fruit", [entry, entry], seed=1, notes=True).run())
    seed_callers(7)
    driver = start("fruit", [entry, entry], seed=1, notes=True)
    between_steps = []
    while driver.step():
        between_steps.append(callers_draw())
    assert between_steps == expected
    assert notes(driver.match) == undisturbed
    assert len(set(undisturbed)) == 4
