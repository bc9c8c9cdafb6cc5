"""Seeded random keys, clicks and resizes. benchmarks/monkey.py runs far more than the tests do."""

import asyncio
from random import Random

import pygame

from playhall.engine import play
from playhall.engine.contract.registry import game_names
from playhall.engine.support.toml_files import shipped
from playhall.viz.home.home_menu import HomeMenu
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.page import LessonPage
from playhall.viz.lesson.script import find_script
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.menu_page import MenuPage
from playhall.viz.terminal.shell import TerminalShell as Terminal
from playhall.viz.window.shell import WindowShell as Window
from tests.conformance.kits import KITS
from tests.support import controller_for

NAMED = "enter enter enter escape space tab backspace up down left right home end pageup pagedown"
KEYS = [*NAMED.split(), *"0123456789,.[]-+?/abcdefghhijklmnoprstuvwxyz"]
KINDS = ("person", "people", "watch", "replay", "launcher", "lesson")
_PYGAME = {"enter": "return", "pageup": "page up", "pagedown": "page down"}


def _writes_nothing(command):
    return "Wrote nothing."


class _Endless(MenuPage):
    """A launcher that runs nothing, and cannot be left."""

    def press(self, name):
        super().press(name)
        self.come_back()
        if not self.menus:
            self.open(HomeMenu(self, _writes_nothing))


def page_for(kind, rng):
    game = rng.choice(game_names())
    options, seed = KITS[game].stored, rng.randrange(1000)
    if kind == "launcher":
        page = _Endless("dark")
        page.open(HomeMenu(page, _writes_nothing))
        return page
    if kind == "lesson":
        return LessonPage(Lesson(find_script(rng.choice(shipped("lessons")))), Preferences())
    if kind == "replay":
        return GamePage(Controller(play(game, seed=seed, notes=True, **options), Preferences()))
    bots, person = ["human"] if kind == "people" else (), None if kind == "watch" else 0
    return GamePage(controller_for(game, bots, person, seed, **options))


def size_within(rng, usual, most):
    return (
        usual if rng.random() < 0.5 else tuple(rng.choice([1, 5, rng.randint(1, n)]) for n in most)
    )


def in_the_terminal(kind, seed, events):
    async def run():
        async with Terminal(page).run_test(size=(80, 24)) as pilot:
            for _ in range(events):
                luck, (width, height) = rng.random(), pilot.app.size
                if luck < 0.08:
                    await pilot.resize_terminal(*size_within(rng, (80, 24), (200, 60)))
                elif luck < 0.3:
                    await pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
                else:
                    pilot.app.action_press(rng.choice(KEYS))
                    await pilot.pause(0)
                if page.finished:
                    return

    rng = Random(seed)
    page = page_for(kind, rng)
    try:
        asyncio.run(run())
    finally:
        page.close()


def in_the_window(kind, seed, events):
    """On SDL's dummy display."""
    rng = Random(seed)
    page = page_for(kind, rng)
    shell = Window(page)
    shell.window.minimum_size = (1, 1)  # as a tiling window manager may ignore it
    shell.window.size = (640, 400)

    def post(kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    try:
        for now in range(events):
            luck = rng.random()
            start, end = (tuple(map(rng.randrange, shell.window.size)) for _ in "ab")
            if luck < 0.08:
                shell.window.size = size_within(rng, (640, 400), (1400, 900))
            elif luck < 0.12:
                post(pygame.MOUSEWHEEL, y=rng.choice([-3, 1, 9]))
            elif luck < 0.4:
                end = rng.choice([start, start, end])
                post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
                post(pygame.MOUSEMOTION, pos=end, rel=(3, -2), buttons=(1, 0, 0))
                post(pygame.MOUSEBUTTONUP, pos=end, button=1)
            else:
                name = rng.choice(KEYS)
                code = pygame.key.key_code(_PYGAME.get(name, name))
                post(pygame.KEYDOWN, key=code, mod=0, unicode=name if len(name) == 1 else "")
                post(pygame.KEYUP, key=code)
            shell.turn(now / 4)
            if page.finished:
                return
    finally:
        page.close()
        shell.window.destroy()
        pygame.display.quit()
