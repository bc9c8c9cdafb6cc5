import pytest

from playhall.bots.cops.diary_robber import DiaryRobber
from playhall.engine import Driver, play
from playhall.engine.games.cops.events import Robbery
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import reachable
from playhall.engine.table.seating import make_table
from playhall.engine.testing import situation
from tests.engine.games.cops.scripted import HAMLET, Script


def says(bot, game, seat):
    """What a bot that takes over a seat does next."""
    driver = Driver(game.match, make_table("cops", {}, bot).entries, notes=True)
    (question,) = (each for each in driver.ask() if each.seat == seat)
    driver.think([question])
    assert question.failure is None
    return question.move


def robberies(match):
    news = (event for step in range(len(match.steps) + 1) for event in match.overview(step).news)
    return [event.bank for event in news if isinstance(event, Robbery)]


def test_the_default_table():
    view = play("cops", map="town", seed=1).view(0)
    assert view.names == ("OCamlRobber", "OCamlCop", "McGruff3", "McGruff4", "McGruff5", "McGruff6")
    kinds = [piece.kind for piece in play("cops", "idle-cop", map=HAMLET).view(0).pieces[1:]]
    assert kinds == ["cop-foot"] * 3 + ["cop-car"] * 2


def test_mcgruff_informs_what_it_smells_sees_and_finds():
    clear = "inform Rob a robber 1 -100; Rob b robber 1 -100; Rob x robber 1 -100"
    assert says("mcgruff", Script().robber("stay"), 1) == clear
    smelt = "inform Rob a robber 1 33; Rob c robber 1 33; Rob x robber 1 33"
    assert says("mcgruff", Script().robber("move c"), 4) == smelt
    game = Script().turns(". . . . b1 b2", cop4="hq hq hq hq c start").robber("stay")
    assert says("mcgruff", game, 4).endswith("Rob b2 robber 13 100; Rob start robber 8 100")


def test_mcgruff_votes_for_strangers_first_and_later_seats_first():
    game = Script(names=("R", "McGruffX", "Ann", "McGruffX", "Bob", "McGruffX")).robber("stay")
    assert says("mcgruff", game.until("vote"), 1) == "vote 4 2 5 3 1"


@pytest.mark.parametrize(
    ("plan", "move"),
    [
        ("B x foot 1; B a foot 2; B x foot 2", "move a cop-foot"),
        ("B c car 2", "move c cop-car"),
        ("B e foot 2; B a foot 2", "stay"),
        ("C a foot 2", "stay"),
    ],
)
def test_mcgruff_follows_its_first_line_of_the_winning_plan_if_legal(plan, move):
    game = Script().robber("stay").until("plan")
    game.step({1: f"plan {plan}"})
    assert says("mcgruff", game.until("move"), 2) == move


def test_only_a_mcgruff_that_is_told_to_offers_itself():
    def offers(bot, world):
        return "offer" in says(bot, Script(twist=True).to_world(world).until("move"), 1)

    assert [offers("mcgruff", 1), offers("mcgruff:offer=3", 1)] == [False, False]
    assert [offers("mcgruff:offer=3", 3), offers("turncoat", 1)] == [True, True]


def test_a_bribed_turncoat_lies_and_follows_the_scoundrels_but_a_mcgruff_is_silent():
    game = Script(twist=True).robber("move b1").cops({1: "stay; offer"})
    game.robber("bribe", "move start; pick 1").cops().until("plan").step({0: "plan A x foot 6"})
    game.robber("stay")
    assert says("turncoat", game, 1).startswith("inform Rob start robber 5 -100; ")
    assert says("mcgruff", game, 1) == "inform"
    assert says("turncoat", game.until("move"), 1) == "move x cop-foot"


def test_the_diarys_robber_is_only_caught_when_cornered_and_games_differ_by_seed():
    matches = [play("cops", seed=seed) for seed in range(20)]
    assert len({match.scores for match in matches}) > 15
    assert {match.outcome.ending for match in matches} == {"caught", "escaped"}
    for match in matches:
        if match.outcome.ending == "caught":
            city = match.options.map
            view = match.view(0, max(n for n, step in enumerate(match.steps) if 0 in step.moves))
            cops = view.cops.values()
            hot = {
                c
                for cop in cops
                for kind in kinds_for(city, cop)
                for c in reachable(city, cop, kind)
            }
            assert set(reachable(city, view.pieces[0])) <= hot


@pytest.mark.parametrize(
    ("parameters", "first"),
    [("", "b1"), (":target=farthest:sticky=true", "b1"), (":avoid=b1", None)],
)
def test_which_bank_it_robs_on_a_street_of_banks(parameters, first):
    match = play("cops", [f"diary-robber{parameters}", "idle-cop"], map=HAMLET, seed=1)
    assert next(iter(robberies(match)), None) == first


def test_the_dropped_strategies_head_for_other_banks():
    def first_path(target, seed=1):
        match = play("cops", [f"diary-robber:target={target}", "idle-cop"], seed=seed, notes=True)
        return match.steps[1].notes[0].path

    nearest, farthest = first_path("nearest"), first_path("farthest")
    assert len(nearest) < len(first_path("far-from-cops")) <= len(farthest)
    assert len({len(first_path("random", seed)) for seed in range(12)}) > 1


def test_a_robber_that_wants_a_margin_leaves_a_guarded_bank_alone():
    def move(target):
        turn = situation("cops", map=HAMLET, at="start", cops=["b3"] * 5)
        return turn.decide(DiaryRobber(target=target, berth=0))

    assert move("nearest") == "move b1"
    assert move("margin") != "move b1"


def test_it_never_robs_60_and_blackstone(data):
    def robbed(robber):
        games = [play("cops", [robber, "idle-cop"], map=data / "cops" / "hyde-park.wsk", seed=1)]
        return {bank for match in games for bank in robberies(match)}

    assert "60-and-blackstone" in robbed("diary-robber:avoid=none:target=farthest:sticky=true")
    assert "60-and-blackstone" not in robbed("diary-robber:target=farthest:sticky=true")


@pytest.mark.parametrize("cop", ["diary-cop", "bayes-cop"])
def test_a_leading_cop_catches_far_more_than_mcgruffs_alone(cop):
    def catches(bots):
        return sum(
            play("cops", bots, map="town", seed=s).outcome.ending == "caught" for s in range(8)
        )

    assert catches([cop, "mcgruff"]) >= 6
    assert catches("mcgruff") == 0
