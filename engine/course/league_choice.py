"""Chooses the few games of a league that its site shows. None has a fault in it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playhall.engine.course.assignment import Measure
from playhall.engine.course.league_results import LeagueResults
from playhall.engine.course.records import ChosenGame, WhyChosen

PODIUM = 3


class _Game(NamedTuple):
    heat: int
    game: int
    rows: tuple[int, ...]
    """Whom it is about. It is the first one's game."""


def chosen_games(
    results: LeagueResults, measure: Measure, order: list[int]
) -> tuple[ChosenGame, ...]:
    """`order` has the rows, best first."""
    league = results.league
    found: dict[WhyChosen, _Game | None] = {
        "top pair": None if league.apart else _top_pair(results, order),
        "best score": _best_score(results, order) if measure == "score" else None,
        "upset": _upset(results, measure, order),
        "usual game": _usual_game(results, order[0]),
    }
    chosen: dict[int, ChosenGame] = {}
    for why, each in found.items():
        if each:
            heat, game, rows = each
            number = league.block(heat, int(results.table_of[heat, rows[0]]))[game]
            aliases = tuple(league.aliases[row] for row in rows)
            scores = tuple(int(results.scores[heat, game, row]) for row in rows)
            chosen.setdefault(number, ChosenGame(number, why, aliases, scores))
    return tuple(chosen.values())


def _games_of(results: LeagueResults, *rows: int) -> Iterator[_Game]:
    """The faultless games that compare these rows."""
    usable = ~results.saw_fault[:, :, rows].any(axis=2)
    if not results.league.apart:
        tables = results.table_of[:, rows]
        usable &= (tables == tables[:, :1]).all(axis=1, keepdims=True)
    return (_Game(heat, game, rows) for heat, game in np.argwhere(usable).tolist())


def _merit(results: LeagueResults, game: _Game, row: int) -> int:
    score = int(results.scores[game.heat, game.game, row])
    return -score if results.lower_is_better else score


def _top_pair(results: LeagueResults, order: list[int]) -> _Game | None:
    """The leader and the best bot that it met, when both were at their best."""
    leader, *others = order
    for other in others:
        if games := list(_games_of(results, leader, other)):
            return max(games, key=lambda game: min(_merit(results, game, r) for r in game.rows))
    return None


def _best_score(results: LeagueResults, order: list[int]) -> _Game | None:
    games = (game for row in order for game in _games_of(results, row))
    return max(games, key=lambda game: _merit(results, game, game.rows[0]), default=None)


def _upset(results: LeagueResults, measure: Measure, order: list[int]) -> _Game | None:
    """A bot from the lower half does better than one from the podium, by as much as any did."""
    half = (len(order) + 1) // 2
    merits = results.wins if measure == "wins" else results.merits

    def margin(game: _Game) -> int:
        underdog, favourite = merits[game.heat, game.game, game.rows].tolist()
        return int(underdog - favourite)

    for favourite in order[: min(PODIUM, half)]:
        games = (game for row in order[half:] for game in _games_of(results, row, favourite))
        best = max(games, key=margin, default=None)
        if best and margin(best) > 0:
            return best
    return None


def _usual_game(results: LeagueResults, leader: int) -> _Game | None:
    games = sorted(_games_of(results, leader), key=lambda game: _merit(results, game, leader))
    return games[len(games) // 2] if games else None
