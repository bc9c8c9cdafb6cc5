import pickle
import statistics

import pytest

from playhall.bots.gunslinger import Champion
from playhall.bots.gunslinger.champion import LARGEST_RING
from playhall.engine import play
from playhall.engine.games.gunslinger import Deal, Gunslinger, Options
from tests.support import reseated_games, sample

CAREFUL = "2xvulture,2xsheriff,2xavenger,wingman,hothead"


def after(*rounds, players=10, friends=(1, 2), enemies=(3, 4), **parameters):
    """The champion in seat 0 and its view, after rounds given as {shooter: target}."""
    others = ((),) * (players - 1)
    state = Gunslinger().start(Options(players, 0, 0), Deal((friends, *others), (enemies, *others)))
    bot = Champion(**parameters).sit(Gunslinger(), state.briefing(0), seed=0, noting=True)
    for shots in rounds:
        bot.see(state.view(0))
        state.apply(dict.fromkeys(state.living) | shots)
    bot.see(state.view(0))
    return bot, state.view(0)


def move_after(*rounds, **table):
    bot, view = after(*rounds, **table)
    return bot.act(view)


@pytest.mark.parametrize("players", [5, 10, 40])
@pytest.mark.parametrize("rounds", [[], [{}] * 9, [{3: 0}, {}], [{3: 1}, {1: 3, 2: 3}, {}]])
def test_it_never_breaks_a_silence(rounds, players):
    assert move_after(*rounds, players=players) == "hold"


def test_bold_makes_it_open_fire_where_enemies_are_few():
    assert move_after(bold=0.3) in ("shoot 3", "shoot 4")
    assert move_after(bold=0.3, enemies=(3, 4, 5)) == "hold"


@pytest.mark.parametrize(
    ("rounds", "move"),
    [
        pytest.param([{3: 0}], "shoot 3", id="it answers an enemy"),
        pytest.param([{5: 0}], "shoot 5", id="it answers a neutral"),
        pytest.param([{1: 4}] * 2, "shoot 4", id="it joins a friend against an enemy"),
        pytest.param([{5: 4}] * 9, "shoot 4", id="it adds a last shot before the game ends"),
        pytest.param([{5: 6}], "hold", id="it keeps out of a quarrel between neutrals"),
        pytest.param([{5: 6}, {6: 5, 7: 5}], "hold", id="it lets a fight end"),
    ],
)
def test_worked_examples(rounds, move):
    assert move_after(*rounds) == move


def test_with_the_numbers_on_its_side_it_goes_for_the_last_enemy():
    rounds = [{7: 1}, {1: 7, 2: 7, 8: 3}, {3: 8, 4: 8}]
    assert move_after(*rounds, friends=(1, 2, 3, 4, 5, 6), enemies=(8, 9)) == "shoot 9"


def test_it_spares_a_friend_who_shoots_at_it():
    assert move_after(*[{1: 0}] * 3) != "shoot 1"


def test_its_note_says_who_the_target_is_and_what_the_shot_brings():
    bot, view = after(*[{5: 4}] * 9)
    bot.act(view)
    note = bot.latest_note
    assert note.text.startswith("Seat 4 is an enemy under fire. A shot kills 9 times in 10")
    assert note.text.endswith("mostly in dead enemies.")
    assert next(iter(note.heat)) == "4"
    assert note.reasons["5"].startswith("a neutral who may be shot back at; a shot kills")


def test_what_it_predicts_does_not_depend_on_when_it_was_asked():
    """After an undo, a fresh bot only sees the earlier turns."""
    rounds = [{5: 6}, {6: 5, 7: 5, 3: 6}, {3: 6, 8: 3}]
    fresh, view = after(*rounds)
    asked, earlier = after(*rounds[:2])
    asked.act(earlier)
    asked = pickle.loads(pickle.dumps(asked))
    asked.see(view)
    assert asked.predict(view) == fresh.predict(view)


def test_in_a_huge_ring_it_joins_a_fight_against_an_enemy():
    assert move_after({5: 4}, players=1_000) == "shoot 4"


@pytest.mark.parametrize("players", [2, 3, LARGEST_RING, LARGEST_RING + 2])
def test_it_plays_at_any_table(players):
    match = play("gunslinger", "champion,dumb", players=players, seed=1, notes=True)
    assert not match.faults


@pytest.mark.parametrize(
    ("field", "options", "games"),
    [
        ("8xg5,dumb1", {}, 2500),
        (f"{CAREFUL},dumb1", {"enemies": 2, "friends": 6}, 1500),
    ],
)
def test_it_leads_g5_on_the_same_deals(field, options, games):
    def scores(bot):
        matches = reseated_games("gunslinger", f"{bot},{field}", sample(games), **options)
        return [match.scores[match.seats.index(bot)] for match in matches]

    assert statistics.fmean(scores("champion")) > statistics.fmean(scores("g5"))
