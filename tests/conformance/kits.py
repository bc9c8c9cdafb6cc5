"""The little that the conformance suite must be told about each game.

A game from outside gets a kit made from its declared options. PLAYHALL_KITS may name a Python file
whose `KITS` gives, by game, the fields to put in its place.
"""

import os
import runpy
from dataclasses import dataclass, replace
from random import Random

from hypothesis import strategies as st
from msgspec import structs

from playhall.engine.contract.registry import game_names, registered
from playhall.engine.games import cops, fruit
from playhall.engine.games.cops.views import reachable, scent_rings
from playhall.engine.games.fruit.platter import NAMED
from playhall.engine.match.match import Match
from playhall.engine.table.trial_tables import odd_options
from tests.bots.together.world_checker import together_contradictions
from tests.engine.games.cops.scripted import HAMLET


@dataclass
class Kit:
    options: st.SearchStrategy
    """The smallest and oddest options, as typed. Impossible ones are skipped."""
    smallest: list
    """Options at which every bot is always tried."""
    crowded: list
    """The largest tables that the terminal must show."""
    stored: dict
    """Options for a short game, as in the stored playthrough."""
    illegal: list
    """Moves that read well, and that the rules refuse at times."""
    twin: object
    """Given a finished match and a seat, one in which that seat's secrets differ. None if open."""
    outside: bool = False
    """Whether it is from another package. Then it has no stored games, and may lack a twin."""
    contradictions: object = None
    """Given an imagined match with no steps, a seat and its views: what does not fit, in words."""


def replayed(match, deal, choose):
    twin = Match(match.game, match.options, deal, match.seats, match.seed)
    while not twin.over:
        for seat, view in list(twin.waiting.items()):
            twin.submit(seat, choose(twin, seat, view))
    return twin


def same_moves(match):
    return lambda twin, seat, view: match.played(len(twin.steps) + 1)[seat]


def fruit_twin(match, seat, rng: Random):
    """Other tastes, another platter, other bowls taken ahead, and other seats taking them all."""
    n, other = len(match.seats), match.game.deal(match.options, rng)
    takers, bowls = list(match.overview().takers), [list(each) for each in match.deal.bowls]
    for round_ in (0, 1):
        mine = fruit.position_of(seat, n, round_)
        places = {i: fruit.position_of(takers[round_ * n + i], n, round_) for i in range(n)}
        ahead = [i for i in places if places[i] < mine]
        for number in ahead:
            bowls[round_][number] = other.bowls[round_][number]
        for group in (ahead, [i for i in places if places[i] > mine]):
            seats = rng.sample([takers[round_ * n + i] for i in group], len(group))
            for number, taker in zip(group, seats, strict=True):
                takers[round_ * n + number] = taker
    likes = [match.deal.preferences[s] if s == seat else other.preferences[s] for s in range(n)]
    deal = fruit.Deal(tuple(likes), other.platter, tuple(map(tuple, bowls)))

    def choose(twin, mover, view):
        return "take" if takers[view.round * n + view.number] == mover else "pass"

    return replayed(match, deal, choose)


def gunslinger_twin(match, seat, rng):
    other = match.game.deal(match.options, rng)
    mixed = [
        tuple(own[s] if s == seat else others[s] for s in range(len(own)))
        for own, others in zip(structs.astuple(match.deal), structs.astuple(other), strict=True)
    ]
    return replayed(match, type(other)(*mixed), same_moves(match))


def together_twin(match, seat, rng):
    """The same walk from elsewhere on the board, since nobody knows their coordinates."""
    shift = (rng.randrange(100), rng.randrange(100))
    starts = tuple(match.options.board.moved(start, shift) for start in match.deal.starts)
    return replayed(match, type(match.deal)(starts), same_moves(match))


def unseen_detours(match):
    """By step, other moves for the robber that no cop could tell from those it made."""
    city = match.briefings[0].city
    turns = [n for n, step in enumerate(match.steps) if isinstance(step.moves.get(0), cops.Action)]
    detours = {}
    for first, second in zip(turns[::2], turns[1::2], strict=False):
        start, middle, after_cops, end = map(match.overview, (first, first + 1, second, second + 1))
        watched = {cop.corner for cop in (*middle.pieces[1:], *after_cops.pieces[1:])} | {
            *city.banks
        }
        watched |= {c for cop in middle.pieces[1:] for ring in scent_rings(city, cop) for c in ring}
        between = {*reachable(city, start.pieces[0])} & {*reachable(city, end.pieces[0])}
        others = sorted(between - watched - {middle.pieces[0].corner})
        hidden = middle.pieces[0].corner not in watched and not end.intrigue.dirty
        if others and hidden and after_cops.world % 8:
            for step, corner in ((first, others[0]), (second, end.pieces[0].corner)):
                strides = (cops.Stride(corner),)
                detours[step] = str(structs.replace(match.steps[step].moves[0], strides=strides))
    return detours


