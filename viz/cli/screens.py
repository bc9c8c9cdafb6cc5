"""Choosing a screen, and the flags that every command with a screen shares."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from playhall.engine.errors import BadInput
from playhall.engine.settings import Setting
from playhall.viz.cli.parser import Parser
from playhall.viz.theme import THEMES

if TYPE_CHECKING:
    from playhall.viz.controller import Controller, Preferences

SCREENS = ("auto", "terminal", "plain", "none")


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


def choose_screen(flags: Namespace) -> str:
    """`terminal`, `plain` or `none`."""
    asked: str = flags.ui or "auto"
    if flags.json:
        if asked not in ("auto", "none"):
            raise BadInput(f"--json shows no screen, so it cannot go with --ui {asked}. Drop one.")
        return "none"
    if asked == "terminal" and not _has_terminal():
        raise BadInput("--ui terminal needs a terminal for both input and output. Use --ui plain.")
    if asked == "auto":
        return "terminal" if _has_terminal() else "plain"
    return asked


def _has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb"


def preferences_of(flags: Namespace) -> "Preferences":
    from playhall.viz.controller import Preferences

    return Preferences(flags.theme or "dark", flags.speed or 1, bool(flags.thoughts))


def show(controller: "Controller", screen: str) -> None:
    try:
        if screen == "plain":
            from playhall.viz.terminal.plain import Plain

            Plain(controller).run()
        else:
            from playhall.viz.terminal.shell import Shell

            Shell(controller).run_to_end()
    finally:
        controller.close()
