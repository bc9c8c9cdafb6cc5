"""Ranks a bot's games in a saved run, by how it did beside the others who had the same luck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct

from playhall.engine.contract.game import Outcome
from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import clean
from playhall.engine.tournament.game_replay import stored_match
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.saved_run import RankedBot, SavedRun
from playhall.engine.tournament.schedule import FIELD, ScheduledGame

Basis = Literal["deal", "table", "average"]
"""Who "the others" are. It is the first of these that a game has:

`deal`: the other bots of the standings, in the same seats on the same deal.
`table`: the other seats of its role, in the same game.
`average`: the bot itself, over all of its games at that table.
"""


class RankedGame(Struct, frozen=True):
    """One game of one bot, as `--games-of --json` prints it."""

    game: int
    table: int
    """Counted from 1."""
    seed: int
    seats: list[int]
    score: float
    """The mean over its seats."""
    others: float
    basis: Basis
    lead: float
    """By how much it did better than the others. It is negative if it did worse."""
    won: bool
    faults: int
    ending: str
    outcome: str
    """How the game ended, as a sentence."""


class _SeatScores:
    """What the bots of the standings scored, by deal and seat."""

    def __init__(self) -> None:
        self._totals: Counter[tuple[int, int]] = Counter()
        self._counts: Counter[tuple[int, int]] = Counter()

    def add(self, game: ScheduledGame, scores: Sequence[int], seats: Iterable[int]) -> None:
        for seat in seats:
            self._totals[game.seed, seat] += scores[seat]
            self._counts[game.seed, seat] += 1

    def means(self, seed: int, seats: Iterable[int]) -> list[float]:
        keys = [(seed, seat) for seat in seats]
        return [self._totals[key] / self._counts[key] for key in keys if key in self._counts]


def games_of(run: SavedRun, bot: RankedBot) -> list[RankedGame]:
    """The games that a bot has played, worst first."""
    own_games = []
    rivals = _SeatScores()
    scores_by_table: dict[int, list[int]] = defaultdict(list)
    for game, played in run.games():
        if game.table_index not in bot.rows:
            continue
        own_rows = (FIELD, bot.rows[game.table_index])
        rival_seats = [seat for seat, row in enumerate(game.seating.rows) if row not in own_rows]
        rivals.add(game, played.scores, rival_seats)
        if seats := bot.seats_in(game):
            own_games.append((game, played, seats))
            scores_by_table[game.table_index] += [played.scores[seat] for seat in seats]
    averages = {index: fmean(scores) for index, scores in scores_by_table.items()}

    ranked = []
    for game, played, seats in own_games:
        roles = run.schedule.tables[game.table_index].roles
        role_seats = {seat for seat, role in enumerate(roles) if role == roles[seats[0]]}
        basis: Basis = "deal"
        others = rivals.means(game.seed, seats)
        if not others:
            basis, others = "table", [played.scores[seat] for seat in role_seats - set(seats)]
        if not others:
            basis, others = "average", [averages[game.table_index]]
        ranked.append(_ranked_game(run, game, played, seats, basis, fmean(others)))
    return sorted(ranked, key=lambda each: (each.lead, each.game))


def _ranked_game(
    run: SavedRun,
    game: ScheduledGame,
    played: PlayedGame,
    seats: list[int],
    basis: Basis,
    others: float,
) -> RankedGame:
    rules = load_game(run.schedule.game)
    outcome = _outcome_of(run, played)
    names = [run.schedule.member_names[member] for member in game.seating.members]
    score = fmean(played.scores[seat] for seat in seats)
    return RankedGame(
        game=played.game,
        table=game.table_index + 1,
        seed=game.seed,
        seats=seats,
        score=score,
        others=others,
        basis=basis,
        lead=others - score if rules.lower_is_better else score - others,
        won=any(seat in outcome.winners for seat in seats),
        faults=sum(fault.seat in seats for fault in played.faults),
        ending=clean(outcome.ending),
        outcome=clean(rules.headline(outcome, names)),
    )


def _outcome_of(run: SavedRun, played: PlayedGame) -> Outcome:
    if played.winners:
        return Outcome(played.scores, played.winners, played.ending)
    # Format 1 saved no winners. And only the rules can tell a game that nobody won from damage.
    outcome = stored_match(run, played).outcome
    assert outcome is not None
    return outcome
