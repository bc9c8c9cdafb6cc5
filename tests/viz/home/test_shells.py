"""The front door in the real shells, by keys and by clicks."""

import asyncio

import pygame
import pytest
from msgspec import structs

from playhall.engine.contract.registry import load_game
from playhall.viz.drawing.front_door import draw_front_door
from playhall.viz.drawing.recording_pen import RecordingPen
from playhall.viz.games.generic.poster import poster_of
from playhall.viz.model.target import Target
from playhall.viz.model.theme import THEMES
from playhall.viz.terminal.front_door import front_door_lines
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.window.shell import WindowShell
from tests.past_games import save_game
from tests.viz.home.pages import at_game, door, home_page, unread_page
from tests.viz.terminal.test_shell import Screen

COP_ON_HARD = "cops --human --seat 1 --level hard --map town --cops 4 --max-moves 40"


def in_the_terminal(page, script):
    async def run():
        async with TerminalShell(page).run_test(size=(80, 24)) as pilot:
            await script(Screen(pilot))

    asyncio.run(run())
    return " ".join(page.command)


def test_the_terminal_shows_everything_at_80_by_24_and_plays_by_keys(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    save_game("fruit", moves=1, options={"players": 3})

    async def script(screen):
        await screen.shows("Carry on: Fruit Salad")
        await screen.press("left", "down", "right")
        await screen.shows("►Cop◄")
        await screen.press("tab", "tab", "right")
        await screen.shows(f"play {COP_ON_HARD}")
        titles = ["Playhall", "Coin Triangle", "Gunslinger", "Together", "champion-robber"]
        buttons = [
            "[Short]",
            "Play (Enter)",
            "Watch (w)",
            "Options (o)",
            "Today's deal",
            "Puzzles",
            "Write a bot",
        ]
        assert [text for text in (*titles, *buttons) if text not in screen.text] == []
        await screen.press("enter")

    assert in_the_terminal(unread_page(), script) == COP_ON_HARD


def test_the_terminal_plays_by_clicks():
    async def script(screen):
        for text in ("Stats", "Back", "Cops & Robbers", " Cop ", "Hard", "Play (Enter)"):
            await screen.click(text)

    assert in_the_terminal(unread_page(), script) == COP_ON_HARD


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    shell = WindowShell(unread_page())
    shell.window.size = (640, 400)
    shell.turn(0)
    yield shell
    shell.window.destroy()
    pygame.display.quit()


def post(shell, kind, **details):
    pygame.event.post(pygame.Event(kind, details))
    shell.turn(0)


def test_the_window_plays_by_keys(window):
    for name in ("left", "down", "right", "down", "down", "right", "return"):
        post(window, pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0, unicode="")
    assert " ".join(window.page.command) == COP_ON_HARD


def test_the_window_plays_by_clicks(window):
    for key in ("c", "5", "o", "escape", "you are: cop", "level: hard", "p"):
        area = next(area for area, to in window.layout._pen.targets if to == Target(key=key))
        post(window, pygame.MOUSEBUTTONDOWN, pos=area.center, button=1)
    assert (" ".join(window.page.command), window.page.theme) == (COP_ON_HARD, "light")


def keys_in_the_window(front_door):
    pen = RecordingPen((1000, 720), THEMES["dark"], 1)
    draw_front_door(pen, front_door, [])
    return {target.key for area, target in pen.targets if pen.target_at(area.center) == target}


def keys_in_the_terminal(front_door):
    lines = front_door_lines(front_door, THEMES["dark"], 80, 23)
    return {span.style.meta.get("key") for line in lines for span in line.spans}


@pytest.mark.parametrize("keys_in", [keys_in_the_window, keys_in_the_terminal])
def test_every_button_of_every_game_can_be_clicked(keys_in):
    page = home_page()
    for tile in door(page).tiles:
        shown = door(page, tile.button.key)
        choices = [button for row in shown.choices for button in row.buttons]
        assert {each.key for each in (*choices, *shown.actions, *shown.places)} <= keys_in(shown)


@pytest.mark.parametrize("keys_in", [keys_in_the_window, keys_in_the_terminal])
def test_clicks_reach_each_of_a_dozen_games(keys_in):
    usual = door(at_game("coins"))
    generic = poster_of(load_game("coins"))
    games = [f"game {number}" for number in range(12)]

    def keys_with(chosen):
        tiles = [
            structs.replace(
                usual.chosen,
                button=structs.replace(usual.chosen.button, key=key, chosen=key == chosen),
                sketch=generic.sketch,
                text_sketch=generic.text_sketch,
            )
            for key in games
        ]
        keys = keys_in(structs.replace(usual, tiles=tiles))
        return [key for key in games if key in keys]

    assert keys_with("game 0") == games[:6]  # five tiles, and an arrow to the next
    assert keys_with("game 5") == games[4:11]
    assert keys_with("game 10") == games[6:]
