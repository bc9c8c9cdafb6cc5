"""A bot imagines a match, copies it and plays it out, wherever the bot runs."""

import pickle
import re
import statistics
from random import Random

import pytest

from playhall.engine import BadInput, Bot, play, play_out, start
from playhall.engine.contract.registry import game_names
from playhall.engine.match.imagination import Imagination
from playhall.engine.testing import situation
from tests.conformance.kits import KITS
from tests.support import ROOT

PAGE = (ROOT / "docs" / "look-ahead.md").read_text("utf-8")
PEEK, *EXCERPTS = re.findall(r"```python\n(.*?)```", PAGE, flags=re.DOTALL)
TREE_SEARCH = ROOT / "examples" / "tree_search.py"


def moves_of(match):
    return [step.moves for step in match.steps]


def people_at(game, **options):
    return start(game, "human", seed=1, **options).match


def test_a_copy_keeps_the_moves_of_a_step_that_is_not_yet_taken():
    match = people_at("gunslinger", players=3, friends=0)
    match.submit(0, "shoot 2")
    trial = match.copy()
    trial.submit(1, "shoot 2")
    trial.submit(2, "hold")
    match.submit(1, "hold")
    match.submit(2, "hold")
    assert (trial.view(0).alive, match.view(0).alive) == ((True, True, False), (True,) * 3)


def test_each_bot_is_shown_its_whole_past_once():
    class Counter(Bot):
        rounds = ()

        def see(self, view):
            self.rounds += (view.round,)

        def act(self, view):
            assert self.rounds == tuple(range(1, view.round + 1))
            return "hold"

    match = people_at("gunslinger", players=2, friends=0, enemies=1)
    for seat in (0, 1, 0, 1, 0):
        match.submit(seat, "hold")
    assert play_out(match, bots=[Counter]) == (1, 1)


def test_a_game_with_an_estimate_stops_early_and_another_plays_on():
    long, short = people_at("together", board="30x30"), people_at("coins")
    scores = play_out(long, "easy", steps=4)
    assert (len(long.steps), long.over, len(scores)) == (4, False, 5)
    assert scores[0] > 4
    assert play_out(short, "easy", steps=1) == short.scores


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"level": "eesy"}, "easy"),
        ({"bots": "gredy"}, "greedy"),
        ({"bots": "human"}, "human cannot play in play_out"),
        ({"bots": ["cmd:python"]}, "Give a shipped bot, or a class|python"),
        ({"bots": "3xgreedy"}, "Shorten the list"),
        ({"steps": -1}, "steps must be a whole number"),
        ({"seed": 0.5}, "seed must be a whole number"),
    ],
)
def test_a_slip_is_named_and_no_move_is_made(arguments, complaint):
    match = people_at("coins")
    with pytest.raises(BadInput, match=complaint):
        play_out(match, **arguments)
    assert match.steps == []


def test_a_bots_own_error_reaches_whoever_plays_it_out():
    class Broken(Bot):
        def act(self, view):
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        play_out(people_at("coins"), bots=[Broken])


def test_imagining_too_soon_says_when_to():
    class Hasty(Bot):
        def start(self):
            self.imagine()

    assert "Do it in act" in play("coins", [Hasty, "greedy"], seed=1).faults[0].message
    with pytest.raises(BadInput, match="Run it with play or situation"):
        Hasty().imagine()


@pytest.mark.parametrize("game", game_names())
def test_the_pages_bot_plays_in_a_process_of_its_own(game, tmp_path):
    quick = PEEK.replace("range(10)", "range(1)").replace("steps=4", "steps=1")
    (tmp_path / "peek.py").write_text(quick, encoding="utf-8")
    others = start(game, level="easy", **KITS[game].smallest[-1]).match.seats[1:]
    bots = [str(tmp_path / "peek.py"), *others]
    match = play(game, bots, seed=3, time_limit=60, **KITS[game].smallest[-1])
    assert (match.over, match.faults) == (True, ())


def test_a_bot_imagines_after_an_undo_and_in_a_pickled_driver():
    driver = start("fruit", "rollout:playouts=4,dumb,dumb", seed=2)
    for _ in range(4):
        driver.step()
    copy = pickle.loads(pickle.dumps(driver))
    assert moves_of(copy.run()) == moves_of(driver.run())
    driver.undo(3)
    assert driver.run().faults == ()


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("coins", {"coins": [4, 7, 9], "last": "wins"}),
        ("coins", {"coins": [1, 2], "seat": 1}),
        ("fruit", {"players": 4, "seat": 3, "round": 1, "value": 90}),
        ("gunslinger", {"enemies": [3, 4], "shots": [(1, 4)], "dead": [2]}),
        ("together", {"held": [0, 1], "beside": {"ne": [2]}, "traces": {"s": [3]}}),
        ("cops", {"seat": 1, "at": "elm-and-1st", "robber": "maple-and-1st"}),
        ("cops", {"seat": 0, "at": "elm-and-1st"}),
    ],
)
def test_a_made_up_turn_can_be_imagined(game, values):
    class Checker(Bot):
        def act(self, view):
            world = self.imagine()
            assert world.waiting[world.focus] == view
            assert world.briefings[world.focus] == self.briefing
            assert len(play_out(world, "easy", steps=20)) == len(world.seats)
            return self.moves(view)[0]

    assert situation(game, **values).decide(Checker)


def test_an_imagined_match_can_be_rewound_and_played_again():
    match = play("coins", "greedy", seed=1)
    imagination = Imagination(match.game, match.briefings[0])
    for view in match.past_views()[0][:3]:
        imagination.see(view)
    world = imagination.imagine(Random(0))
    assert moves_of(world) == moves_of(match)[:4]
    world.rewind(1)
    assert world.past_views() == {0: [match.view(0, 0)]}
    assert play_out(world, bots="learner") == world.scores


def test_the_page_quotes_the_tree_search():
    assert len(EXCERPTS) == 2
    assert [text for text in EXCERPTS if text not in TREE_SEARCH.read_text("utf-8")] == []


@pytest.mark.parametrize("game", game_names())
def test_the_tree_search_plays_every_game(game):
    options = KITS[game].smallest[-1]
    others = start(game, level="easy", **options).match.seats[1:]
    match = play(game, [f"{TREE_SEARCH}:playouts=6", *others], seed=1, time_limit=60, **options)
    assert (match.over, match.faults) == (True, ())


@pytest.mark.parametrize(
    ("game", "base", "others", "options", "deals"),
    [
        ("coins", "novice", "novice", {"rows": 4}, 30),
        ("cops", "random-robber", "diary-cop,mcgruff", {"map": "town", "max_moves": 12}, 8),
        ("fruit", "dumb", "5xdumb", {}, 80),
    ],
)
def test_rollout_beats_the_bot_that_it_rolls_out_with(game, base, others, options, deals):
    """Gunslinger needs minutes to show it, so it is left to benchmarks/look_ahead.py."""

    def score(bot, seed):
        return play(game, f"{bot},{others}", seed=seed, strict=True, **options).scores[0]

    leads = [score("rollout:playouts=30", seed) - score(base, seed) for seed in range(deals)]
    assert statistics.mean(leads) > 2 * statistics.stdev(leads) / deals**0.5


def test_a_match_that_was_played_out_is_refused_and_one_that_a_move_ended_is_not():
    match = people_at("coins", rows=1)
    ended = match.copy()
    ended.submit(0, ended.moves(0)[0])
    assert play_out(ended) == play_out(ended) == play_out(match)
    with pytest.raises(BadInput, match="a copy"):
        play_out(match)
