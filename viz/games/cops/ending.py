"""Tells one seat how the chase ended, and the moment that decided it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from msgspec import Struct

from playhall.engine.games.cops import ROBBER_SEAT, CopsOverview, Piece
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.events import Arrest, Bribery, Robbery
from playhall.engine.games.cops.referee import Awards
from playhall.engine.games.cops.views import reachable
from playhall.engine.match.match import Match
from playhall.engine.support.text import counted, listed
from playhall.maps.city import City
from playhall.viz.games.cops.clock import move_before, move_in
from playhall.viz.games.cops.log import cops_named
from playhall.viz.games.cops.missed_chance import MissedChance, missed_chance
from playhall.viz.games.cops.move_words import percent
from playhall.viz.games.cops.routes import nearest_cop, within_reach
from playhall.viz.games.cops.score_words import score_sum
from playhall.viz.model.ending import Ending
from playhall.viz.model.own_name import own_names
from playhall.viz.model.scene import Line

_CUT_IT_OFF = "A cop behind it never catches up. Try going ahead, to its next bank."


class _Turn(Struct, frozen=True):
    """The position in which one side had to move."""

    step: int
    world: int
    robber: Piece
    cops: dict[int, Piece]


def ending(match: Match, seat: int) -> Ending:
    city: City = match.briefings[seat].city
    overviews: list[CopsOverview] = [match.overview(n) for n in range(len(match.steps) + 1)]
    turns = [
        _Turn(step, each.world, each.pieces[0], dict(enumerate(each.pieces[1:], start=1)))
        for step, each in enumerate(overviews)
        if each.phase == "move"
    ]
    last = overviews[-1]
    arrest = next((event for event in last.news if isinstance(event, Arrest)), None)
    details = [Line(words, "dim")] if (words := score_sum(_awards(match), seat)) else []
    if arrest:
        why = _why_caught(arrest, last, seat, own_names(match.game.name, match.names))
        moment, step = _last_way_out(city, turns, arrest, seat)
    else:
        why = _why_free(last, seat, (match.scores or [0])[ROBBER_SEAT])
        moment, step = _nearest_miss(city, turns, seat)
        if seat in last.intrigue.controllers[1:] and seat not in last.intrigue.dirty:
            if missed := missed_chance(match, seat):
                moment, step = _missed_words(city, missed), missed.step
            else:
                details.append(Line(_CUT_IT_OFF, "dim"))
        details += _loot_lines(overviews, match.scores or [0])
        if seat != ROBBER_SEAT:
            hideout = city.corner[last.pieces[ROBBER_SEAT].corner].title
            details.append(Line(f"When time ran out, the robber was at {hideout}.", "dim"))
    if seat not in last.intrigue.controllers:
        why = f"you were found out, and {why}"
    return Ending(why, moment, step, [*details, *_bribery_lines(overviews, seat)])


def _awards(match: Match) -> Awards:
    state = cast(Chase, match.opening())
    for step in match.steps:
        state.apply(step.moves)
    return state.awards()


def _why_caught(arrest: Arrest, last: CopsOverview, seat: int, names: Mapping[int, str]) -> str:
    when = f"on move {move_before(arrest.world)}"
    captors = cops_named(arrest.bodies)
    seats = dict.fromkeys(last.intrigue.controllers[body] for body in arrest.bodies)
    if names.keys() >= seats.keys():
        captors += f" ({listed([names[each] for each in seats])})"
    if seat == ROBBER_SEAT:
        return f"{captors} caught you {when}" + (f", with ${last.loot:,}" if last.loot else "")
    if seat in seats:
        captors = "you"
    whom = "your robber" if seat in last.intrigue.dirty else "the robber"
    return f"{captors} caught {whom} {when}"


def _why_free(last: CopsOverview, seat: int, kept: int) -> str:
    who = "you" if seat == ROBBER_SEAT else "the robber"
    if seat in last.intrigue.dirty:
        who = "your robber"
    return f"{who} got away with ${kept:,}" if kept else f"{who} got away with nothing"


def _last_way_out(city: City, turns: Sequence[_Turn], arrest: Arrest, seat: int) -> tuple[str, int]:
    """The robber's last turn with a corner that no cop could reach, and what became of it."""
    who = "you" if seat == ROBBER_SEAT else "it"
    whom = "you" if seat == ROBBER_SEAT else "the robber"
    robbers_turns = [turn for turn in turns if turn.world % 2 == 0]

    def ways_out(turn: _Turn) -> list[str]:
        unsafe = within_reach(city, turn.cops.values())
        return [corner for corner in reachable(city, turn.robber) if corner not in unsafe]

    final = robbers_turns[-1]
    if safe := ways_out(final):
        verb = "stayed" if final.robber.corner == arrest.corner else "stepped"
        # To name one of several would be advice, and the review might give other advice.
        instead = f"{len(safe)} corners were" if safe[1:] else f"{city.corner[safe[0]].title} was"
        mistake = f"{who} {verb} in a cop's reach, but {instead} safe"
        return f"On move {move_in(final.world)} {mistake}.", final.step
    open_turns = [turn for turn in robbers_turns if ways_out(turn)]
    if not open_turns:
        return f"From the start, {whom} had no safe way out.", robbers_turns[0].step
    turn = open_turns[-1]
    trap = city.corner[robbers_turns[robbers_turns.index(turn) + 1].robber.corner].title
    return f"After move {move_in(turn.world)}, at {trap}, {whom} had no safe way out.", turn.step


def _nearest_miss(city: City, turns: Sequence[_Turn], seat: int) -> tuple[str, int]:
    """When a cop was nearest with the move. The seat's own miss counts first, then the latest."""

    def remoteness(turn: _Turn) -> tuple[int, bool, int]:
        steps, body = nearest_cop(city, turn.cops, turn.robber.corner)
        return steps, body != seat, -turn.world

    turn = min((turn for turn in turns if turn.world % 2), key=remoteness)
    steps, body = nearest_cop(city, turn.cops, turn.robber.corner)
    who = "you were" if body == seat else f"cop {body} was"
    whom = "you" if seat == ROBBER_SEAT else "the robber"
    where = f"{counted(steps, 'step')} from {whom} at {city.corner[turn.robber.corner].title}"
    return f"On move {move_in(turn.world)} {who} {where}.", turn.step


def _missed_words(city: City, missed: MissedChance) -> str:
    step = f"On move {move_in(missed.world)} a step to {city.corner[missed.corner].title}"
    if missed.was_there:
        return f"{step} ({percent(missed.chance)}) would have caught it."
    return f"{step} had a better chance: {percent(missed.chance)}."


def _loot_lines(overviews: Sequence[CopsOverview], scores: Sequence[int]) -> Iterator[Line]:
    """Why the robber keeps less than it took, if it does."""
    events = [event for overview in overviews for event in overview.news]
    taken = sum(event.amount for event in events if isinstance(event, Robbery))
    loot = overviews[-1].loot
    costs = {"pushes": taken - loot, "bribed cops": loot - scores[ROBBER_SEAT]}
    if paid := [f"${cost:,} on {what}" for what, cost in costs.items() if cost]:
        yield Line(f"The robberies took ${taken:,}, less {listed(paid)}.", "dim")


def _bribery_lines(overviews: Sequence[CopsOverview], seat: int) -> Iterator[Line]:
    for event in [event for overview in overviews for event in overview.news]:
        if isinstance(event, Bribery) and seat not in (ROBBER_SEAT, event.seat):
            since = move_before(event.world)
            yield Line(f"Cop {event.seat} worked for the robber from move {since}.", "red")
