"""What Gunslinger's sampler makes of the shots, and whether its odds come true."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest
from msgspec import structs

from playhall.bots.gunslinger.worlds import beliefs
from playhall.bots.gunslinger.worlds.friendships import draw_friends
from playhall.bots.gunslinger.worlds.sampler import GunslingerSampler
from playhall.bots.gunslinger.worlds.styles import STYLES
from playhall.engine import Bot, play_out, start
from playhall.engine.games.gunslinger import shoot
from playhall.engine.match.imagination import Imagination
from playhall.engine.testing import situation
from playhall.viz.session.decisions import TurnJudge
from tests.bots.calibration import calibrate
from tests.bots.gunslinger import claims
from tests.support import sample, thorough_only

CAREFUL = STYLES["careful"].bots
RELATION_BIAS, FATE_BIAS = 0.01, 0.05
"""What is allowed. A fate also depends on how well a shipped bot stands in for the real one."""
LEAST_SKILL = {"two others are friends": 0.22, "one is another's enemy": 0.14}
"""A seat's own friends give some skill, with no shot seen."""


def worlds_after(rounds, count=200, **options):
    """Seat 0's worlds. A round is the targets by shooter."""
    match = start("gunslinger", "human", seed=1, **options).match
    for targets in rounds:
        for seat in list(match.waiting):
            match.submit(seat, shoot(targets.get(seat)))
    imagination, rng = Imagination(match.game, match.briefings[0]), Random(0)
    for view in [*match.past_views().get(0, []), match.view(0)]:
        imagination.see(view)
    return [imagination.imagine(rng) for _ in range(count)]


def strangers():
    """The seats that are not seat 0's friends."""
    briefing = start("gunslinger", seed=1).match.briefings[0]
    return [seat for seat in range(1, 10) if seat not in briefing.friends]


def share(worlds, relation, seat, other):
    return fmean(other in getattr(world.deal, relation)[seat] for world in worlds)


def test_before_a_shot_any_stranger_is_as_likely_as_another_to_be_after_me():
    worlds = worlds_after([], count=600)
    for seat in strangers():
        assert share(worlds, "enemies", seat, 0) == pytest.approx(2 / 7, abs=0.07)


def test_a_seat_does_not_shoot_its_friend_and_joins_in_against_its_enemy():
    opener, target, second, *_ = strangers()
    worlds = worlds_after([{}, {opener: target}, {opener: target, second: target}])
    assert share(worlds, "friends", opener, target) < 0.02
    assert share(worlds, "friends", second, target) < 0.02
    assert share(worlds, "enemies", second, target) > 0.7


def test_one_who_avenges_a_seat_is_likely_its_friend():
    opener, victim, avenger, idler, *_ = strangers()
    worlds = worlds_after([{}, {opener: victim}, {avenger: opener}])
    assert share(worlds, "friends", avenger, victim) > 0.5 > share(worlds, "friends", idler, victim)


def test_a_silent_ring_is_careful_and_one_who_sprays_shots_is_not():
    wild, *others = strangers()
    worlds = worlds_after([{wild: target} for target in others[:4]])
    assert fmean(world.seats[wild] in ("dumb", "dumb1") for world in worlds) > 0.8
    seated = Counter(bot for world in worlds_after([{}] * 3) for bot in world.seats[1:])
    assert sum(seated[bot] for bot in (*CAREFUL, "g5")) > 0.98 * seated.total()


@pytest.mark.parametrize("friends", [1, 2, 3, 4])
def test_with_no_clues_every_graph_of_friendships_is_as_likely(friends):
    """Six seats have 15, 70, 70 and 15 such graphs, of which 3, 7, 7 and 3 suit seat 0."""
    rng, own = Random(0), range(1, friends + 1)
    graphs = Counter(tuple(draw_friends(0, own, [[0] * 6] * 6, rng)) for _ in range(700))
    assert len(graphs) == (3 if friends in (1, 4) else 7)
    assert list(graphs.values()) == pytest.approx([700 / len(graphs)] * len(graphs), rel=0.3)


