"""Finds puzzles in games that shipped bots play for the purpose. The seed fixes them."""

from collections import deque
from collections.abc import Container, Sequence
from itertools import cycle, islice, product
from random import Random

from playhall.engine.analysis.coach import Coach
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.entries import Entry, read_entries, split_list
from playhall.engine.players.filling import seat_entries
from playhall.engine.support.seeds import derive
from playhall.engine.table.seating import Table, settle_options
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session import coach_work
from playhall.viz.session.decisions import TurnJudge, seat_track
from playhall.viz.session.puzzles.puzzle import Puzzle, Search, askable_steps, puzzle_at, setter_at

MOST_STEPS = 300
RECENT = 4
"""The ideas that the next puzzle must not repeat are among those of the last so many."""

A_GAME = 0.5
"""The most seconds of work that go into the decisions of one game."""
FOR_VARIETY = 3
"""After so many seconds of work with no puzzle, a recent idea will do."""
GIVING_UP = 40
"""After so many, the search ends."""


class _Taste:
    """What the next puzzle must be like. The longer the search, the less is asked."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._ideas: deque[str | None] = deque(maxlen=RECENT)
        self._stale: str | None = None
        self._offered: set[str] = set()
        self.seconds = 0.0
        """The work since the last puzzle."""

    def move_on(self, idea: str | None) -> None:
        self._ideas.append(idea)
        self._stale = self._rng.choice(self._ideas)  # by lot, or two ideas would come in turn
        self.seconds = 0.0

    def allows(self, idea: str | None) -> bool:
        if idea is None:
            return False
        self._offered.add(idea)
        spare = len(self._offered) - 2  # two must be left, or the answer could be guessed
        avoided = list(self._ideas)[-spare:] if spare > 0 else [self._stale]
        return idea not in avoided or self.seconds > FOR_VARIETY


def fresh_puzzles(game: str, seed: int, known: Container[str]) -> Search:
    """Each is from a game of its own. They end only if the game seems to have no more."""
    rng = Random(derive(seed, f"puzzles of {game}"))
    tables, taste = _tables(game), _Taste(rng)
    seen: set[str] = set()
    while taste.seconds < GIVING_UP:
        for found in _search(*_play(rng.choice(tables), rng.getrandbits(53)), taste):
            if not isinstance(found, Puzzle):
                taste.seconds += found
                yield found
            elif found.key not in seen and found.key not in known:
                seen.add(found.key)
                taste.move_on(found.idea)
                yield found
                break


def _tables(name: str) -> list[Table]:
    game, setter = load_game(name), load_presentation(name).puzzles
    tables = []
    for typed in setter.options:
        given = accept_all(game.options_type, typed, "option", "--")
        options = settle_options(game, given, people=True)
        tables += [Table(game, options, each) for each in _seatings(game, options, setter.bots)]
    return tables


def _seatings(game: AnyGame, options: object, bots: Sequence[str]) -> list[tuple[Entry, ...]]:
    """With no `bots`, each role is at each level from a newcomer's up."""
    roster, roles = load_roster(game.name), game.roles(options)
    if bots:
        lists = (read_entries(split_list(each), roster, roles) for each in bots)
        return [tuple(islice(cycle(entries), len(roles))) for entries in lists]
    levels = list(roster.levels)
    levels = levels[levels.index(roster.first_level or levels[0]) :]
    seated = [seat_entries(roles, (), roster, level, None) for level in levels]
    kinds = list(dict.fromkeys(roles))
    return [
        tuple(mix[kinds.index(role)][seat] for seat, role in enumerate(roles))
        for mix in product(seated, repeat=len(kinds))
    ]


def _play(table: Table, seed: int) -> tuple[Match, int]:
    """A game, and the seat to look at. Each role is as likely as another."""
    driver, rng, roles = table.start(seed), Random(seed), table.game.roles(table.options)
    while len(driver.match.steps) < MOST_STEPS and driver.step():
        pass
    role = rng.choice(list(dict.fromkeys(roles)))
    return driver.match, rng.choice([seat for seat, its in enumerate(roles) if its == role])


def _search(match: Match, seat: int, taste: _Taste) -> Search:
    track, coach = seat_track(match, seat, len(match.steps)), Coach(match, seat)
    steps = askable_steps(match, seat, track)
    promising = [step for step in steps if setter_at(match, track, step).is_promising()]
    yield coach_work.following(match)
    rng = Random(match.seed)
    first = rng.randrange(len(promising) or 1)  # or most puzzles would be from the opening
    spent = 0.0
    for step in promising[first:]:
        judge = TurnJudge(match, seat, step, track, coach)
        setter, seconds = setter_at(match, track, step), coach_work.hinting(match)
        answer, views = judge.hint, (match.view(seat, each) for each in range(step + 1))
        is_wanted = setter.is_fair(answer) and taste.allows(setter.idea(answer))
        if is_wanted and setter.seems_clear(answer, views):
            seconds = coach_work.pricing(match)
            if judge.hint_may_stand_out() and (puzzle := puzzle_at(match, judge, setter)):
                yield puzzle
        yield seconds
        spent += seconds
        if spent >= A_GAME:
            return
