"""What Fruit Salad's sampler makes of the bowls, and whether its odds come true."""

from random import Random
from statistics import fmean

import pytest

from playhall.bots.fruit import Champion
from playhall.bots.fruit.worlds import sampler, takers
from playhall.bots.fruit.worlds.platters import Platters
from playhall.engine import BadInput, Bot, play_out, start
from playhall.engine.games.fruit import value_of
from playhall.engine.match.imagination import Imagination
from playhall.engine.testing import situation
from tests.bots.calibration import calibrate
from tests.bots.fruit import claims
from tests.support import sample, thorough_only

BIAS = 0.015
COMMON, LATER, SERVED = (
    "a fruit is over a twelfth of the platter",
    "a later bowl beats this one",
    "another seat has a bowl",
)


def after(moves, **options):
    """A match, after moves such as `ppt`, which are passes and takes."""
    match = start("fruit", "human", seed=1, **options).match
    for move in moves:
        match.submit(*match.waiting, move)
    return match


def worlds_of(match, count=100):
    """Those of the seat that is to move."""
    (seat,) = match.waiting
    imagination, rng = Imagination(match.game, match.briefings[seat]), Random(0)
    for view in [*match.past_views().get(seat, []), match.view(seat)]:
        imagination.see(view)
    return [imagination.imagine(rng) for _ in range(count)]


def test_a_seat_that_has_seen_a_whole_round_knows_the_platter():
    match = after("ppt" + "pt" + "t" + "pp", players=3)  # seat 0 saw every bowl of round 0
    worlds = worlds_of(match)
    assert {world.deal.platter for world in worlds} == {match.deal.platter}
    assert len({world.deal.bowls[1] for world in worlds}) > 90


def test_it_learns_that_a_platter_has_only_two_fruits():
    def others(match):
        return fmean(sum(world.deal.platter[:10]) for world in worlds_of(match))

    assert others(after("ptptptpt", platter="uniform2")) < 3 < others(after("", platter="uniform2"))


def test_a_skipped_bowl_went_to_a_seat_ahead_and_a_passed_one_behind():
    match = after("pt" + "pppt" + "p", players=6)
    assert list(match.waiting) == [2]
    taken_by = {world.overview().takers for world in worlds_of(match)}
    assert taken_by == {(ahead, behind) for ahead in (0, 1) for behind in (3, 4, 5)}


def test_seats_that_let_every_bowl_by_are_choosy():
    passes = "".join("p" * hungry + "t" for hungry in range(11, 6, -1))
    worlds = worlds_of(after(passes + "p" * 5))
    assert fmean(world.seats[0] == "champion" for world in worlds) > 0.9
    worlds = worlds_of(after("t" * 8))
    assert fmean(world.seats[0] == "dumb" for world in worlds) > 0.7


def test_a_choosy_seat_likes_the_bowl_that_it_took_and_a_coin_tosser_need_not():
    rng, bowl = Random(0), (6, 6, *[0] * 10)

    def worth(style):
        tastes = [takers.draw_tastes([bowl], (12,) * 12, style, rng) for _ in range(200)]
        return fmean(value_of(bowl, each) for each in tastes)

    tosser, *choosy = map(worth, takers.STYLES)
    assert tosser == pytest.approx(78, abs=6)
    assert min(choosy) > 95


@pytest.mark.parametrize(
    ("players", "bowl", "platter"),
    [(2, 1, "uniform"), (2, 10_000, "power2"), (3, 2, "uniform2"), (40, 1, "random")],
)
@pytest.mark.parametrize("index", [0, -1], ids=["all pass", "all take"])
def test_people_who_never_choose_are_imagined_at_any_table(players, bowl, platter, index):
    match = after("", players=players, bowl=bowl, platter=platter)
    while not match.over:
        (seat,) = match.waiting
        if seat == 1 and len(match.steps) % (players // 4 + 1) < 2:
            (world,) = worlds_of(match, 1)
            assert world.game.fits(world.options, world.deal)
            assert (world.past_views().get(1), world.waiting) == (
                match.past_views().get(1),
                match.waiting,
            )
        match.submit(seat, match.moves(seat)[index])


class Dreamer(Bot):
    def act(self, view):
        self.world = self.imagine()
        return "take"


@pytest.mark.parametrize(
    "values",
    [{"value": 144}, {"seat": 3, "number": 7}, {"seat": 11, "round": 1, "passes_left": 2}],
)
def test_a_made_up_turn_can_be_imagined(values):
    turn, bot = situation("fruit", **values), Dreamer()
    turn.decide(bot)
    assert bot.world.waiting == {turn.briefing.seat: turn.view}
    assert play_out(bot.world)


def test_a_made_up_turn_that_no_game_leads_to_is_refused():
    with pytest.raises(BadInput, match="No game leads to this turn"):
        situation("fruit", seat=4, number=1, passes_left=2).decide(Dreamer)


@pytest.fixture(scope="module")
def turns():
    return list(claims.turns_of(claims.fresh_games(sample(750))))


def test_its_odds_come_true(turns):
    found = calibrate(turns, claims.bowls_and_takers)
    for kind, calibration in found.items():
        assert calibration.bias < BIAS, kind
    assert found[COMMON].skill > 0.5
    assert found[LATER].skill > 0.15
    assert found[SERVED].skill > 0.4


def test_a_sampler_that_takes_every_mix_to_be_even_would_be_caught(turns, monkeypatch):
    class Even(Platters):
        def draw(self, mix, rng):
            self.settled = [0] * 12
            return super().draw((1,) * 12, rng)

    monkeypatch.setattr(sampler, "Platters", Even)
    assert calibrate(turns, claims.bowls_and_takers)[LATER].bias > BIAS


def test_a_sampler_whose_seats_grab_the_first_bowl_would_be_caught(turns, monkeypatch):
    monkeypatch.setattr(takers, "_draw_taker", lambda places, *_: places[0])
    assert calibrate(turns, claims.bowls_and_takers)[SERVED].bias > BIAS


@thorough_only
@pytest.mark.parametrize(
    ("moves", "options"),
    [("", {}), ("ptp", {"platter": "power2"}), ("pt", {"bowl": 1}), ("ppt", {"bowl": 30})],
)
def test_the_coachs_price_of_a_pass_is_within_its_margin_of_play_in_the_worlds(moves, options):
    match = after(moves, players=5, **options)
    ((seat, view),) = match.waiting.items()
    coach = Champion().sit(match.game, match.briefings[seat], 0, False)
    for each in [*match.past_views().get(seat, []), view]:
        coach.see(each)
    priced = coach.appraise(view, ["pass"])
    bots = ["champion" if other == seat else "dumb" for other in range(5)]
    taken = []
    for seed, world in enumerate(worlds_of(match, 1_500)):
        world.submit(seat, "pass")
        play_out(world, bots=bots, seed=seed)
        bowl = world.deal.bowls[0][world.overview().takers.index(seat)]
        taken.append(value_of(bowl, coach.briefing.preferences))
    assert fmean(taken) == pytest.approx(priced.worth["pass"], abs=priced.margins["pass"])
