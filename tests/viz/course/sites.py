"""Made-up courses with leagues, for the site's tests."""

from playhall.engine.course.graded import Graded
from playhall.engine.course.records import League, LeagueRow, Mark, Round, RungResult, Submission
from playhall.engine.tournament.standings import CrossTable


def mark_of(index, alias, rungs_reached=1):
    """Everything of the student's own has Zzyzx in it."""
    student = f"Zzyzx Student{index}"
    rungs = tuple(
        RungResult(
            title=title,
            goal="Do as well as zzyzx_rival.py",
            idea=f"The idea behind `rung {height + 1}.`",
            points=10,
            out_of=10,
            verdict="reached" if height < rungs_reached else "missed",
            summary="zzyzx.py crashed.",
        )
        for height, title in enumerate(["Play by the rules", "Be choosy", "Know when to stop"])
    )
    submission = Submission(student, f"zzyzx{index}", f"zzyzx-digest{index}", {"sid": "zzyzx"})
    return Mark(student, alias, 10, 30, "ok", "", 0, submission, 1, rungs, ("Zzyzx copied.",))


def graded_with(folder, assignment, leagues):
    """A round for each league, which may be None. More rungs are reached in each round."""
    rounds = []
    for number, league in enumerate(leagues, start=1):
        aliases = [row.alias for row in league.rows] if league else ["Bot 000", "Bot 001"]
        marks = tuple(
            mark_of(index, alias, index % 3 + number - 1) for index, alias in enumerate(aliases)
        )
        rounds.append(Round(number, f"2027-02-{number:02}", None, False, marks, league))
    return Graded(assignment, folder, tuple(rounds), {}, None)


def league_with(means, ranks=None, aliases=None):
    """A league with no games to show. Without `ranks`, each bot's place is certain."""
    count = len(means)
    aliases = aliases or [f"Bot {index:03}" for index in range(count)]
    ranks = ranks or [(place, place) for place in range(1, count + 1)]
    rows = [
        LeagueRow(alias, rank, mean, 1.5, 0.1, 432, 0)
        for alias, rank, mean in zip(aliases, ranks, means, strict=True)
    ]
    shares = [
        [None if a == b else 0.5 + (b - a) / count / 2 for b in range(count)] for a in range(count)
    ]
    return League(rows, CrossTable(shares, shares), 36, "score", "league/none")
