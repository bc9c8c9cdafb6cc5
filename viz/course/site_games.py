"""Makes a league's chosen games into browser replays, each with a line on why to watch it."""

import contextlib
from pathlib import Path

from msgspec import Struct

from playhall.engine.course.league_replays import public_matches
from playhall.engine.course.records import ChosenGame, League
from playhall.engine.support.errors import BadInput
from playhall.viz.course.page import write_page
from playhall.viz.course.site_standings import SiteStandings
from playhall.viz.web.replay_file import replay_file


class ShownGame(Struct, frozen=True):
    file: str
    """From the site's folder."""
    html: bytes
    title: str
    story: str
    aliases: tuple[str, ...]


def shown_games(
    course_folder: Path, round_number: int, league: League, standings: SiteStandings
) -> list[ShownGame]:
    """A game that is too long for a page, or that cannot be made public, is left out."""
    # Drawing takes seconds, and every run writes the site for all of the rounds.
    kept = {
        game: course_folder / "cache" / league.folder / f"{game.number}.html"
        for game in league.chosen_games
    }
    if missing := {game.number: game for game, path in kept.items() if not path.is_file()}:
        for number, html in _drawn(course_folder / league.folder, missing).items():
            write_page(kept[missing[number]], html)
    return [
        ShownGame(
            f"games/round-{round_number}-{game.why.replace(' ', '-')}.html",
            path.read_bytes(),
            *_title_and_story(game, standings),
            game.aliases,
        )
        for game, path in kept.items()
        if path.is_file()
    ]


def _drawn(folder: Path, games: dict[int, ChosenGame]) -> dict[int, bytes]:
    drawn = {}
    with contextlib.suppress(BadInput):  # a damaged old round must not stop this one's site
        for number, match in public_matches(folder, games):
            match.focus = match.names.index(games[number].aliases[0])
            with contextlib.suppress(BadInput):
                drawn[number] = replay_file(match).html
    return drawn


def _title_and_story(game: ChosenGame, standings: SiteStandings) -> tuple[str, str]:
    places = {each.alias: each.place_words for each in standings.placings}
    who, *others = [f"{alias} ({places[alias]})" for alias in game.aliases]
    score = f"{game.scores[0]:,}"
    match game.why:
        case "top pair":
            return "A meeting at the top", f"{who} and {others[0]}, at one table."
        case "best score":
            return "The round's best score", f"{who} scores {score}."
        case "upset":
            where = " on the same deal" if standings.apart else ""
            by = "" if standings.by_wins else f", {score} to {game.scores[1]:,}"
            return "An upset", f"{who} outdoes {others[0]}{where}{by}."
        case "usual game":
            return "How the leader plays", f"An ordinary game for {who}, which scores {score}."
