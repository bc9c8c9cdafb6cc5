"""Rebuilds a league's games for the public, with no word in them that a student chose."""

from collections.abc import Collection, Iterator
from pathlib import Path

from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.support.errors import IllegalMove
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.game_replay import stored_match
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.schedule import FIELD
from playhall.engine.tournament.tally import Tally

HOUSE_BOT = "House bot"
"""The name of a teacher's own bot, whose entry would give away a file's."""


def public_matches(path: Path, numbers: Collection[int]) -> Iterator[tuple[int, Match]]:
    """Those of the numbered games in a league's folder that are there, and can be made public.

    Raises BadInput if the folder is damaged.
    """
    folder = Folder(path)
    schedule = folder.stored()
    if schedule is None:
        return
    # The last of a number is the one that counted.
    games = {game.game: game for game in folder.games(Tally(schedule)) if game.game in numbers}
    shipped = shipped_bots(load_roster(schedule.game))
    for number, played in games.items():
        match = stored_match(SavedRun(folder, schedule), played)
        names = []
        for entry, row in zip(match.seats, schedule.game_at(number).seating.rows, strict=True):
            if row == FIELD:
                bot = entry.partition(":")[0]  # a parameter may name a file
                names.append(bot if bot in shipped else HOUSE_BOT)
            else:
                names.append(schedule.tables[0].rows[row].bot)
        if public := public_match(match, names):
            yield number, public


def public_match(match: Match, names: list[str]) -> Match | None:
    """The same game under these names, without notes, faults or any move's own words.

    It is None if the game cannot vouch for a move, or if the game then goes differently.
    """
    game = match.game
    original = Match(game, match.options, match.deal, names, match.seed)
    public = Match(game, match.options, match.deal, names, match.seed)
    for step in match.steps:
        for seat, move in step.moves.items():
            text = game.public_move(original.briefings[seat], original.waiting[seat], move)
            if text is None:
                return None
            original.submit(seat, game.text(move))
            try:
                public.submit(seat, text)
            except IllegalMove:
                return None
    return public if public.outcome == match.outcome else None
