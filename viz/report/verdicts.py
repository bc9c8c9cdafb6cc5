"""Says in sentences what the standings show, what that rests on, and what is left to settle."""

from collections.abc import Iterator, Sequence

from playhall.engine.support.text import capitalised, counted, listed
from playhall.engine.tournament.intervals import MIN_DEALS
from playhall.engine.tournament.plan import GAMES
from playhall.engine.tournament.standings import (
    Difference,
    Overall,
    Standing,
    Standings,
    TableStandings,
)
from playhall.viz.report.figures import decimals_for, figure

_MOST_NAMES = 4
_SELF_PLAY = (
    "The candidates only played themselves, each in every seat, so this does not show who would "
    "beat whom. To see that, give them opponents with --bots."
)


def of_table(standings: Standings, table: TableStandings) -> Iterator[str]:
    yield from _verdicts(table.rows, table.differences, table.win_differences)
    role_of = {row.name: row.role for row in table.rows}
    for names in table.ties:
        if list(role_of.values()).count(role_of[names[0]]) > 2:  # or the verdict has said so
            yield f"{listed(names, _MOST_NAMES)} tied on every deal."
    faulty = [
        f"{row.name} in {row.faulty_games:,} of {counted(row.games, 'game')}"
        for row in table.rows
        if row.faulty_games
    ]
    if table.opponents_faulty_games:
        faulty.append(f"opponents in {counted(table.opponents_faulty_games, 'game')}")
    if faulty:
        yield f"This rests on fallback moves, played for {listed(faulty, _MOST_NAMES)}."
    if table.self_play and table.differences and not _is_all_self_play(standings):
        yield _SELF_PLAY
    if table.deals < MIN_DEALS:
        yield f"An interval needs {MIN_DEALS} whole deals or more. Raise --games."
    elif alike := [row.name for row in table.rows if row.ci95 is None]:
        yield (
            f"No interval for {listed(alike, _MOST_NAMES)}: every deal gave the same mean, "
            "which may be one game repeated."
        )


def of_overall(standings: Standings) -> Iterator[str]:
    differences = standings.overall_differences
    rows = [row for row in standings.overall if row.rank]
    yield from _verdicts(rows, differences, standings.overall_win_differences)
    if any(difference.fallback for difference in differences):
        yield "This rests on fallback moves: see the faults."
    if _is_all_self_play(standings):
        yield _SELF_PLAY


def _is_all_self_play(standings: Standings) -> bool:
    """Whether the overall verdict can say so once, for every table."""
    return bool(standings.overall_differences) and all(each.self_play for each in standings.tables)


def _verdicts(
    rows: Sequence[Standing | Overall],
    by_score: Sequence[Difference],
    by_wins: Sequence[Difference],
) -> Iterator[str]:
    """A sentence for each role that has rivals, and another for wins if they are ranked apart."""
    roles = dict.fromkeys(row.role for row in rows)
    for role in roles:
        own = [row for row in rows if row.role == role]
        names = {row.name for row in own}
        for differences, of_wins in ((by_score, False), (by_wins, True)):
            if leads := [lead for lead in differences if {lead.name, lead.other_name} <= names]:
                about = [f"as {role}"] if len(roles) > 1 else []
                if by_wins:
                    about.append("by wins" if of_wins else "by score")
                label = ", ".join(about)
                said = verdict(leads[0], of_wins) if len(own) == 2 else _field(own, leads, of_wins)
                yield f"{capitalised(label)}: {said}" if label else said


def _field(rows: Sequence[Standing | Overall], leads: Sequence[Difference], of_wins: bool) -> str:
    """The verdict on three bots or more. `leads` begin with the leader's, over each in turn."""
    ranks = {row.name: row.win_rank if of_wins else row.rank for row in rows}
    first = leads[0]
    if all(rank == (1, len(rows)) for rank in ranks.values()):
        if any(lead.verdict == "too few deals" for lead in leads):
            return f"There are too few deals to tell {len(rows)} bots apart."
        return "No bot is shown to be better than another."
    if ranks[first.name] == (1, 1):
        gap = _gap(first, of_wins)
        return f"{first.name} is better than all the rest, and leads {first.other_name} by {gap}."
    best_first = [first.name, *(lead.other_name for lead in leads[: len(rows) - 1])]
    hopeful = [name for name in best_first if (rank := ranks[name]) and rank[0] == 1]
    if len(hopeful) == 1:
        return f"Only {first.name} can be first, but it is not shown to be better than each bot."
    return f"First place is open between {listed(hopeful, _MOST_NAMES)}."


def verdict(difference: Difference, of_wins: bool = False) -> str:
    """A sentence that says whether one bot is shown to be better than another."""
    bot = difference.name
    other = difference.other_name
    gap = _gap(difference, of_wins)
    if difference.verdict == "too few deals":
        return f"{bot} against {other}: {gap} apart, but not established with so few deals."
    if difference.verdict == "constant":
        if not difference.mean:
            return f"{bot} and {other} tied on every deal. No difference is established."
        return f"{bot} beat {other} by exactly {gap} on every deal."
    if difference.verdict == "established":
        return f"{bot} is better than {other}, by {gap}."
    return f"{bot} against {other}: {gap} apart. The difference is not established."


def _gap(difference: Difference, of_wins: bool) -> str:
    scale, unit = (100, "%") if of_wins else (1, "")
    if difference.ci95 is None:
        return figure(difference.mean * scale, 0 if of_wins else 2) + unit
    decimals = decimals_for(difference.ci95 * scale)
    mean = figure(difference.mean * scale, decimals)
    return f"{mean}{unit} ± {figure(difference.ci95 * scale, decimals)}{unit}"


def outlook(standings: Standings) -> str:
    """Whether the order is decided, and how many games would settle it. It may be empty."""
    leads = [lead for table in standings.tables for lead in table.differences]
    if not leads or not standings.complete:
        return ""
    if standings.decided:
        if not standings.until_decided:
            return ""
        played = f"{standings.played:,} of at most {counted(standings.planned, 'game')}"
        if any(table.ties for table in standings.tables):
            return f"Stopped after {played}: only bots that tie on every deal are not in order."
        return f"Decided after {played}."
    leads += standings.overall_differences
    whole = standings.games_to_settle
    first = standings.games_to_settle_first
    if whole is None and all(lead.verdict in ("established", "constant") for lead in leads):
        return "Undecided, but more games are unlikely to part bots that tie on every deal."
    sentences = ["Undecided."]
    condition = "If the gaps are as they seem"
    if standings.look_equal:
        sentences = ["Undecided: the bots in doubt look equal."]
        condition = "If their small gaps are more than luck"
    needs = []
    if first and first != whole:
        needs.append(f"{_games(first)} to settle first place")
    if whole:
        needs.append(f"{_games(whole)} to settle the order")
    if needs:
        sentences.append(f"{condition}, a new run needs {', and '.join(needs)}.")
    if whole is None:
        sentences.append("Bots with the same mean give no estimate for the whole order.")
    return " ".join(sentences)


def _games(games: int) -> str:
    assert GAMES.most
    if games > GAMES.most:
        return f"over {GAMES.most:,} games"
    return f"about --games {games}"
