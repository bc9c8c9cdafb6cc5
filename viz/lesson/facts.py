"""The facts about a game that a lesson's formulas can quote, as plain data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import structs, to_builtins

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.imagined_prices import ImaginedPrices
from playhall.engine.contract.game import Outcome
from playhall.engine.contract.notes import Note
from playhall.engine.contract.options import all_as_typed
from playhall.engine.contract.registry import load, registered
from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput
from playhall.viz.lesson.formulas import Facts


class _LazyFacts(Mapping[str, Any]):
    """Facts of which some are worked out only when they are looked up."""

    def __init__(self, lazy: Mapping[str, Callable[[], Any]], ready: Facts) -> None:
        self._lazy = lazy
        self._ready = ready

    def __getitem__(self, name: str) -> Any:
        return self._lazy[name]() if name in self._lazy else self._ready[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._lazy, *self._ready])

    def __len__(self) -> int:
        return len(self._lazy) + len(self._ready)


def game_facts(game: str) -> Facts:
    """The functions that a game adds to formulas, in the entry-point group `playhall.facts`."""
    return load("facts", game) if game in registered("facts") else {}


def events_at(match: Match, step: int) -> list[dict[str, Any]]:
    """The events of the step that led to `step`, as plain data."""
    return list(to_builtins(match.overview(step).news))


def _worths(coach: Coach, moves: Sequence[str]) -> dict[str, float]:
    if appraisal := coach.appraise(*moves):
        return dict(appraisal.worth)
    try:
        return ImaginedPrices(coach, moves).worths()
    except BadInput:  # the game has no sampler
        return {}


def position_facts(match: Match, step: int) -> Facts:
    """The facts of the position at `step`. docs/teaching.md describes each one.

    `move` and `note` tell what is played from there, so the next step must have been played too.
    """
    ended = match.over and step == len(match.steps)

    def outcome() -> Outcome:
        if not (ended and match.outcome):
            raise BadInput(
                f"at step {step} the game has not ended: it has no scores, winners or headline.\n"
                'Add until = "end", and quote them in then or answer.'
            )
        return match.outcome

    def headline() -> str:
        return match.game.headline(outcome(), match.names)

    def note(seat: int) -> dict[str, Any]:
        by_seat = {} if ended else match.steps[step].notes
        return structs.asdict(by_seat.get(seat, Note()))

    def notes(seat: int) -> list[dict[str, Any]]:
        so_far = match.steps[: step + 1]
        return [structs.asdict(played.notes[seat]) for played in so_far if seat in played.notes]

    def events_of_kind(kind: str, at_step: int) -> list[dict[str, Any]]:
        return [event for event in events_at(match, at_step) if event["type"] == kind]

    def event(kind: str) -> dict[str, Any] | None:
        found = events_of_kind(kind, step)
        return found[0] if found else None

    def events(kind: str) -> list[dict[str, Any]]:
        return [found for number in range(step + 1) for found in events_of_kind(kind, number)]

    @cache
    def coach(seat: int) -> dict[str, Any]:
        if ended or seat not in match.steps[step].moves:
            raise BadInput(f"coach({seat}): that seat is not to move at step {step}. Change at.")
        seat_coach = Coach(match, seat)
        advice = seat_coach.advise(step)
        legal_moves = match.game.moves(match.briefings[seat], match.view(seat, step))
        worth = _worths(seat_coach, legal_moves)
        return {"move": advice.move, "worth": worth, **structs.asdict(advice.note)}

    return _LazyFacts(
        lazy={
            "position": lambda: to_builtins(match.overview(step)),
            "options": lambda: all_as_typed(match.options),
            "scores": lambda: outcome().scores,
            "winners": lambda: outcome().winners,
            "headline": headline,
            "deal": lambda: to_builtins(match.deal),
        },
        ready={
            "step": step,
            "end": ended,
            "seats": match.seats,
            "briefing": lambda seat: to_builtins(match.briefings[match.check_seat(seat)]),
            "view": lambda seat: to_builtins(match.view(seat, step)),
            "move": lambda seat: None if ended else match.played(step + 1).get(seat),
            "note": note,
            "notes": notes,
            "coach": coach,
            "event": event,
            "events": events,
        },
    )
