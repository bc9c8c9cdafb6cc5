"""Bare `play`: the home screen."""

from playhall.viz.cli.main import overview
from playhall.viz.cli.menus import run_menus
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.screens import add_screen_flags, choose_screen


def run(arguments: list[str]) -> int:
    parser = Parser("", "The home screen.", ["--ui window"])
    add_screen_flags(parser)
    flags = parser.read(arguments)
    screen = choose_screen(flags)
    if not screen.is_shell:
        print(overview())
        return 0
    from playhall.viz.launcher.home import Home

    return run_menus(Home, flags, screen)
