"""Made-up turns are consistent, and the page that teaches them runs."""

import re

import pytest

from playhall.engine import BadInput, Bot, IllegalMove, start
from playhall.engine.contract.registry import game_names, load_roster
from playhall.engine.table.trial_tables import load_trials
from playhall.engine.testing import situation
from tests.support import ROOT


@pytest.mark.parametrize("game", game_names())
def test_shipped_bots_can_decide_in_any_seat(game):
    rivals = load_trials(game).rivals
    for seat in range(len(start(game).match.seats)):
        turn = situation(game, seat=seat)
        assert turn.decide(load_roster(game).bots[rivals[turn.role][0]])


@pytest.mark.parametrize("game", ["coins", "gunslinger", "together"])
def test_no_values_give_a_real_opening(game):
    match = start(game, seed=0).match
    assert (situation(game).briefing, situation(game).view) == (match.briefings[0], match.view(0))


@pytest.mark.parametrize("value", [12, 77, 78, 144])
def test_a_bowl_is_made_to_fit_its_value(value):
    turn = situation("fruit", value=value, passes_left=0)
    worth = sum(a * b for a, b in zip(turn.view.bowl, turn.briefing.preferences, strict=True))
    assert (worth, sum(turn.view.bowl), turn.view.must_take) == (value, 12, True)


def test_a_list_means_the_field_and_a_number_the_option():
    assert situation("fruit", bowl=5).briefing.bowl_size == 5
    assert situation("fruit", bowl=[2] * 12).view.value == 156
    assert len(situation("gunslinger", enemies=5).briefing.enemies) == 5


def test_the_rest_follows_from_what_is_given():
    turn = situation("gunslinger", enemies=range(1, 10), shots=[(0, 3), (2, 3)])
    assert (turn.briefing.friends, turn.view.last_move, turn.view.round) == ((), "shoot 3", 2)
    assert (turn.view.alive[3], turn.view.news[0].died) == (False, (3,))
    view = situation("together", held=[0, 4], beside={"e": [2]}).view
    assert (view.players[2], view.trails[2], view.trails[8]) == ((2,), (2,), (0, 4))
    view = situation("coins", rows=3, coins=[1, 2], seat=1).view
    assert (sum(view.taken), view.turn % 2) == (4, 0)


def test_a_cop_smells_a_robber_that_it_cannot_see():
    city = situation("cops").briefing.city
    view = situation("cops", seat=2, at=city.foot.next[city.start][0], robber=city.start).view
    assert (view.smell, view.pieces[0], view.world) == (1, None, 1)
    assert sum(situation("cops", loot=1_000).view.balances) == 5_000


@pytest.mark.parametrize(
    ("game", "values", "words"),
    [
        ("fruit", {"valeu": 3}, "Did you mean value"),
        ("fruit", {"value": "high"}, "wrong kind"),
        ("fruit", {"value": 500}, "12 to 144"),
        ("fruit", {"must_take": True, "passes_left": 2}, "does not fit"),
        ("fruit", {"seat": 12}, "0 to 11"),
        ("gunslinger", {"friends": [1], "enemies": [1]}, "once"),
        ("gunslinger", {"dead": [0]}, "no turn"),
        ("together", {"beside": {"up": [1]}}, "direction"),
        ("coins", {"coins": [22]}, "1 to 21"),
        ("cops", {"at": "nowhere"}, "no corner"),
    ],
)
def test_an_impossible_turn_is_refused(game, values, words):
    with pytest.raises(BadInput, match=words):
        situation(game, **values)


def test_an_illegal_decision_raises():
    class Stubborn(Bot):
        def act(self, view):
            return "P"

    assert situation("fruit").decide(Stubborn) == "pass"
    with pytest.raises(IllegalMove, match="must take"):
        situation("fruit", must_take=True).decide(Stubborn())


def test_the_page_runs_and_shows_the_real_starter(cli, tmp_path, monkeypatch):
    page = (ROOT / "docs" / "writing-bots.md").read_text("utf-8")
    starter, *blocks = re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)
    cli("new-bot", "fruit", tmp_path / "mine.py")
    assert starter in (tmp_path / "mine.py").read_text()
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for block in blocks:
        exec(block, names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()
    examples = re.findall(r"`(situation\(\".*?\))`", page)
    assert len(examples) >= len(game_names())
    for example in examples:
        eval(example, names)
