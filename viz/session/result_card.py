"""The card at the end of a game: who won, each seat's rank, and the secrets revealed."""

from collections.abc import Sequence

from playhall.engine.contract.game import Outcome
from playhall.engine.match.match import Match
from playhall.engine.support.text import clean, counted
from playhall.viz.model.card import Card, CardRow
from playhall.viz.model.presenter import Presentation
from playhall.viz.model.scene import Line


def result_card(
    match: Match, presentation: Presentation, own_seats: Sequence[int], path: str
) -> Card:
    """`own_seats` are the seats that people played on this screen."""
    outcome = match.outcome
    assert outcome is not None
    ranks = _ranks(outcome, match.game.lower_is_better)
    cheer = "You win! " if len(own_seats) == 1 and [*outcome.winners] == [*own_seats] else ""
    lines = [Line(f"{cheer}{match.headline}.", "green" if outcome.winners else "orange")]
    table = _table(match, presentation, outcome, ranks, own_seats)
    if len(set(ranks)) == 1:  # all level, as in a cooperative game, so ranks say nothing
        table = [CardRow(row.cells[1:], row.tone) for row in table]
    else:
        for seat in own_seats:
            who = "You are" if len(own_seats) == 1 else f"Seat {seat} is"
            joint = "joint " if ranks.count(ranks[seat]) > 1 else ""
            standing = f"{joint}{_ordinal(ranks[seat])} of {len(ranks)}"
            lines.append(Line(f"{who} {standing}, with {outcome.scores[seat]}.", "yellow"))
    if match.aid:
        lines.append(Line(match.aid, "blue"))
    if faults := len(match.faults):
        lines.append(Line(f"{counted(faults, 'fault')} by bots, marked on the timeline.", "red"))
    return Card("Result", lines, table, [Line(clean(f"Seed {match.seed}. Saved as {path}"), "dim")])


def _ranks(outcome: Outcome, lower_is_better: bool) -> list[int]:
    """Each seat's rank, from 1. Winners come first, even where the points say otherwise."""
    sign = 1 if lower_is_better else -1
    keys = [(seat not in outcome.winners, sign * s) for seat, s in enumerate(outcome.scores)]
    best_first = sorted(keys)
    return [best_first.index(key) + 1 for key in keys]


def _table(
    match: Match,
    presentation: Presentation,
    outcome: Outcome,
    ranks: Sequence[int],
    own_seats: Sequence[int],
) -> list[CardRow]:
    overview = match.overview()
    table = [CardRow(("Place", "Seat", "Player", "Score", ""))]
    for seat in sorted(range(len(ranks)), key=lambda seat: ranks[seat]):
        name = "YOU" if [*own_seats] == [seat] else match.names[seat]
        cells = (ranks[seat], seat, name, outcome.scores[seat], presentation.reveal(overview, seat))
        table.append(CardRow(list(map(str, cells)), "yellow" if seat in own_seats else "text"))
    return table


def _ordinal(number: int) -> str:
    suffixes = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"
