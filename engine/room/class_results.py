"""What a class can learn from one deal: how bots did in its seat, and what cost it most."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from msgspec import Struct, structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.contract.game import Verdict
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import Entry, read_entries
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.caps import Sandbox

LEVELS = ("easy", "medium", "hard")


class BotScore(Struct, frozen=True):
    """What a shipped bot got in the class's seat."""

    level: str
    name: str
    score: int
    verdict: Verdict


class OwnMove(Struct, frozen=True):
    """A move that a person chose, and what the coach made of it."""

    table: int
    position: str
    """The same for everyone who faced this decision."""
    told: str
    """The move as a thing done: `took 84`."""
    judgement: Judgement


class KeyDecision(Struct, frozen=True):
    """The decision to talk about, with a table and a step at which it can be seen."""

    table: int
    step: int
    clock: str
    words: str
    detail: str


def bot_scores(
    match: Match,
    seat: int,
    entries: Sequence[Entry],
    time_limit: float | None = None,
    sandbox: Sandbox | None = None,
) -> Iterator[BotScore]:
    """Each level's bot plays the deal once, against the same `entries` with the same seeds.

    The champion comes first, and a bot that fills several levels plays only for the highest.
    """
    game, roster = match.game, load_roster(match.game.name)
    role = game.roles(match.options)[seat]
    played = set()
    for level in reversed(LEVELS):
        names = roster.levels[level](role, 1) if level in roster.levels else ()
        if not names or names[0] in played:
            continue
        played.add(names[0])
        seated = [*entries[:seat], *read_entries(names[:1], roster), *entries[seat + 1 :]]
        fresh = Match(game, match.options, match.deal, match.seats, match.seed)
        with (
            BotHost(time_limit, sandbox=sandbox) as host,
            closing(Driver(fresh, seated, host=host)) as driver,
        ):
            outcome = driver.run().outcome
        assert outcome is not None
        yield BotScore(level, names[0], outcome.scores[seat], game.verdict(outcome, seat))


def key_decision(moves: Sequence[OwnMove]) -> KeyDecision | None:
    """The position that cost most in all, or else that in which most differed from the coach.

    Of equals, the earliest is chosen. None if the coach has no doubt of any move.
    """
    moves = sorted(moves, key=lambda move: (move.judgement.advice.step, move.table))
    return _costliest(moves) or _most_disputed(moves)


def _costliest(moves: Sequence[OwnMove]) -> KeyDecision | None:
    costly = [move for move in moves if move.judgement.cost]
    if not costly:
        return None
    # Costs in different units cannot be compared, so the commonest unit decides.
    ((unit, _),) = Counter(move.judgement.unit for move in costly).most_common(1)
    positions = _grouped((move.position, move) for move in costly if move.judgement.unit == unit)
    there = max(positions, key=_total_cost)
    group = max(_grouped((move.told, move) for move in there), key=_total_cost)
    first, each = group[0], _total_cost(group) / len(group)
    typical = structs.replace(first.judgement, cost=round(each, 2))
    is_exact = typical.kind == "exact" and len({move.judgement.cost for move in group}) == 1
    about = "" if is_exact else "about "
    return _decision(
        first,
        f"The costliest choice was {typical.clock}: {len(group)} of you {first.told}.",
        f"That cost {about}{typical.amount}{' each' * (len(group) > 1)}. {_faced(first, moves)}",
    )


def _most_disputed(moves: Sequence[OwnMove]) -> KeyDecision | None:
    disputed = [move for move in moves if not move.judgement.agrees or move.judgement.is_doubted]
    if not disputed:
        return None
    group = max(_grouped((move.position, move) for move in disputed), key=len)
    alike = max(_grouped((move.told, move) for move in group), key=len)
    first = alike[0]
    is_unsure = first.judgement.is_doubted
    doubt = "is not sure that its move is better" if is_unsure else "cannot price that"
    return _decision(
        first,
        f"You differed most from the coach at {first.judgement.clock}: "
        f"{len(alike)} of you {first.told}.",
        f"It {doubt}, so you may be right. {_faced(first, moves)}",
    )


def _grouped(keyed: Iterable[tuple[object, OwnMove]]) -> Iterable[list[OwnMove]]:
    groups = defaultdict(list)
    for key, move in keyed:
        groups[key].append(move)
    return groups.values()


def _total_cost(group: Sequence[OwnMove]) -> float:
    return math.fsum(move.judgement.cost or 0 for move in group)


def _faced(example: OwnMove, moves: Sequence[OwnMove]) -> str:
    there = [move.judgement.agrees for move in moves if move.position == example.position]
    if len(there) == 1:
        return "Nobody else was in that position."
    return f"{sum(there) or 'None'} of the {len(there)} there chose as well as the coach."


def _decision(example: OwnMove, words: str, detail: str) -> KeyDecision:
    judgement = example.judgement
    return KeyDecision(example.table, judgement.advice.step, judgement.clock, words, detail)