@pytest.mark.parametrize(
    ("players", "friends", "enemies"),
    [(2, 0, 0), (2, 1, 0), (3, 0, 2), (4, 1, 2), (10, 9, 0), (10, 5, 4), (11, 6, 1), (60, 20, 30)],
)
def test_people_who_shoot_their_friends_are_imagined_at_any_table(players, friends, enemies):
    """Each seat shoots each other in turn, and nobody is hit twice in a round."""
    rounds = [{seat: (seat + gap) % players for seat in range(players)} for gap in range(1, 9)]
    options = {"players": players, "friends": friends, "enemies": enemies}
    for world in worlds_after(rounds[: players - 1], count=2, **options):
        assert world.game.fits(world.options, world.deal)
        assert len(play_out(world)) == players


@pytest.mark.parametrize(
    "values",
    [
        {"shots": [(1, 2), (3, 2), (0, 4)], "round": 30},
        {"dead": [4, 5], "quiet": 9},
        {"players": 5, "friends": [1], "enemies": [2]},
    ],
)
def test_a_made_up_turn_can_be_imagined(values):
    class Dreamer(Bot):
        def act(self, view):
            self.world = self.imagine()
            return "hold"

    turn, bot = situation("gunslinger", **values), Dreamer()
    turn.decide(bot)
    assert (bot.world.briefings[0], bot.world.view(0)) == (turn.briefing, turn.view)
    assert play_out(bot.world)


@pytest.fixture(scope="module")
def turns():
    return list(claims.turns_of(claims.fresh_games(sample(400))))


def check_odds(turns):
    found = calibrate(turns, claims.relations_and_fates)
    for kind, calibration in found.items():
        is_fate = kind.startswith("it ")
        assert calibration.bias < (FATE_BIAS if is_fate else RELATION_BIAS), kind
    for kind, least in LEAST_SKILL.items():
        assert found[kind].skill > least, kind


def test_its_odds_come_true_among_the_shipped_bots(turns):
    check_odds(turns)


def test_its_odds_come_true_among_the_2013_entrants(data):
    check_odds(claims.turns_of(claims.recorded_games(sample(400), data)))


def relations_with(turns, monkeypatch, scale):
    weights = beliefs.fitted_weights()
    scaled = weights._replace(friend=scale * weights.friend, enemy=scale * weights.enemy)
    monkeypatch.setattr(beliefs, "fitted_weights", lambda: scaled)
    return calibrate(turns, claims.relations)


@thorough_only
def test_a_sampler_that_is_too_sure_would_be_caught(turns, monkeypatch):
    found = relations_with(turns, monkeypatch, scale=10)
    assert found["one is another's enemy"].bias > RELATION_BIAS


def test_a_sampler_that_ignores_the_shots_would_be_caught(turns, monkeypatch):
    found = relations_with(turns, monkeypatch, scale=0)
    for kind, least in LEAST_SKILL.items():
        assert found[kind].skill < least, kind


def test_a_sampler_that_mistakes_the_styles_would_be_caught(turns):
    class AllWild(GunslingerSampler):
        def sample(self, rng):
            return structs.replace(super().sample(rng), bots=["dumb1"] * self.briefing.players)

    found = calibrate(turns[:30], claims.relations_and_fates, AllWild)
    assert found["it fires this round"].bias > FATE_BIAS


@pytest.mark.parametrize("seed", range(sample(5)))
def test_review_marks_opening_fire_in_a_silent_ring(seed):
    """Among the 2013 entrants, a first shot at a seat that is no enemy cost 1.3 points."""
    driver = start("gunslinger", ["g5", *CAREFUL], seed=seed, players=10)
    for _ in range(4):
        driver.step()
    briefing = driver.match.briefings[0]
    neutral = min(set(range(1, 10)) - {*briefing.friends, *briefing.enemies})
    for target in (neutral, briefing.friends[0]):
        judgement = TurnJudge(driver.match, 0, 3).judge(shoot(target))
        assert judgement.advice.move == "hold"
        assert judgement.grade in ("mistake", "blunder")
        assert judgement.cost == pytest.approx(1.3, abs=0.3 + 2 * judgement.margin)
