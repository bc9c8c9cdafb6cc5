"""Picks the command, and turns every expected failure into a message and an exit status."""

import contextlib
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import EntryPoint, version

from playhall.engine.errors import BadInput, unknown
from playhall.engine.progress import reporter
from playhall.engine.registry import game_names, load_game, registered
from playhall.engine.text import canonical
from playhall.viz.cli.output import warn
from playhall.viz.cli.parser import Command
from playhall.viz.cli.progress import show_progress

COMMANDS = {
    "demo": "Show a lesson, made for a class",
    "replay": "List saved games, step through one, or take it over",
    "review": "Set a seat's decisions beside the coach's",
    "export": "Make a picture or a video of a saved game",
    "rules": "How to play a game, on one screen",
    "bots": "The shipped bots and their parameters",
    "new-bot": "Write a working bot of your own to edit",
    "check-bot": "Try a bot in varied games, and explain each fault",
    "tournament": "Play many games, and find out which bot is really better",
    "completion": "Tab completion for bash, zsh or fish",
}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a pipe may not carry every character
    reporter.set(show_progress)
    if arguments is None:  # the process is ours
        # So that `kill` too restores the terminal, and leaves no half of a file.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        gc.set_threshold(20_000)  # imports and games make many objects, and next to no cycles
    try:
        status = run_command(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except BadInput as error:
        warn(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Whoever was reading has had enough. Windows calls that an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def run_command(arguments: list[str]) -> int:
    if not arguments or arguments[0].partition("=")[0] in ("--ui", "--theme"):
        from playhall.viz.cli import launcher

        return launcher.run(arguments)
    first, *rest = arguments
    if first == "help" and rest:
        first, rest = rest[0], ["--help"]
    if first in ("help", "--help", "-h"):
        print(overview())
        return 0
    if first == "--version":
        print(f"Playhall {version('playhall')}")
        return 0
    name = canonical(first)
    if name in COMMANDS:
        command: Callable[[list[str]], int] = import_module(
            f"playhall.viz.cli.{name.replace('-', '_')}"
        ).run
        return command(rest)
    if added := _added_commands(name):
        return _run_added(name, added, rest)
    if name in game_names():
        from playhall.viz.cli.game import run

        return run(name, rest)
    if first.startswith("-"):
        raise BadInput(f"Name a game before any flags, as in: play {game_names()[0]} --human")
    verbs = dict.fromkeys(added.partition(".")[0] for added in registered("commands"))
    raise unknown("game or command", first, [*game_names(), *COMMANDS, *verbs])


def _added_commands(verb: str) -> dict[str, EntryPoint]:
    """Commands of two words, which games register as `VERB.WORD`, by their second word."""
    points, prefix = registered("commands"), f"{verb}."
    return {name.removeprefix(prefix): points[name] for name in points if name.startswith(prefix)}


def _run_added(verb: str, commands: dict[str, EntryPoint], arguments: list[str]) -> int:
    if arguments[:1] in (["--help"], ["-h"]):
        for word in commands:
            with contextlib.suppress(SystemExit):  # argparse exits once it has printed
                commands[word].load().run(["--help"])
        return 0
    word, *rest = arguments or [""]
    if canonical(word) not in commands:
        raise BadInput(f"Say which: play {verb} {'|'.join(commands)}")
    command: Command = commands[canonical(word)].load()
    return command.run(rest)


def overview() -> str:
    games = {name: load_game(name).summary for name in game_names()}
    added = {name.replace(".", " "): p.load().summary for name, p in registered("commands").items()}
    first, last = game_names()[0], game_names()[-1]
    examples = {
        "play": "the home screen",
        f"play {first} --human": "play against the bots",
        f"play {last} --thoughts": "watch the bots, and what they think",
        f"play {first} --seed 7 --json": "just the result, the same every time",
        "play replay": "go back over a game",
        f"play {last} --help": "every flag of a game or command",
    }
    sections = {"Games": games, "Commands": COMMANDS | added, "Examples": examples}
    lines = [
        "Playhall: play, watch and understand strategy-game bots.",
        "",
        "Usage: play GAME [flags] | play COMMAND [flags] | play --version",
    ]
    for heading, rows in sections.items():
        width = max(map(len, rows))
        lines += [
            "",
            f"{heading}:",
            *(f"  {name:{width}}  {about}" for name, about in rows.items()),
        ]
    return "\n".join(lines)
