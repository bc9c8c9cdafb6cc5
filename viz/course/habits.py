"""Finds a student's costliest habits, as `play review FOLDER --bot` does, in a small sample."""

from collections.abc import Iterator

from msgspec import Struct

from playhall.engine.contract.registry import load_roster
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean, counted
from playhall.viz.course.feedback_games import GameSeat, MarkedGames
from playhall.viz.report.mistakes.finding import FAULTED
from playhall.viz.report.mistakes.kinds import Kind
from playhall.viz.report.mistakes.report import MistakeReport, cost_words, example_words
from playhall.viz.report.mistakes.sample import Sample
from playhall.viz.report.mistakes.sources import Appearance, TournamentSource

MOST_HABITS = 3
SHARE_OF_A_REVIEW = 1 / 40
"""Of the decisions that `play review` judges, which take it about half a minute."""
FEWEST_DECISIONS = 4
FEWEST_FOUND = 3
"""With fewer examples than this, a habit's cost for each game would be a guess."""


class Habit(Struct, frozen=True):
    title: str
    cost: str
    """What it costs and how often it happens, in words."""
    share: float
    """Its cost beside that of the costliest, from 0 to 1. It is 0 if that is not known."""
    example: str
    where: GameSeat
    step: int
    """How many steps came before the example."""


class Habits(Struct, frozen=True):
    shown: list[Habit]
    scope: str
    """How much was judged, in words."""


class _MarkedSource(TournamentSource):
    def __init__(self, games: MarkedGames) -> None:
        super().__init__(games.run)
        self._games = games

    def appearances(self, name: str) -> Iterator[Appearance]:
        for played, seats in self._games:
            for seat in seats:
                yield Appearance(self.run.schedule.game, played.game, seat, played)


def find_habits(games: MarkedGames) -> Habits:
    """Raises BadInput if the games are damaged."""
    game = games.run.schedule.game
    decisions = max(FEWEST_DECISIONS, SHARE_OF_A_REVIEW * load_roster(game).sampled_decisions)
    sample = Sample(_MarkedSource(games), "your bot", game, decisions, seed=0)
    judged = list(sample.judged(jobs=1))
    if damage := next((each.damage for each in judged if each.damage), None):
        raise BadInput(damage)
    report = MistakeReport(sample, judged, opener=lambda example: "")
    # Faults are explained apart, and a move with no price may be as good as the coach's.
    kinds = [kind for kind in report.shown if kind.words != FAULTED]
    kinds = ([kind for kind in kinds if kind.cost] or kinds)[:MOST_HABITS]
    costliest = max((kind.severity for kind in kinds), default=0)
    habits = [_habit(report, kind, costliest, games.table.folder) for kind in kinds]
    each_seat = " Each of your seats counts as a game." if sample.shares_games else ""
    return Habits(habits, report.scope() + each_seat)


def _habit(report: MistakeReport, kind: Kind, costliest: float, folder: str) -> Habit:
    appearance = kind.worst.judged.appearance
    assert isinstance(appearance.label, int)
    cost, share = f"Found {counted(kind.count, 'time')} in this small sample.", 0.0
    if kind.count >= FEWEST_FOUND:
        cost, share = cost_words(kind), kind.severity / (costliest or 1)
    return Habit(
        title=clean(report.title_of(kind)),
        cost=cost,
        share=share,
        example=example_words(kind.worst),
        where=GameSeat(folder, appearance.label, appearance.seat),
        step=kind.worst.slip.judgement.advice.step,
    )
