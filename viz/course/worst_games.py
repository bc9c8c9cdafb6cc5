"""Picks a student's worst games: those in which the bot to beat did best on the same deal."""

from statistics import fmean

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Measure
from playhall.engine.tournament.giving_up import GAVE_UP
from playhall.engine.tournament.job import PlayedGame
from playhall.viz.course.feedback_games import GameSeat, MarkedGames


class BadGame(Struct, frozen=True):
    where: GameSeat
    score: float
    """The mean over the bot's seats, before any fault is paid for."""
    rival_score: float | None
    """In the same seats on the same deal."""
    seats: int
    has_faults: bool


def worst_games(
    games: MarkedGames, rival: MarkedGames | None, measure: Measure, count: int
) -> list[BadGame]:
    """The worst first. With no rival, they are those with the worst scores."""
    sign = -1 if load_game(games.run.schedule.game).lower_is_better else 1
    ranked = []
    for played, seats in games:
        faults = [fault for fault in played.faults if fault.seat in seats]
        theirs = rival.played.get(played.game) if rival else None
        if any(fault.message.startswith(GAVE_UP) for fault in faults) or (rival and not theirs):
            continue
        score = _score(played, seats)
        rival_score = _score(theirs, seats) if theirs else None
        lead_in_wins = 0
        if measure == "wins":
            lead_in_wins = _won(played, seats) - (_won(theirs, seats) if theirs else 0)
        order = lead_in_wins, sign * (score - (rival_score or 0)), sign * score, played.game
        seat = min(seats, key=lambda seat: sign * played.scores[seat])
        where = GameSeat(games.table.folder, played.game, seat)
        ranked.append((order, BadGame(where, score, rival_score, len(seats), bool(faults))))
    distinct: dict[tuple[bytes, int], BadGame] = {}  # a game with no luck may be played twice
    for _, game in sorted(ranked, key=lambda pair: pair[0]):
        distinct.setdefault((games.played[game.where.game].moves, game.where.seat), game)
    return list(distinct.values())[:count]


def _score(played: PlayedGame, seats: list[int]) -> float:
    return fmean(played.scores[seat] for seat in seats)


def _won(played: PlayedGame, seats: list[int]) -> bool:
    return any(seat in (played.winners or ()) for seat in seats)
