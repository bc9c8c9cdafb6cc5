"""Chooses a screen from the flags that all commands share, and shows a game or a page on it."""

import os
import stat
import sys
from argparse import Namespace
from contextvars import ContextVar
from typing import TYPE_CHECKING

from msgspec import Struct

from playhall.engine.contract.options import Setting
from playhall.engine.support.errors import BadInput
from playhall.viz.cli.output import warn
from playhall.viz.cli.parser import Parser
from playhall.viz.home.saved_settings import recall, remember, set_aside_if_damaged
from playhall.viz.model.shells import SHELLS
from playhall.viz.model.theme import THEMES
from playhall.viz.window.display import NO_DISPLAY, has_desktop, why_no_window

if TYPE_CHECKING:
    from playhall.viz.session.controller import Controller, Preferences
    from playhall.viz.session.page import Page

SCREENS = ("auto", *SHELLS, "plain", "none")
SPEED = Setting("speed", float, 1, "How fast the game plays on", 0.25, 256)
THOUGHTS = Setting("thoughts", bool, False, "Show what the bots are thinking")
THEME = Setting(
    "theme", str, None, "The colours; unset, the last that you chose", choices=tuple(THEMES)
)
_PIPED = "input comes from a pipe or a file. For the window, add --ui window."
leave_label = ContextVar("leave_label", default="quit")
"""A menu sets this while a command that was chosen from it runs."""


def add_screen_flags(parser: Parser) -> None:
    group = parser.add_argument_group("showing it")
    for setting in (
        Setting("ui", str, "auto", "The screen; plain is lines in and out", choices=SCREENS),
        SPEED,
        THOUGHTS,
        THEME,
        Setting("json", bool, False, "Print one JSON document and nothing else; implies --ui none"),
    ):
        parser.add_setting(setting, group)


class Screen(Struct, frozen=True):
    """The kind of screen that a command will use."""

    name: str
    """One of `SHELLS`, `plain` or `none`."""
    notice: str = ""
    """Why the game did not get the screen that it prefers. Empty if it did."""

    @property
    def is_shell(self) -> bool:
        """Whether it can also show menus and lessons."""
        return self.name in SHELLS


def choose_screen(flags: Namespace, game: str | None = None, window_first: bool = False) -> Screen:
    """The screen that the flags ask for. Raises BadInput if it is not available.

    `auto` means the window if one can open, and either the game prefers it or `window_first` is
    set, unless input is piped. Otherwise it means the terminal, or plain mode where there is none.
    """
    asked: str = flags.ui or "auto"
    if flags.json:
        if asked not in ("auto", "none"):
            raise BadInput(f"--json shows no screen, so it cannot go with --ui {asked}. Drop one.")
        return Screen("none")
    if asked == "terminal" and not has_terminal():
        raise BadInput("--ui terminal needs a terminal for both input and output. Use --ui plain.")
    if asked not in ("auto", "window"):
        return Screen(asked)
    from playhall.viz.model.presenter import load_presentation

    text_screen = "terminal" if has_terminal() else "plain"
    if asked == "auto" and not (window_first or (game and load_presentation(game).prefers_window)):
        return Screen(text_screen)
    if asked == "auto" and has_desktop() and _input_is_piped():
        return Screen("plain", f"Using --ui plain: {_PIPED}")
    if (why := why_no_window()) is None:
        return Screen("window")
    if asked == "window":
        raise BadInput(f"--ui window cannot open: {why}\nUse --ui {text_screen} instead.")
    return Screen(text_screen, f"Using --ui {text_screen}: {why}")


def _input_is_piped() -> bool:
    """Whether it is a pipe or a file. A desktop's shortcut gives a null device, or no input."""
    try:
        return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    except (OSError, ValueError):
        return False


def has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM") != "dumb"


def preferences_of(flags: Namespace) -> "Preferences":
    """The theme, speed and so on for a screen, from the flags and the saved settings."""
    from playhall.viz.session.controller import Preferences

    notice = set_aside_if_damaged()
    if notice:
        warn(notice)
    saved = recall()
    theme = flags.theme or saved.theme
    speed, taught = flags.speed or 1, set(saved.taught)
    thoughts, label = bool(flags.thoughts), leave_label.get()
    return Preferences(
        theme,
        speed,
        thoughts,
        notice,
        taught,
        par=True,
        stats=True,
        leave_label=label,
        outlook=True,
    )


def remember_theme(before: str, after: str) -> None:
    """Save the theme if it was changed on the screen. A theme set by a flag is not saved."""
    if after != before:
        remember(theme=after)


def show(controller: "Controller", screen: Screen) -> None:
    """Show a game until the user quits, and then say how each game stands and where it is saved."""
    from playhall.viz.session.game_page import GamePage

    if screen.notice:
        warn(screen.notice)
    if screen.notice and not screen.notice.endswith((NO_DISPLAY, _PIPED)):  # nothing to mend
        controller.notice = screen.notice  # the terminal shell covers what was printed
    theme = controller.theme
    taught = set(controller.taught or ())
    try:
        if screen.name == "plain":
            from playhall.viz.plain.shell import PlainShell

            PlainShell(controller).run()
        else:
            show_page(GamePage(controller), screen)
    finally:
        controller.close()
        remember_theme(theme, controller.theme)
        if controller.taught is not None and controller.taught != taught:
            remember(taught=tuple(sorted(controller.taught)))
        for live in controller.games:
            match = live.match
            if screen.name != "plain" or not match.over:  # plain mode's result card has said it all
                warn(
                    f"{match.game.title}: {match.headline}. Seed {match.seed}. {match.aid}".strip()
                )
                warn(f"Saved as {live.recorder.path}")
    for live in controller.games:
        if live.recorder.failure:
            raise BadInput(live.recorder.failure)


def show_page(page: "Page", screen: Screen) -> None:
    """Show a page in one of the shells, until the page is finished."""
    if screen.name == "window":
        from playhall.viz.window.shell import WindowShell

        WindowShell(page).run()
    elif screen.name == "browser":
        from playhall.viz.web.shell import BrowserShell

        with BrowserShell.shared(warn) as shell:
            shell.run(page)
    else:
        from playhall.viz.terminal.shell import TerminalShell

        TerminalShell(page).run_to_end()
