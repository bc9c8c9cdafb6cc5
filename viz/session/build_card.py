"""The cards that cover the board: how to play, help, the hand-over and the result."""

from collections.abc import Sequence

from playhall.engine.match.match import Match
from playhall.engine.support.text import clean, counted
from playhall.viz.model.card import Card, CardRow
from playhall.viz.model.presenter import Presentation
from playhall.viz.model.scene import Line
from playhall.viz.session.controller import Controller
from playhall.viz.session.game_keys import HELP
from playhall.viz.session.menu import Menu


def card_of(c: Controller) -> Card | None:
    title = c.match.game.title
    rules = [Line(paragraph) for paragraph in c.presentation.paragraphs]
    match c.card:
        case Menu():
            return c.card.card()
        case "how-to":
            watching = Line("You are watching bots. Add --human to take a seat.", "blue")
            return Card(
                f"How to play {title}",
                [*rules, watching] if c.games and not c.turns.people else rules,
            )
        case "help":
            return Card(
                f"{title}: rules and keys", rules, [CardRow(("Key", "Does")), *map(CardRow, HELP)]
            )
        case "hand-over":
            turn = Line(
                f"Pass the keyboard to the person in seat {c.playback.viewpoint}.", "yellow"
            )
            lines = [turn, Line("Everyone else, look away: it shows secrets.")]
            if c.turns.undone_by not in (None, c.playback.viewpoint):
                lines.append(
                    Line(f"Seat {c.turns.undone_by} took a move back, and all after it.", "blue")
                )
            return Card("Hand over", lines)
        case "result":
            return result_card(c.match, c.presentation, c.turns.people, str(c.path))
    return (
        Card("Dealing", [Line("The bots are moving first.")]) if c.turns.keyboard_is_free else None
    )


def result_card(match: Match, presentation: Presentation, people: Sequence[int], path: str) -> Card:
    outcome, overview = match.outcome, match.overview()
    assert outcome is not None
    sign = 1 if match.game.lower_is_better else -1
    # Winners lead even where the points say otherwise.
    merits = [(seat not in outcome.winners, sign * s) for seat, s in enumerate(outcome.scores)]
    ranked = sorted(merits)
    places = [ranked.index(merit) + 1 for merit in merits]
    cheer = "You win! " if len(people) == 1 and list(outcome.winners) == list(people) else ""
    lines = [Line(f"{cheer}{match.headline}.", "green" if outcome.winners else "orange")]
    for seat in people if len(set(places)) > 1 else ():
        who = "You are" if len(people) == 1 else f"Seat {seat} is"
        joint = "joint " if places.count(places[seat]) > 1 else ""
        standing = f"{joint}{_ordinal(places[seat])} of {len(places)}"
        lines.append(Line(f"{who} {standing}, with {outcome.scores[seat]}.", "yellow"))
    table = [CardRow(("Place", "Seat", "Player", "Score", ""))]
    for seat in sorted(range(len(places)), key=places.__getitem__):
        name = "YOU" if list(people) == [seat] else match.seats[seat]
        cells = (
            places[seat],
            seat,
            name,
            outcome.scores[seat],
            presentation.reveal(overview, seat),
        )
        table.append(CardRow(list(map(str, cells)), "yellow" if seat in people else "text"))
    if match.aid:
        lines.append(Line(match.aid, "blue"))
    if faults := len(match.faults):
        lines.append(Line(f"{counted(faults, 'fault')} by bots, marked on the timeline.", "red"))
    if len(set(places)) == 1:  # all level, as in a cooperative game
        table = [CardRow(row.cells[1:], row.tone) for row in table]
    return Card("Result", lines, table, [Line(clean(f"Seed {match.seed}. Saved as {path}"), "dim")])


def _ordinal(number: int) -> str:
    suffixes = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"
