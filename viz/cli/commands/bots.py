"""`play bots [GAME]` lists the shipped bots and their parameters."""

import textwrap

from msgspec import Struct

from playhall.engine.contract.bot import AnyBot, Roster
from playhall.engine.contract.options import as_typed, settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster, shipped_bots
from playhall.engine.support.launcher import play_command
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.model.character import character_of

WIDTH = 79


class Parameter(Struct):
    name: str
    default: object
    allowed: str
    about: str


class Listing(Struct):
    """One bot, as the list and its JSON describe it."""

    game: str
    name: str
    role: str | None
    about: str
    parameters: list[Parameter]
    face: str
    style: str


def run(arguments: list[str]) -> int:
    examples = ["", f"{game_names()[0]} --json"]
    parser = Parser("bots", "The shipped bots and their parameters.", examples)
    parser.add_argument("game", nargs="?", metavar="GAME", help=", ".join(game_names()))
    parser.add_setting(JSON)
    flags = parser.read(arguments)
    names = game_names() if flags.game is None else [flags.game]
    games = [load_game(name) for name in names]
    listings = [
        _listing(game.name, name, bot)
        for game in games
        for name, bot in shipped_bots(load_roster(game.name)).items()
    ]
    if flags.json:
        print_json({"bots": listings})
        return 0
    for game in games:
        print(f"{game.title} ({play_command(game.name, '--bots', 'NAME:PARAMETER=VALUE')})")
        _print_bots([listing for listing in listings if listing.game == game.name])
        _print_levels(load_roster(game.name))
        print()
    return 0


def _listing(game: str, name: str, bot: type[AnyBot]) -> Listing:
    parameters = [
        Parameter(setting.word, as_typed(setting.default), setting.allowed, setting.about)
        for setting in settings_of(bot).values()
    ]
    first_line = (bot.__doc__ or "").strip().partition("\n")[0]
    character = character_of(game, name)
    face, style = character.face.text, character.style
    return Listing(game, name, bot.role, first_line, parameters, face, style)


def _print_bots(bots: list[Listing]) -> None:
    width = max(len(bot.name) for bot in bots)
    margin = " " * (width + 4)
    for bot in bots:
        heading = f"  {bot.name:{width}}  {bot.face} {bot.style}"
        print(textwrap.fill(heading, WIDTH, subsequent_indent=margin))
        if bot.about != bot.style:
            print(textwrap.fill(margin + bot.about, WIDTH, subsequent_indent=margin))
        for parameter in bot.parameters:
            default = "" if parameter.default is None else f"={str(parameter.default).lower()}"
            text = f"{margin}:{parameter.name}{default}  {parameter.about} ({parameter.allowed})"
            print(textwrap.fill(text, WIDTH, subsequent_indent=margin + "    "))


def _print_levels(roster: Roster) -> None:
    if not roster.level_labels:
        return
    print(f"  {roster.level_heading} (--level)")
    width = max(map(len, roster.levels))
    for level in roster.levels:
        label = roster.label_of(level)
        text = f"    {level:{width}}  {label.name}. {label.about}"
        print(textwrap.fill(text, WIDTH, subsequent_indent=" " * (width + 6)))
