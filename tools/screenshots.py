"""Makes the pictures in docs/ by playing seeded games on the real screens.

Run it as `.venv/bin/python tools/screenshots.py`.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import pygame

from playhall.engine import load_replay, play
from playhall.engine.table.live import go_live
from playhall.engine.table.seating import make_table
from playhall.viz.cli.menus import output_of
from playhall.viz.cli.router import run_command
from playhall.viz.home.home_menu import HomeMenu
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.page import LessonPage
from playhall.viz.lesson.script import find_script
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.menu_page import MenuPage
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.window.shell import WindowShell as Window

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def position(game, keys, seed, person=None, bots=(), **options):
    """A controller after some keys, each pressed once the game has come to rest."""
    table = make_table(game, options, bots, person=person)
    live = go_live(table.start(seed, notes=True))
    controller = Controller(live, Preferences())
    for key in [*keys.split(), ""]:
        now = 0
        while controller.tick(now) is not None:
            live.wait(1)
            now += 1
        press(controller, key)
    return controller


def home(keys):
    """The home screen after some keys, once it has read the saved games."""
    page = MenuPage("dark")
    page.open(HomeMenu(page, output_of))
    while page.tick(0) is not None:
        time.sleep(0.01)
    for key in keys.split():
        page.press(key)
    return page


def save_some_games():
    """A past for the home screen to show, with shipped bots making the person's moves."""
    sys.path.append(str(Path(__file__).parent.parent))
    from tests.past_games import save_game

    for seed in range(4):
        save_game("coins", "easy", like="champion", seed=seed)
        save_game("cops", "easy", like="diary-robber", seed=seed, options={"max_moves": 40})
        save_game("gunslinger", "easy", like="g5", seed=seed)
    save_game("fruit", moves=1, seed=1)


async def terminal(name, shown):
    page = GamePage(shown) if isinstance(shown, Controller) else shown
    app = TerminalShell(page)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.2)
        picture = app.export_screenshot()
    page.close()
    # The reader's own monospace font, not one from somebody's server.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


def window(name, shown, size=(1280, 720)):
    page = GamePage(shown) if isinstance(shown, Controller) else shown
    shell = Window(page)
    shell.window.size = size
    shell.turn(0)
    pygame.image.save(shell.window.get_surface(), PICTURES / f"{name}.png")
    shell.window.destroy()
    page.close()


def review():
    """A caught robber's worst mistake, with a shipped bot making the person's moves."""
    from tests.past_games import save_game
    from tests.support import after_keys

    path = save_game("cops", "medium", like="diary-robber", seed=4)
    page = GamePage(Controller(load_replay(path), Preferences()))
    after_keys(page, "e enter")
    return page


def lesson(name, presses):
    page = LessonPage(Lesson(find_script(name)), Preferences())
    for _ in range(presses):
        page.press("pagedown")
    return page


def film(name, game, flags, **options):
    replay = Path(os.environ["PLAYHALL_HOME"], f"{name}.jsonl")
    play(game, record=replay, **options)
    run_command(["export", str(replay), str(PICTURES / f"{name}.gif"), *flags.split()])


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["PLAYHALL_HOME"]:
        save_some_games()
        window("home", home("left"))
        asyncio.run(terminal("home", home("left")))
        asyncio.run(terminal("fruit", position("fruit", "p p", seed=5, person=3)))
        asyncio.run(terminal("gunslinger", position("gunslinger", "x x", seed=5, person=0)))
        coins = position("coins", "4 space 7 enter", seed=2, person=0, bots="memo")
        coins.drag("13", "14")
        window("coins", coins)
        keys = "r i" + " right" * 53
        window("together", position("together", keys, seed=3, players=6, board="35x22"))
        window("cops", position("cops", "r i" + " right" * 29, seed=1))
        window("review", review())
        window("lesson", lesson("gunslinger-peace", 10))
        film("chase", "cops", "--from 10 --to 110 --thoughts --size 960x540 --seconds 14", seed=1)


if __name__ == "__main__":
    main()
