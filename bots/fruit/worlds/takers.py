"""Imagines the other seats: how choosy they are, which bowls they took, and their tastes."""

from collections.abc import Callable, Sequence
from math import exp, fsum, log, prod, sqrt
from random import Random
from typing import NamedTuple

from playhall.bots.fruit.worlds.servings import Serving
from playhall.engine.games.fruit import PASS, TAKE, Briefing, Counts, position_of
from playhall.engine.games.fruit.platter import KINDS

Step = dict[int, str]


class Style(NamedTuple):
    """How the other seats choose."""

    bot: str
    take_chance: Callable[[int], float]
    """Given the passes that a seat has left, if it has any."""
    pull: float
    """How strongly the bowl that a seat chose tells of its tastes."""


STYLES = (
    Style("dumb", lambda passes: 1 / 2, 0.0),
    Style("g1-v0", lambda passes: 1 / 4 + 1 / (4 * passes), 0.75),
    Style("champion", lambda passes: 1 / (passes + 1), 0.9),
)


def style_odds(briefing: Briefing, servings: Sequence[Serving]) -> list[float]:
    """A weight for each of STYLES. The choosier the seats ahead, the more bowls get past them."""
    fits = [
        fsum([_log_chance(briefing, round_, each, style) for round_, each in enumerate(servings)])
        for style in STYLES
    ]
    return [exp(fit - max(fits)) for fit in fits]


def _log_chance(briefing: Briefing, round_: int, serving: Serving, style: Style) -> float:
    """Of just these bowls having reached the seat."""
    ahead = position_of(briefing.seat, briefing.players, round_)
    total = 0.0
    for number, stop in enumerate([*serving.stops, *["here"] * serving.has_offer]):
        hungry = briefing.players - number
        if 0 < ahead < hungry:
            passes = range(hungry - ahead, hungry)
            gets_by = max(1e-9, prod([1 - style.take_chance(left) for left in passes]))
            total += log(1 - gets_by if stop == "ahead" else gets_by)
        ahead -= stop == "ahead"
    return total


def draw_steps(
    briefing: Briefing, round_: int, serving: Serving, style: Style, rng: Random
) -> tuple[list[Step], dict[int, int]]:
    """The round's moves so far, and by seat the number of each bowl that was taken by choice."""
    players = briefing.players
    hungry = [position_of(position, players, round_) for position in range(players)]
    ahead = hungry.index(briefing.seat)
    is_hungry = True
    steps: list[Step] = []
    chosen = {}
    for number, stop in enumerate(serving.stops):
        if stop == "here":
            taker, is_hungry = ahead, False
        elif stop == "ahead":
            taker = _draw_taker(range(ahead), len(hungry), style, rng)
            ahead -= 1
        else:
            taker = _draw_taker(range(ahead + is_hungry, len(hungry)), len(hungry), style, rng)
        steps += [{seat: PASS} for seat in hungry[:taker]]
        if taker < len(hungry) - 1:
            chosen[hungry[taker]] = number
        steps.append({hungry.pop(taker): TAKE})
    if serving.has_offer:
        steps += [{seat: PASS} for seat in hungry[:ahead]]
    return steps, chosen


def _draw_taker(places: range, hungry: int, style: Style, rng: Random) -> int:
    """Which of these places in the line of hungry seats takes a bowl, given that one does."""
    while True:
        for place in places:
            passes = hungry - place - 1
            if not passes or len(places) == 1 or rng.random() < style.take_chance(passes):
                return place


def draw_tastes(chosen: Sequence[Counts], platter: Counts, style: Style, rng: Random) -> Counts:
    """Random preferences, which lean towards the fruit that the chosen bowls were rich in."""
    liking = [rng.random() for _ in range(KINDS)]
    for bowl in chosen if style.pull else ():
        scale = sum(bowl) / sum(platter)
        surplus = [count - scale * pieces for count, pieces in zip(bowl, platter, strict=True)]
        if size := sqrt(fsum([each * each for each in surplus])):
            pull = style.pull / size / 2
            liking = [like + pull * more for like, more in zip(liking, surplus, strict=True)]
    tastes = [0] * KINDS
    for worth, fruit in enumerate(sorted(range(KINDS), key=liking.__getitem__), 1):
        tastes[fruit] = worth
    return tuple(tastes)
