"""Random tables and random play, for any registered game."""

from random import Random

from hypothesis import reject
from hypothesis import strategies as st

from playhall.engine import BadInput
from playhall.engine.contract.registry import game_names, load_roster
from playhall.engine.table.seating import make_table
from tests.conformance.kits import KITS

GAMES = game_names()
BOTS = [(game, bot) for game in GAMES for bot in load_roster(game).bots]
SEEDS = st.integers(0, 2**53)
MOST_STEPS = 5_000


@st.composite
def tables(draw, game, bots="human"):
    try:
        return make_table(game, draw(KITS[game].options), bots)
    except BadInput:
        reject()


def random_turns(match, rng):
    """Yields each awaited seat, and then makes a random legal move for it."""
    while not match.over:
        assert len(match.steps) < MOST_STEPS, "random play does not end"
        seat = next(iter(match.waiting))
        yield seat
        match.submit(seat, rng.choice(match.moves(seat)))


def unplayed(table, seed):
    return table.start(seed).match


@st.composite
def finished_matches(draw, game):
    seed = draw(SEEDS)
    match = unplayed(draw(tables(game)), seed)
    for _ in random_turns(match, Random(seed)):
        pass
    return match
