"""The worlds that the robber and the cops imagine fit all that they saw, whoever played."""

import pickle
from collections import Counter
from random import Random

import pytest

from benchmarks.cops_odds import given_and_real, guesses
from playhall.bots.cops.claims import honest_claims
from playhall.engine import play
from playhall.engine.contract.registry import load_game
from playhall.engine.games.cops import ROBBER, Action, Claim, Options, Stride, ballot, inform
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.games.cops.legality import kinds_for, may_bribe, may_offer_or_accuse, pushes
from playhall.engine.games.cops.rules import Deal
from playhall.engine.games.cops.views import reachable
from playhall.engine.match.imagination import Imagination
from playhall.engine.match.match import Match
from playhall.engine.players.play_out import play_out
from playhall.engine.testing import situation
from playhall.maps.generator import generate
from tests.support import THOROUGH

GAME = load_game("cops")
TOWN = read_city("town")


def unruly_move(briefing, view, rng, offering):
    """Any legal move, with lies and deals, from a robber who lasts long enough to be followed."""
    city = briefing.city
    match view.phase:
        case "register":
            kind = rng.choice(["cop-foot", "cop-car"]) if briefing.seat else "robber"
            return f"register {rng.choice(['AX', 'AX', 'A3', 'AY', 'Bob'])} {kind}"
        case "inform" if briefing.seat:
            claims = honest_claims(briefing, view)
            if rng.random() < 0.05:
                corner = rng.choice(reachable(city, view.cops[briefing.seat]))
                world = rng.choice([view.world, rng.randint(0, view.world)])
                claims = [Claim(view.names[0], corner, ROBBER, world, rng.choice([100, -100]))]
            return inform(claims)
        case "inform" | "plan":
            return rng.choice(GAME.moves(briefing, view))
        case "vote":
            return ballot(rng.sample(view.talk.voters, len(view.talk.voters)))
    if may_bribe(briefing, view) and rng.random() < 0.5:
        return "bribe"
    strides = []
    for body, piece in view.bodies(briefing.seat).items():
        kind = rng.choice(kinds_for(city, piece))
        corners = rng.sample(reachable(city, piece, kind), len(reachable(city, piece, kind)))
        if not body and rng.random() < 0.97:
            near = {corner for cop in view.cops.values() for corner in reachable(city, cop)}
            to_bank = city.foot.steps_to(city.banks[view.world // 20 % 6])
            corners.sort(
                key=lambda corner: (corner in near, to_bank[corner] * (rng.random() < 0.8))
            )
        strides.append(Stride(corners[0], kind, body))
    is_clean = may_offer_or_accuse(briefing, view)
    offers = view.intrigue.offers or ()
    action = Action(
        tuple(strides),
        offer=is_clean and rng.random() < offering,
        accused=tuple(rng.sample(briefing.cop_seats, 2))
        if is_clean and rng.random() < 0.04
        else (),
        picked=tuple(rng.sample(offers, rng.randint(0, len(offers)))),
        push=rng.choice(pushes(city, view) or [None]),
    )
    return str(action)


def unruly_game(seed, twist):
    rng = Random(seed)
    city = rng.choice([TOWN, generate(30, seed % 3, "small")])
    options = Options(city, twist, rng.randint(2, 5), rng.choice([1, 20, 30, 40]))
    match = Match(GAME, options, Deal(), ["x"] * (options.cops + 1), seed)
    offering = rng.choice([0, 0.01, 0.05, 0.3])
    while not match.over:
        for seat, view in list(match.waiting.items()):
            match.submit(seat, unruly_move(match.briefings[seat], view, rng, offering))
    return match


def replayed(match, seat):
    """The seat's view at each turn and at the end, with every move checked, and the last state."""
    again = Match(GAME, match.options, match.deal, match.seats, 0)
    views = []
    for step in match.steps:
        assert list(step.moves) == list(again.waiting)
        if seat in step.moves:
            views.append(again.view(seat))
        for mover, move in step.moves.items():
            again.submit(mover, str(move))
    return [*views, again.view(seat)], again


def check_worlds(match, seat, rng, share):
    views, _ = replayed(match, seat)
    imagination = Imagination(GAME, match.briefings[seat])
    for turn, view in enumerate(views, 1):
        imagination.see(view)
        if turn == len(views) or rng.random() < share:
            world = imagination.imagine(rng)
            imagined, again = replayed(world, seat)
            assert world.briefings[seat] == match.briefings[seat]
            assert imagined == views[:turn]
            assert vars(world.position()) == vars(again.position())


@pytest.mark.parametrize("twist", [False, True])
@pytest.mark.parametrize("seed", range(20 if THOROUGH else 3))
def test_a_world_replays_to_every_view_that_the_seat_had(seed, twist):
    match = unruly_game(seed, twist)
    for seat in range(len(match.seats)):
        check_worlds(match, seat, Random(seed), share=0.02)


def imagination_after(match, seat, turns=None):
    imagination = Imagination(GAME, match.briefings[seat])
    for view in replayed(match, seat)[0][:turns]:
        imagination.see(view)
    return imagination


def test_a_draw_does_not_depend_on_earlier_ones_and_survives_pickling():
    match = unruly_game(2, twist=True)
    busy = Imagination(GAME, match.briefings[1])
    views = replayed(match, 1)[0][:-1]
    for view in views:
        busy.see(view)
        busy.imagine(Random(1))
    fresh = imagination_after(match, 1, len(views))
    draws = [each.imagine(Random(0)) for each in (fresh, busy, pickle.loads(pickle.dumps(busy)))]
    assert draws[0].steps == draws[1].steps == draws[2].steps
    assert len(play_out(draws[0], "easy")) == len(match.seats)


@pytest.mark.parametrize("twist", [False, True])
@pytest.mark.parametrize(
    "values", [{"world": 20, "loot": 1000}, {"seat": 2, "world": 21, "phase": "vote", "smell": 2}]
)
def test_a_made_up_turn_has_a_world_too(values, twist):
    turn = situation("cops", map="town", max_moves=15, twist=twist, **values)
    imagination = Imagination(GAME, turn.briefing)
    imagination.see(turn.view)
    world, seat = imagination.imagine(Random(0)), turn.briefing.seat
    assert world.waiting[seat] == turn.view
    assert world.position().smell(seat) == turn.view.smell
    play_out(world, "medium")
    assert world.over


@pytest.mark.parametrize("cops", ["diary-cop,mcgruff", "loner"])
def test_a_cops_odds_come_true_as_often_as_they_say(cops):
    def worst_error(seen):
        return max(abs(given - real) for given, real in given_and_real(seen))

    bots = f"diary-robber,{cops}"
    seen = [each for seed in range(25) for each in guesses(bots, seed, max_moves=30)]
    assert worst_error(seen) < 0.12
    swapped = [(dict(zip(sorted(odds), odds.values(), strict=True)), real) for odds, real in seen]
    assert worst_error(swapped) > 0.2


def test_a_cops_worlds_put_the_robber_where_its_odds_do():
    bots, table = "diary-robber,loner", {"max_moves": 12}
    odds, _ = list(guesses(bots, 0, **table))[-1]
    match = play("cops", bots, seed=0, **table)
    views = match.past_views()[1]
    last = max(n for n, view in enumerate(views) if view.phase == "move" and not view.pieces[0])
    imagination, rng = imagination_after(match, 1, last + 1), Random(0)
    drawn = Counter(imagination.imagine(rng).position().pieces[0].corner for _ in range(300))
    assert max(odds.values()) < 0.9
    assert drawn.keys() <= odds.keys()
    assert {corner: drawn[corner] / 300 for corner in odds} == pytest.approx(odds, abs=0.1)
