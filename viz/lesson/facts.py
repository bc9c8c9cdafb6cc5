"""What a lesson's formulas can quote of a position or a tournament, as plain data."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, cast

from msgspec import structs, to_builtins

from playhall.engine.analysis.coach import Coach
from playhall.engine.contract.game import Outcome
from playhall.engine.contract.notes import Note
from playhall.engine.contract.options import all_as_typed
from playhall.engine.contract.registry import load, registered
from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.standings import Standings
from playhall.viz.lesson.formulas import Facts


class _Lazy(Mapping[str, Any]):
    def __init__(self, makers: Mapping[str, Callable[[], Any]], ready: Facts) -> None:
        self._makers, self._ready = makers, ready

    def __getitem__(self, name: str) -> Any:
        return self._makers[name]() if name in self._makers else self._ready[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._makers, *self._ready])

    def __len__(self) -> int:
        return len(self._makers) + len(self._ready)


def layered(*layers: Facts) -> Facts:
    """The first layer that has a name gives it. Nothing is copied, or worked out early."""
    return ChainMap(*cast(list[dict[str, Any]], layers))  # it is never written to


def game_facts(game: str) -> Facts:
    """The functions that a game adds, in the entry-point group `playhall.facts`."""
    return load("facts", game) if game in registered("facts") else {}


def events_at(match: Match, step: int) -> list[dict[str, Any]]:
    return list(to_builtins(match.overview(step).news))


def position_facts(match: Match, step: int) -> Facts:
    """The step after this one must have been played, as `move` and `note` are about it."""
    ended = match.over and step == len(match.steps)

    def outcome() -> Outcome:
        if not (ended and match.outcome):
            raise BadInput(
                f"at step {step} the game has not ended: it has no scores, winners or headline.\n"
                'Add until = "end", and quote them in then or answer.'
            )
        return match.outcome

    def note(seat: int) -> dict[str, Any]:
        return structs.asdict(({} if ended else match.steps[step].notes).get(seat, Note()))

    def notes(seat: int) -> list[dict[str, Any]]:
        noted = (played.notes for played in match.steps[: step + 1])
        return [structs.asdict(notes[seat]) for notes in noted if seat in notes]

    def events(kind: str) -> list[dict[str, Any]]:
        told = (event for n in range(step + 1) for event in events_at(match, n))
        return [event for event in told if event["type"] == kind]

    @cache
    def coach(seat: int) -> dict[str, Any]:
        if ended or seat not in match.steps[step].moves:
            raise BadInput(f"coach({seat}): that seat is not to move at step {step}. Change at.")
        mentor = Coach(match, seat)
        advice = mentor.advise(step)
        priced = mentor.appraise(*match.game.moves(match.briefings[seat], match.view(seat, step)))
        worth = dict(priced.worth) if priced else {}
        return {"move": advice.move, "worth": worth, **structs.asdict(advice.note)}

    return _Lazy(
        {
            "position": lambda: to_builtins(match.overview(step)),
            "options": lambda: all_as_typed(match.options),
            "scores": lambda: outcome().scores,
            "winners": lambda: outcome().winners,
            "headline": lambda: outcome() and match.headline,
            "deal": lambda: to_builtins(match.deal),
        },
        {
            "step": step,
            "end": ended,
            "seats": match.seats,
            "briefing": lambda seat: to_builtins(match.briefings[match.check_seat(seat)]),
            "view": lambda seat: to_builtins(match.view(seat, step)),
            "move": lambda seat: None if ended else match.played(step + 1).get(seat),
            "note": note,
            "notes": notes,
            "coach": coach,
            "event": lambda kind: next(
                (e for e in events_at(match, step) if e["type"] == kind), None
            ),
            "events": events,
        },
    )


def tournament_facts(standings: Standings, labels: list[str]) -> Facts:
    """Before any game is played the means are made up, so that formulas can be tried."""
    tables = standings.tables
    rows = [(table, row) for table in tables for row in table.rows]
    if labels and (len(set(labels)) != len(labels) or len(labels) != len(rows)):
        raise BadInput(f"labels must name each of the chart's {len(rows)} bars, all differently.")
    several_bots = len({row.bot for _, row in rows}) > 1
    names = labels or [
        ", ".join(
            [row.bot] * (several_bots or len(tables) == 1) + [table.label] * (len(tables) > 1)
        )
        for table, row in rows
    ]
    means = [n + 1.5 if row.mean is None else row.mean for n, (_, row) in enumerate(rows)]
    mean = dict(zip(names, means, strict=True))
    ranked = sorted(mean, key=mean.__getitem__, reverse=not standings.lower_is_better)
    return {
        "mean": mean,
        "margin": {name: row.ci95 or 0 for name, (_, row) in zip(names, rows, strict=True)},
        "best": ranked[0],
        "worst": ranked[-1],
        "games": standings.planned,
    }
