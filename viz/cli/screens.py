"""Choosing a screen, and the flags that every command with a screen shares."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from msgspec import Struct

from playhall.engine.errors import BadInput
from playhall.engine.registry import registered
from playhall.engine.settings import Setting
from playhall.viz.cli.output import warn
from playhall.viz.cli.parser import Parser
from playhall.viz.theme import THEMES

if TYPE_CHECKING:
    from playhall.viz.controller import Controller, Preferences

SCREENS = ("auto", "window", "terminal", "plain", "none")


def add_screen_flags(parser: Parser) -> None:
    group = parser.add_argument_group("showing it")
    for setting in (
        Setting("ui", str, "auto", "The screen; plain is lines in and out", choices=SCREENS),
        Setting("speed", float, 1, "How fast the game plays on", 0.25, 256),
        Setting("thoughts", bool, False, "Show what the bots are thinking"),
        Setting("theme", str, "dark", "The colours", choices=tuple(THEMES)),
        Setting("json", bool, False, "Print one JSON document and nothing else; implies --ui none"),
    ):
        parser.add_setting(setting, group)


class Screen(Struct, frozen=True):
    name: str
    """`window`, `terminal`, `plain` or `none`."""
    notice: str = ""
    """Why it is not the one that the game would have had."""


def choose_screen(flags: Namespace, game: str | None) -> Screen:
    """For a game, or with None for the list of saved games."""
    asked: str = flags.ui or "auto"
    if flags.json:
        if asked not in ("auto", "none"):
            raise BadInput(f"--json shows no screen, so it cannot go with --ui {asked}. Drop one.")
        return Screen("none")
    if asked == "terminal" and not _has_terminal():
        raise BadInput("--ui terminal needs a terminal for both input and output. Use --ui plain.")
    if asked not in ("auto", "window"):
        return Screen(asked)
    lesser = "terminal" if _has_terminal() else "plain"
    if game not in registered("window"):
        if asked == "window" and game:
            raise BadInput(f"{game} has no board for the window. Use --ui terminal.")
        return Screen(lesser)
    from playhall.viz.window.display import why_no_window

    if (why := why_no_window()) is None:
        return Screen("window")
    if asked == "window":
        raise BadInput(f"--ui window cannot open: {why}\nUse --ui {lesser} instead.")
    return Screen(lesser, f"Using --ui {lesser}: {why}")


def _has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb"


def preferences_of(flags: Namespace) -> "Preferences":
    from playhall.viz.controller import Preferences

    return Preferences(flags.theme or "dark", flags.speed or 1, bool(flags.thoughts))


def show(controller: "Controller", screen: Screen) -> None:
    if screen.notice:
        warn(screen.notice)
        controller.notice = screen.notice  # the terminal shell covers what was printed
    try:
        if screen.name == "window":
            from playhall.viz.window.shell import Shell as Window

            Window(controller).run()
        elif screen.name == "plain":
            from playhall.viz.terminal.plain import Plain

            Plain(controller).run()
        else:
            from playhall.viz.terminal.shell import Shell

            Shell(controller).run_to_end()
    finally:
        controller.close()