def cops_twin(match, seat, rng):
    """From a cop, the robber's way is hidden. From the robber, the cops' talk is."""
    detours = unseen_detours(match) if seat else {}

    def choose(twin, mover, view):
        if seat == 0 and view.world % 2 and view.phase in ("inform", "plan", "vote"):
            return rng.choice(twin.moves(mover))
        return (mover == 0 and detours.get(len(twin.steps))) or same_moves(match)(twin, mover, view)

    return replayed(match, match.deal, choose)


KITS = {
    "cops": Kit(
        st.fixed_dictionaries(
            {"map": st.sampled_from([HAMLET, "town"]), "twist": st.booleans()},
            optional={"cops": st.integers(2, 5), "max_moves": st.sampled_from([1, 2, 9, 30])},
        ),
        [
            {"map": HAMLET},
            {"map": HAMLET, "twist": True},
            {"map": HAMLET, "cops": 2, "max_moves": 1},
            {"map": "town", "twist": True, "cops": 3, "max_moves": 10},
        ],
        [{"twist": True}],
        {"map": "town"},
        ["move nowhere", "vote 1 1", "register X robber; stay", "push 0 hq", "accuse 0"],
        cops_twin,
    ),
    "coins": Kit(
        st.fixed_dictionaries(
            {
                "rows": st.integers(1, 5),
                "last": st.sampled_from(["loses", "wins"]),
                "coin_points": st.sampled_from([0, 1, 1000]),
                "win_points": st.sampled_from([0, 10, 1000]),
            }
        ),
        [{"rows": 1}, {"rows": 1, "last": "wins"}, {"rows": 2, "coin_points": 0, "win_points": 0}],
        [{"rows": 10}],
        {"rows": 4},
        ["1", "2 3", "1 4", "1 5", "56", "0"],
        None,
    ),
    "together": Kit(
        st.fixed_dictionaries(
            {
                "players": st.integers(2, 6),
                "board": st.builds("{}x{}".format, st.integers(1, 7), st.integers(1, 7)),
                "max_rounds": st.sampled_from([1, 70, 70, 70]),
            }
        ),
        [
            {"players": 2, "board": "2x1", "max_rounds": 50},
            {"players": 2, "board": "1x2", "max_rounds": 1},
            {"players": 4, "board": "2x2", "max_rounds": 50},
            {"players": 3, "board": "4x4", "max_rounds": 50},
        ],
        [
            {"players": 165, "board": "15x11", "max_rounds": 8},
            {"players": 9, "board": "100x100", "max_rounds": 8},
            {"players": 9, "board": "92x1", "max_rounds": 8},
        ],
        {"players": 3, "board": "7x6", "max_rounds": 40},
        [],
        together_twin,
        contradictions=together_contradictions,
    ),
    "fruit": Kit(
        st.fixed_dictionaries(
            {
                "players": st.integers(2, 7),
                "bowl": st.sampled_from([1, 2, 3, 12, 37]),
                "platter": st.sampled_from(list(NAMED)),
            }
        ),
        [{"players": 2, "bowl": 1, "platter": "uniform2"}, {"players": 3, "bowl": 1}],
        [{"players": 26, "bowl": 100}, {"players": 120, "bowl": 1}],
        {"players": 4, "bowl": 6, "platter": "random"},
        ["pass"],
        fruit_twin,
    ),
    "gunslinger": Kit(
        st.fixed_dictionaries(
            {"players": st.integers(2, 8)},
            optional={"friends": st.integers(0, 4), "enemies": st.integers(0, 4)},
        ),
        [
            {"players": 2, "friends": 0, "enemies": 0},
            {"players": 2, "friends": 1},
            {"players": 3, "enemies": 2},
            {"players": 4, "friends": 3},
        ],
        [{"players": 18}, {"players": 90, "friends": 20, "enemies": 40}, {"players": 150}],
        {"players": 5},
        ["shoot 0", "shoot 1", "shoot 999"],
        gunslinger_twin,
    ),
}


def as_far_as_it_goes(make_twin):
    """Where play gives a secret away, the twin stops short of that, and so must the match."""

    def twin(match, seat, rng):
        made = make_twin(match, seat, rng)
        if not made.over:
            match.rewind(len(made.steps))
        return made

    return twin


def outside_kit(game, fields):
    odd = odd_options(game)
    mixed = st.builds(lambda one, other: one | other, st.sampled_from(odd), st.sampled_from(odd))
    crowded = [max(odd, key=lambda options: options.get("players", 0))]
    kit = replace(Kit(mixed, odd, crowded, {}, [], None, outside=True), **fields)
    return replace(kit, twin=kit.twin and as_far_as_it_goes(kit.twin))


def outside_kits():
    file = os.environ.get("PLAYHALL_KITS")
    given = runpy.run_path(file)["KITS"] if file else {}
    games = [game for game in game_names() if registered("games")[game].dist.name != "playhall"]
    assert set(given) <= set(games), f"{file} has a kit for a game that is not installed"
    return {game: outside_kit(game, given.get(game, {})) for game in games}


KITS |= outside_kits()
