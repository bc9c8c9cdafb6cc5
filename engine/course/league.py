"""Plays a class's league, or what is left of it, and ranks the bots. See docs/league.md."""

from collections.abc import Mapping

from playhall.engine.course.assignment import Assignment, LeagueRules
from playhall.engine.course.blocks import BlockPlayer, Venue
from playhall.engine.course.league_choice import chosen_games
from playhall.engine.course.league_results import LeagueResults
from playhall.engine.course.league_schedule import league_schedule
from playhall.engine.course.league_standings import cross_table, fewest_heats, ranked_rows
from playhall.engine.course.records import League
from playhall.engine.players.entries import Entry
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.tally import Tally

FEWEST_BOTS = 2
TRIAL_HEATS = 3
MOST_BENCHED = 0.25
"""A bot that sits out a greater share of its games in the trial heats is withdrawn."""
WITHDRAWN = "It kept failing in the league's first games, so it was withdrawn."


def play_league(
    venue: Venue,
    assignment: Assignment,
    entrants: Mapping[str, Entry],
    left_out: Mapping[str, str],
) -> League | None:
    """The standings, or None if there are too few bots. Both mappings are by alias.

    A failing bot would hold up its tables, and sink any bot on its side. So if the first heats
    show one, the league starts again without it. That happens only once, to bound the cost.
    """
    rules = assignment.league
    if rules is None or len(entrants) < FEWEST_BOTS:
        return None
    results, failing = _play(venue, assignment, rules, entrants, TRIAL_HEATS)
    if failing:
        entrants = {alias: entry for alias, entry in entrants.items() if alias not in failing}
        if len(entrants) < FEWEST_BOTS:
            return None
        results, _ = _play(venue, assignment, rules, entrants, trial_heats=0)
    if results.league.heats < (needed := fewest_heats(len(entrants))):
        venue.tell(
            f"The league's {results.league.heats} heats are too few to tell {len(entrants)} bots "
            f"apart. For rank ranges that say anything, set heats to {needed} or more."
        )
    rows = ranked_rows(results, rules.measure)
    return League(
        rows=list(rows.values()),
        cross_table=cross_table(results, rules.measure, list(rows)),
        heats=results.league.heats,
        measure=rules.measure,
        folder=results.league.folder,
        left_out=dict(sorted({**left_out, **dict.fromkeys(failing, WITHDRAWN)}.items())),
        apart=results.league.apart,
        chosen_games=chosen_games(results, rules.measure, list(rows)),
    )


def _play(
    venue: Venue,
    assignment: Assignment,
    rules: LeagueRules,
    entrants: Mapping[str, Entry],
    trial_heats: int,
) -> tuple[LeagueResults, list[str]]:
    """The results, and the aliases of the bots that failed the trial. If any did, it ends there."""
    league = league_schedule(venue, assignment, rules, entrants)
    schedule = league.schedule
    results = LeagueResults(league, assignment.fault_cost)
    with (
        Folder(venue.folder / league.folder) as folder,
        BlockPlayer(venue, schedule, league.entries) as player,
    ):
        folder.open(Tally(schedule))
        for played in folder.games(Tally(schedule)):
            results.add(played)

        def play_heats(count: int) -> None:
            done = results.played
            for _, games in player.play(results.missing_blocks(count)):
                folder.save(games)
                for played in games:
                    results.add(played)
                done += len(games)
                venue.progress("Playing the league", done, schedule.total)

        play_heats(trial_heats)
        failing = [
            alias
            for row, alias in enumerate(league.aliases)
            if trial_heats and results.benched[:trial_heats, :, row].mean() > MOST_BENCHED
        ]
        if not failing:
            play_heats(league.heats)
    return results, failing
