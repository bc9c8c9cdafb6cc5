"""Explains the faults in a student's marked games, as `check-bot` does but with no seed."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from playhall.engine.match.records import Fault, FaultKind
from playhall.engine.support.text import clean
from playhall.engine.tournament.giving_up import GAVE_UP
from playhall.viz.course.feedback_games import GameSeat, MarkedGames
from playhall.viz.course.feedback_rerun import Rerunner
from playhall.viz.report.faults import field_lines, fields_of, group_key
from playhall.viz.report.source_line import SourceLine, locate_among

MOST_SHOWN = 5
"""Each shows a view of a marked deal, so there are few."""
MOST_STORED_CHARACTERS = 48
"""Of a message that was saved in marking. More would let a bot pass on the deals that it met."""


class ExplainedFault(Struct):
    """A group of faults that look like one mistake, described by the first of them."""

    kind: FaultKind
    message: str
    came_again: bool
    """Whether it had the fault when it was run again. If not, the message is cut short."""
    place: SourceLine | None
    where: GameSeat
    step: int
    briefing: list[str]
    view: list[str]
    count: int = 1


class Faults(Struct):
    shown: list[ExplainedFault] = []
    others: int = 0
    """How many faults belong to none of those."""
    not_started: int = 0
    """In how many games the bot had been given up on."""


def explain_faults(tables: Iterable[MarkedGames], submission: Path, rerunner: Rerunner) -> Faults:
    """`submission` is the folder of the files that were handed in."""
    files = sorted(submission.rglob("*"), key=lambda path: (len(path.parts), path))
    faults = Faults()
    groups: dict[object, ExplainedFault] = {}
    for games in tables:
        for played, seats in games:
            own = [fault for fault in played.faults if fault.seat in seats]
            if any(fault.message.startswith(GAVE_UP) for fault in own):
                faults.not_started += 1
                continue
            for fault in own:
                place = locate_among(fault.message, files, submission)
                key = group_key(fault, place)
                if key in groups:
                    groups[key].count += 1
                elif len(groups) < MOST_SHOWN:
                    groups[key] = _explain(games, played.game, fault, place, rerunner)
                else:
                    faults.others += 1
    faults.shown = sorted(groups.values(), key=lambda group: -group.count)
    return faults


def _explain(
    games: MarkedGames,
    number: int,
    fault: Fault,
    place: SourceLine | None,
    rerunner: Rerunner,
) -> ExplainedFault:
    match = games.match(number)
    briefing = field_lines(fields_of(match.briefings[fault.seat]))
    view = field_lines(fields_of(match.view(fault.seat, fault.step - 1)))
    where = GameSeat(games.table.folder, number, fault.seat)
    message = None
    if fault.kind != "timeout":
        message = rerunner.rerun(games, where, fault.step).message_of(fault)
    return ExplainedFault(
        kind=fault.kind,
        message=message or _first_words(rerunner.hide_paths(fault.message)),
        came_again=message is not None,
        place=place,
        where=where,
        step=fault.step,
        briefing=list(map(rerunner.hide_paths, briefing)),
        view=view,
    )


def _first_words(message: str) -> str:
    first_clause = re.split(r" \(|\. ", message)[0]
    return clean(first_clause.encode("ascii", "replace").decode(), MOST_STORED_CHARACTERS)
