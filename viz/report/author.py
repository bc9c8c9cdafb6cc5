"""Puts into words what a bot's author asks of a saved run: where it lost, and what changed."""

from collections.abc import Iterator, Sequence

from playhall.engine.support.text import counted, listed, quoted
from playhall.engine.tournament.changes import Change, Changes
from playhall.engine.tournament.rerun import Rerun
from playhall.engine.tournament.worst_games import RankedGame
from playhall.viz.report.figures import decimals_for, figure
from playhall.viz.report.grids import Grid

_OTHERS = {
    "deal": "the other bots, in the same seat on the same deal",
    "table": "the other seats in the same game",
    "average": "its own average",
}
_MOST_MOVES_SHOWN = 5


def games_heading(name: str, games: Sequence[RankedGame]) -> str:
    others = ", or else ".join(words for basis, words in _OTHERS.items() if _uses(games, basis))
    return f"{name}: {counted(len(games), 'game')}, worst first against {others}."


def _uses(games: Sequence[RankedGame], basis: str) -> bool:
    return any(game.basis == basis for game in games)


def games_grid(games: Sequence[RankedGame]) -> Grid:
    """A row for each game, with only the columns that say something."""
    whole_scores = all(game.score.is_integer() for game in games)
    columns = {
        "game": [str(game.game) for game in games],
        "table": [str(game.table) for game in games],
        "seat": [_seats(game.seats) for game in games],
        "score": [figure(game.score, 0 if whole_scores else 1) for game in games],
        "others": [figure(game.others, 1) for game in games],
        "lead": [f"{game.lead:+,.1f}" for game in games],
        "faults": [str(game.faults) for game in games],
        "how it ended": [game.outcome for game in games],
    }
    if set(columns["faults"]) == {"0"}:
        del columns["faults"]
    return _as_grid(columns)


def _as_grid(columns: dict[str, list[str]]) -> Grid:
    """Headings and rows. The column of tables is left out if all the rows are of the first."""
    if set(columns["table"]) == {"1"}:
        del columns["table"]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _seats(seats: Sequence[int]) -> str:
    return str(seats[0]) if len(seats) == 1 else f"{len(seats)} seats"


def rerun_lines(rerun: Rerun) -> Iterator[str]:
    if rerun.departs_at is None:
        yield f"Game {rerun.game} goes as it did before, move for move."
    else:
        yield f"Game {rerun.game} first departs from the stored game at step {rerun.departs_at}:"
    for move in rerun.changed_moves[:_MOST_MOVES_SHOWN]:
        now, was = quoted(move.now), quoted(move.was)
        yield f"  {move.name} (seat {move.seat}) plays {now}, where it played {was}."
        if move.note:
            yield f"    It thinks: {move.note}"
    if rest := rerun.changed_moves[_MOST_MOVES_SHOWN:]:
        yield f"  Changed too: the move of seat {listed(move.seat for move in rest)}."
    seat = rerun.seat
    scored = f"{rerun.names[seat]} (seat {seat}) scores {rerun.scores[seat]:,}"
    if rerun.departs_at is None:
        yield f"{scored}."
    else:
        yield f"{scored}, where it scored {rerun.stored_scores[seat]:,}."
        yield f"  Now:    {rerun.outcome}."
        yield f"  Before: {rerun.stored_outcome}."
    for fault in rerun.faults:
        yield f"Fault by seat {fault.seat} at step {fault.step} ({fault.kind}): {fault.message}"


def changes_grid(changes: Changes) -> Grid:
    rows = changes.rows
    decimals = decimals_for(*(row.ci95 for row in rows))
    columns = {
        "bot": [row.name for row in rows],
        "table": [str(row.table or "all") for row in rows],
        "old": [figure(row.old_mean, decimals) for row in rows],
        "new": [figure(row.mean, decimals) for row in rows],
        "gain": [f"{row.lead:+,.{decimals}f}" for row in rows],
        "95%": [figure(row.ci95, decimals, "±") for row in rows],
        "deals": [f"{row.deals:,}" for row in rows],
        "better": [f"{row.better:,}" for row in rows],
        "worse": [f"{row.worse:,}" for row in rows],
        "verdict": [_verdict(row) for row in rows],
    }
    return _as_grid(columns)


def _verdict(change: Change) -> str:
    if not change.better and not change.worse:
        return "no change"
    if change.verdict in ("established", "constant"):
        return "better" if change.lead > 0 else "worse"
    return change.verdict


def changes_remarks(changes: Changes) -> Iterator[str]:
    rows = changes.rows
    renamed = {row.name: row.old_name for row in rows if row.name != row.old_name}
    for name, old_name in renamed.items():
        yield f"{name} is set against the old run's {old_name}."
    if names := dict.fromkeys(row.name for row in rows if row.faults or row.old_faults):
        yield f"This rests partly on fallback moves, after faults by {listed(names)}."
    if names := dict.fromkeys(row.name for row in rows if not row.same_opponents):
        yield f"The opponents of {listed(names)} changed too, which may be the cause of a gain."
    if not changes.same_bot_seeds:
        yield (
            "One run is from an earlier Playhall, which gave the bots other seeds. So even an "
            "unchanged bot differs by luck. For a sharper answer, run the old bots again."
        )
    if changes.only_new:
        yield f"Only in the new run: {listed(changes.only_new)}."
    if changes.only_old:
        yield f"Only in the old run: {listed(changes.only_old)}."
