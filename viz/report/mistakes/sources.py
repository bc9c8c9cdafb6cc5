"""Finds a bot's seats in a tournament's folder, or in a folder of replays. No bot is run."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from playhall.engine.match.match import Match
from playhall.engine.replay.reader import load_replay
from playhall.engine.replay.saved_games import saved_games
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, clean, listed
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.game_replay import stored_match
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.saved_run import SavedRun


class Appearance(Struct, frozen=True):
    """One seat of one game."""

    game: str
    """Which rules."""
    label: int | str
    """The game's number in a tournament, or else its file's name."""
    seat: int
    played: PlayedGame | None = None


class Source(ABC):
    """A folder of games."""

    path: Path
    entries: dict[str, str]
    """What each player was entered as, by the name that it is shown by."""

    @abstractmethod
    def appearances(self, name: str) -> Iterator[Appearance]: ...

    @abstractmethod
    def match_of(self, appearance: Appearance) -> Match:
        """Raises BadInput if the game is damaged."""

    def names(self) -> Sequence[str]:
        """The players, with any that are the user's own first."""
        return list(self.entries)

    def unopened(self) -> Sequence[str]:
        """The names of files that look like replays, and are not."""
        return ()

    def name_for(self, typed: str) -> str:
        """The player that has this name, or was entered as this. Raises BadInput."""
        for fold in (str, canonical):  # an exact match wins
            wanted = fold(typed).removeprefix("./")
            by_name = [name for name in self.entries if fold(name) == wanted]
            by_entry = [
                name
                for name, entry in self.entries.items()
                if fold(entry).removeprefix("./") == wanted
            ]
            if len(by_entry) > 1 and not by_name:
                raise BadInput(
                    f"Several played as {clean(typed)}. Name one: {listed(by_entry, 12)}."
                )
            if found := by_name or by_entry:
                return found[0]
        raise unknown("bot", typed, self.names())


class TournamentSource(Source):
    def __init__(self, run: SavedRun) -> None:
        self.run = run
        self.path = run.folder.path
        names, members = run.schedule.member_names, run.schedule.members
        self.entries = {name: clean(each.name) for name, each in zip(names, members, strict=True)}

    def names(self) -> Sequence[str]:
        own = [bot.name for bot in self.run.users_bots()]
        return sorted(self.entries, key=lambda name: name not in own)

    def appearances(self, name: str) -> Iterator[Appearance]:
        schedule = self.run.schedule
        for game, played in self.run.games():
            for seat, member in enumerate(game.seating.members):
                if schedule.member_names[member] == name:
                    yield Appearance(schedule.game, played.game, seat, played)

    def match_of(self, appearance: Appearance) -> Match:
        assert appearance.played
        return stored_match(self.run, appearance.played)


class ReplaySource(Source):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.games = sorted(saved_games(folder=path), key=lambda saved: saved.file)
        self.entries = {
            name: entry
            for saved in self.games
            for name, entry in zip(saved.names, saved.seats, strict=False)
        }

    def unopened(self) -> Sequence[str]:
        return [Path(saved.file).name for saved in self.games if saved.game is None]

    def appearances(self, name: str) -> Iterator[Appearance]:
        for saved in self.games:
            for seat, its_name in enumerate(saved.names):
                if saved.game and its_name == name:
                    yield Appearance(saved.game, Path(saved.file).name, seat)

    def match_of(self, appearance: Appearance) -> Match:
        replay = load_replay(self.path / str(appearance.label))
        if replay.damage:
            raise BadInput(replay.damage)
        return replay


def open_source(path: Path) -> Source:
    """A room keeps its replays in `games`. Raises BadInput."""
    folder = Folder(path)
    if schedule := folder.stored():
        return TournamentSource(SavedRun(folder, schedule))
    for place in (path, path / "games"):
        if (source := ReplaySource(place)).entries:
            return source
    raise BadInput(
        f"{path} holds no tournament, and no replay that can be opened.\n"
        "Give a folder that a tournament's --out made, or one of .jsonl replays."
    )
