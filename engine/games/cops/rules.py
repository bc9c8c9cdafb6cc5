"""Cops & Robbers as the engine sees it: its options, and the `Game` that joins its parts."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Struct, field

from playhall.engine.contract.game import Game, Outcome, Verdict
from playhall.engine.contract.options import option
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.games.cops.legality import check, sample_moves
from playhall.engine.games.cops.moves import Move, read_move
from playhall.engine.games.cops.own_words import without_own_words
from playhall.engine.games.cops.twist import CLOSED_ROADS, TwistedChase
from playhall.engine.games.cops.views import COPS, MOST_MOVES, ROBBER_SEAT, Briefing, CopsView
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.text import clean, listed
from playhall.maps.city import City, MapError

DEFAULT_MAP = "lakeside"
FEWEST_COPS = 2
_FAIR_CORNERS = {3: 55, 4: 85, 5: 105}
"""By the number of cops, the size of city in which the medium bots win about evenly."""
_ROOMY_LOOPS = 120
"""A city with this many loops has room for the default game."""
_DAILY_MOVES = (35, 40, 45)
_DAILY_CITIES = ("ashford", "bayview", "clifton", "fairport", "kingsport", "millbrook", "westhaven")


class Options(Struct, frozen=True):
    map: Annotated[
        City,
        option(
            f"The city: {DEFAULT_MAP} (the default), town, or a map's file, such as map.osm",
            read=read_city,
            form="NAME|FILE",
            suggest=(DEFAULT_MAP, "town"),
        ),
    ] = field(default_factory=lambda: read_city(DEFAULT_MAP))
    twist: Annotated[bool, option("Cops can be bribed, pushed and accused")] = False
    cops: Annotated[int, option("How many cops give chase", FEWEST_COPS, len(COPS))] = len(COPS)
    max_moves: Annotated[
        int, option("The robber escapes if it is free after this many moves", 1, MOST_MOVES)
    ] = MOST_MOVES

    @property
    def city(self) -> City:
        """The city that is played in: the map, less any roads that the twist closes."""
        return self.map.without_roads(CLOSED_ROADS) if self.twist else self.map


class Deal(Struct, frozen=True):
    """Nothing is dealt, since the rules leave nothing to chance."""


class CopsAndRobbers(Game[Options, Deal, Briefing, CopsView, Move]):
    name = "cops"
    title = "Cops & Robbers"
    summary = "Rob the banks unseen, or argue, vote and close in as one of the cops."
    examples = (
        "--human --map town --cops 3 --max-moves 30",
        "--seat 1 --bots deputy --max-moves 30",
        "--seat 1 --twist",
        '--twist --bots "diary-cop,turncoat,mcgruff" --thoughts',
    )
    room_options: ClassVar = {"map": "town", "max_moves": 30}
    reader_version = 2
    options_type = Options
    deal_type = Deal

    def warnings(self, given: Mapping[str, Any]) -> Sequence[str]:
        city: City | None = given.get("map")
        if city is None or city.origin.path is None:
            return ()
        warnings = [city.origin.warning] if city.origin.warning else []
        if city.loops < _ROOMY_LOOPS and not given.keys() & {"cops", "max_moves"}:
            command = play_command("map", "show", path_argument(city.origin.path))
            warnings.append(
                f"The default {len(COPS)} cops and {MOST_MOVES} moves seldom suit a map like this."
                f"\nTo look for fair settings, run `{command}`."
            )
        return warnings

    def daily_options(self, rng: Random) -> dict[str, object]:
        """A new city each day, since the rules leave nothing else to chance."""
        from playhall.maps.generator import generate

        cops = rng.choice(list(_FAIR_CORNERS))
        corners = _FAIR_CORNERS[cops] + rng.randint(-5, 5)
        city = generate(corners, rng.getrandbits(32), rng.choice(_DAILY_CITIES))
        return {"map": city, "cops": cops, "max_moves": rng.choice(_DAILY_MOVES)}

    def roles(self, options: Options) -> Sequence[str]:
        return ("robber", *["cop"] * options.cops)

    def deal(self, options: Options, rng: Random) -> Deal:
        return Deal()

    def fits(self, options: Options, deal: Deal) -> bool:
        city = options.map
        words = [city.name, *(corner.label for corner in city.corners)]
        words += [street.name for street in city.streets] + [area.name for area in city.areas]
        try:
            city.check()
        except MapError:
            return False
        return all(clean(word) == word for word in words)

    def start(self, options: Options, deal: Deal) -> Chase:
        state_type = TwistedChase if options.twist else Chase
        return state_type(options.city, options.cops, options.max_moves)

    def parse(self, text: str) -> Move:
        return read_move(text)

    def moves(self, briefing: Briefing, view: CopsView) -> Sequence[str]:
        return list(map(str, sample_moves(briefing, view)))

    def check(self, briefing: Briefing, view: CopsView, move: Move) -> None:
        check(briefing, view, move)

    def public_move(self, briefing: Briefing, view: CopsView, move: Move) -> str:
        return str(without_own_words(briefing, view, move))

    def verdict(self, outcome: Outcome, seat: int) -> Verdict:
        """A seat's side decides it, whoever scored most. An escape with nothing is a draw."""
        is_caught = outcome.ending == "caught"
        if not is_caught and outcome.scores[ROBBER_SEAT] == 0:
            return "drew"
        if outcome.winning_side is not None:
            return "won" if seat in outcome.winning_side else "lost"
        is_cop = seat != ROBBER_SEAT
        return "won" if is_cop == is_caught else "lost"

    def headline(self, outcome: Outcome, names: Sequence[str]) -> str:
        first = outcome.winners[0]
        score = outcome.scores[first]
        if first == ROBBER_SEAT:
            return f"The robber ({names[first]}) escapes with ${score:,}"
        if len(outcome.winners) > 1:
            return f"The robber is caught; cops {listed(outcome.winners)} score most, {score:,}"
        return f"The robber is caught; {names[first]} (seat {first}) scores most, {score:,}"
