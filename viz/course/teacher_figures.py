"""Sums up a class for its teacher: the spread of the marks, the rungs, and what has changed."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.course.records import LeagueRow, Mark, Round
from playhall.engine.support.text import listed
from playhall.viz.course.page import points

MOST_BARS = 12
FEWEST_TO_JUDGE = 8
"""With fewer bots than this, a ladder is not blamed for telling few of them apart."""
CROWDED = 2 / 3
"""The share of the bots on one mark at which the teacher is told."""


class Bar(Struct, frozen=True):
    label: str
    count: int


class RungCount(Struct, frozen=True):
    title: str
    goal: str
    out_of: float
    reached: int
    too_close: int


class Line(Struct, frozen=True):
    """All that the teacher is shown of one student."""

    mark: Mark
    row: LeagueRow | None
    place: int | None
    """Of the row in the league, from 1."""
    before: Mark | None
    """In the round before."""
    is_absent: bool
    """Whether this round's download had nothing of theirs."""

    @property
    def gain(self) -> float:
        return round(self.mark.points - self.before.points, 6) if self.before else 0

    @property
    def is_resubmitted(self) -> bool:
        return bool(self.before and self.before.submission.digest != self.mark.submission.digest)


def lines_of(rounds: Sequence[Round]) -> list[Line]:
    """For the last of the rounds."""
    latest = rounds[-1]
    before = {mark.alias: mark for each in rounds[-2:-1] for mark in each.students}
    rows = {row.alias: row for row in latest.league.rows} if latest.league else {}
    places = {alias: place for place, alias in enumerate(rows, start=1)}
    return [
        Line(
            mark=mark,
            row=rows.get(mark.alias),
            place=places.get(mark.alias),
            before=before.get(mark.alias),
            is_absent=mark.handed_in < latest.number,
        )
        for mark in latest.students
    ]


def spread_of(marks: Sequence[Mark], out_of: float) -> list[Bar]:
    """A bar for each mark that was given, and for both ends. Too many are put in bands."""
    counts = Counter(mark.points for mark in marks)
    values = sorted({0, out_of, *counts})
    if len(values) <= MOST_BARS:
        return [Bar(points(value), counts[value]) for value in values]
    bands = Counter(math.floor(round(10 * mark.points / out_of, 6)) for mark in marks)
    labels = [f"{points(out_of * band / 10)}+" for band in range(10)] + [points(out_of)]
    return [Bar(label, bands[band]) for band, label in enumerate(labels)]


def rung_counts(marks: Sequence[Mark]) -> list[RungCount]:
    counts = []
    for results in zip(*(mark.rungs for mark in marks), strict=True):
        verdicts = Counter(result.verdict for result in results)
        rung = results[0]
        counts.append(
            RungCount(
                rung.title, rung.goal, rung.out_of, verdicts["reached"], verdicts["too close"]
            )
        )
    return counts


def ladder_remarks(marks: Sequence[Mark]) -> list[str]:
    """Sentences on whether the rungs tell this class apart. Only the bots that started count."""
    played = [mark for mark in marks if mark.status == "ok"]
    if len(played) < FEWEST_TO_JUDGE:
        return []
    given = Counter(mark.points for mark in played)
    commonest, crowd = given.most_common(1)[0]
    share = f"{crowd:,} of the {len(played):,} bots that started have {points(commonest)} points"
    if crowd < CROWDED * len(played):
        remarks = [f"The rungs tell this class apart, with {len(given)} different marks."]
    elif commonest == played[0].out_of:
        remarks = [f"The rungs hardly tell this class apart: {share}. Add a harder one."]
    else:
        remarks = [f"The rungs hardly tell this class apart: {share}. Try a smaller step there."]
    counts = rung_counts(played)
    if unreached := [f"“{each.title}”" for each in counts if not each.reached + each.too_close]:
        remarks.append(f"Nobody has reached {listed(unreached)} yet.")
    if doubtful := [f"“{each.title}”" for each in counts if each.too_close > len(played) / 4]:
        remarks.append(f"Many were too close to call on {listed(doubtful)}. Raise most-games.")
    return remarks
