"""Finds the command that the arguments name, and runs it."""

import contextlib
import io
from importlib import import_module
from importlib.metadata import EntryPoint, version

from playhall.engine.contract.registry import game_names, load_game, registered
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.launcher import play_command
from playhall.engine.support.text import canonical
from playhall.viz.cli.parser import Command, Parser, help_collector

COMMANDS = {
    "host": "Open a room, for a class to play from their phones",
    "demo": "Show a lesson, made for a class",
    "replay": "List saved games, step through one, or take it over",
    "review": "Learn from a seat's mistakes in one game, or a bot's in many",
    "puzzle": "Find the one best move, in your own mistakes and in fresh games",
    "stats": "Your results, levels beaten and daily streak",
    "export": "Make a picture or a video of a saved game",
    "rules": "How to play a game, on one screen",
    "bots": "The shipped bots and their parameters",
    "new-bot": "Write a working bot of your own to edit",
    "check-bot": "Try a bot in varied games, and explain each fault",
    "tournament": "Play many games, and find out which bot is really better",
    "new-assignment": "Write a bot assignment for a class, with a handout",
    "grade": "Mark one bot, or all that a class handed in",
    "completion": "Tab completion for bash, zsh or fish",
}


def run_command(arguments: list[str]) -> int:
    """Run `play` with these arguments, and return its exit status."""
    if not arguments or arguments[0].partition("=")[0] in ("--ui", "--theme"):
        return _run_built_in("home", arguments)
    first, *rest = arguments
    if first == "help" and rest:
        first = rest[0]
        rest = ["--help"]
    if first in ("help", "--help", "-h"):
        print(overview())
        return 0
    if first == "--version":
        print(f"Playhall {version('playhall')}")
        return 0
    name = canonical(first)
    if name in COMMANDS:
        return _run_built_in(name, rest)
    if added := added_commands(name):
        return _run_added(name, added, rest)
    if name in game_names():
        return _run_built_in("game", [name, *rest])
    if first.startswith("-"):
        example = play_command(game_names()[0], "--human")
        raise BadInput(f"Name a game before any flags, as in: {example}")
    raise unknown("game or command", first, first_words())


def first_words() -> list[str]:
    """Every game and command that can follow `play`."""
    verbs = dict.fromkeys(name.partition(".")[0] for name in registered("commands"))
    return [*game_names(), *COMMANDS, *verbs]


def parser_of(command: list[str]) -> Parser | None:
    """The parser of a command such as `["map", "new"]`, or None if the words name no one command.

    A command builds its parser as it runs, so this runs it with `--help`, which does nothing else.
    """
    parsers: list[Parser] = []
    token = help_collector.set(parsers)
    try:
        with contextlib.suppress(SystemExit, BadInput), contextlib.redirect_stdout(io.StringIO()):
            run_command([*command, "--help"])
    finally:
        help_collector.reset(token)
    return parsers[0] if len(parsers) == 1 else None


def _run_built_in(name: str, arguments: list[str]) -> int:
    """Run a command in commands/. Only its own file is imported, which keeps start-up short."""
    module = import_module(f"playhall.viz.cli.commands.{name.replace('-', '_')}")
    status: int = module.run(arguments)
    return status


def added_commands(verb: str) -> dict[str, EntryPoint]:
    """The two-word commands that games register as `VERB.WORD` for this verb, by second word."""
    points = registered("commands")
    prefix = f"{verb}."
    return {name.removeprefix(prefix): points[name] for name in points if name.startswith(prefix)}


def _run_added(verb: str, commands: dict[str, EntryPoint], arguments: list[str]) -> int:
    if arguments[:1] in (["--help"], ["-h"]):
        for word in commands:
            with contextlib.suppress(SystemExit):  # argparse exits once it has printed
                commands[word].load().run(["--help"])
        return 0
    word, *rest = arguments or [""]
    if canonical(word) not in commands:
        choices = (f"\n  {play_command(verb, word)}" for word in commands)
        raise BadInput(f"Say which:{''.join(choices)}")
    command: Command = commands[canonical(word)].load()
    return command.run(rest)


def overview() -> str:
    """The text of `play --help`."""
    games = {name: load_game(name).summary for name in game_names()}
    added = {
        name.replace(".", " "): point.load().summary
        for name, point in registered("commands").items()
    }
    first = game_names()[0]
    last = game_names()[-1]
    examples = {
        play_command(): "the home screen",
        play_command(first, "--human"): "play against the bots",
        play_command(last, "--thoughts"): "watch the bots, and what they think",
        play_command(first, "--seed", 7, "--json"): "just the result, the same every time",
        play_command("replay"): "go back over a game",
        play_command(last, "--help"): "every flag of a game or command",
    }
    sections = {"Games": games, "Commands": COMMANDS | added, "Examples": examples}
    lines = [
        "Playhall: play, watch and understand strategy-game bots.",
        "",
        f"Usage: {play_command('GAME')} [flags]",
        f"       {play_command('COMMAND')} [flags]",
        f"       {play_command('--version')}",
    ]
    for heading, rows in sections.items():
        width = max(map(len, rows))
        lines += [
            "",
            f"{heading}:",
            *(f"  {name:{width}}  {about}" for name, about in rows.items()),
        ]
    return "\n".join(lines)
