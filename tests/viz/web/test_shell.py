"""`--ui browser`: one server and one tab for a whole command."""

import asyncio
import re
import subprocess
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import Queue

import pytest
from playwright.sync_api import expect

from playhall.engine.replay.saved_games import saved_games
from playhall.engine.support.errors import BadInput
from playhall.viz.cli import menus
from playhall.viz.cli.main import main
from playhall.viz.home.home_menu import HomeMenu
from playhall.viz.web import shell
from playhall.viz.web.open_browser import open_browser
from tests.browser import LAPTOP, SMALL_PHONE, assert_accessible, assert_fits
from tests.ctrl_c import OWN_CONSOLE, SIGTERM, stop
from tests.support import PATIENCE, PLAY, thorough_only
from tests.web_client import WebClient, fetch


@pytest.fixture
def browse(monkeypatch):
    """Runs a command here, while `script(tab)` uses its tab. Returns the exit status."""
    opened = Queue()
    monkeypatch.setattr(shell, "open_browser", opened.put)

    async def visit(script):
        async with WebClient(opened.get(timeout=PATIENCE)) as tab:
            await script(tab)
            await shows(tab, "data-closed")

    def run(script, *arguments):
        status = Queue()
        words = [*map(str, arguments), "--ui", "browser"]
        threading.Thread(target=lambda: status.put(main(words)), daemon=True).start()
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, visit(script)).result()
        assert opened.empty()
        return status.get(timeout=PATIENCE)

    return run


async def shows(tab, text):
    await tab.until(lambda: text in tab.html)


async def press(tab, *keys):
    for key in keys:
        assert await tab.act("key", key) is None


def test_one_tab_goes_from_the_front_door_to_a_game_and_back(browse, capsys):
    async def script(tab):
        await shows(tab, "Play together")
        assert fetch(tab.url[:-1]).status == 404
        await press(tab, "1", "enter")
        await tab.until(lambda: tab.turn)
        await press(tab, "1", "enter")
        await tab.until(lambda: tab.turn and 'data-value="u"' in tab.html)
        await press(tab, "q")
        await shows(tab, "Carry on: Coin Triangle")
        await press(tab, "q")
        await shows(tab, "Playhall has quit")

    assert browse(script) == 0
    printed = capsys.readouterr().err
    assert len(re.findall(r"http://127\.0\.0\.1:\d+/play-[\w-]{32}\n", printed)) == 1
    assert f"Saved as {saved_games()[0].file}" in printed


def test_a_person_takes_a_hint_finishes_and_plays_again(browse):
    async def script(tab):
        await tab.until(lambda: tab.turn)
        await press(tab, "h")
        await shows(tab, "Coach: ")
        await press(tab, "enter")
        await shows(tab, "You win")
        await shows(tab, 'data-value="a"')
        await press(tab, "a")
        await tab.until(lambda: tab.turn)
        await press(tab, "q")

    assert browse(script, "coins", "--rows", 2, "--human", "--speed", 256) == 0
    assert len(saved_games()) == 2


@pytest.mark.parametrize(
    ("arguments", "key", "before", "after"),
    [
        (["replay", "game.jsonl", "--at", 2], ".", "step 2/", "step 3/"),
        (["review", "game.jsonl"], "escape", "Review of", "Everything visible"),
        (["gunslinger", "--bots", "human,human,g5,g5"], "space", "Hand over", 'id="board"'),
        (["demo", "fruit-stopping"], "pagedown", "1 of ", "2 of "),
    ],
)
def test_every_kind_of_page_is_shown(
    browse, cli, tmp_path, monkeypatch, arguments, key, before, after
):
    monkeypatch.chdir(tmp_path)
    cli("coins", "--rows", 4, "--record", "game.jsonl", "--json")

    async def script(tab):
        await shows(tab, before)
        await press(tab, key)
        await shows(tab, after)
        await press(tab, "q")

    assert browse(script, *arguments) == 0


def test_an_error_in_a_page_ends_the_command_as_on_other_screens(browse, monkeypatch, capsys):
    def fail(menu, name):
        raise BadInput("That went wrong.")

    monkeypatch.setattr(HomeMenu, "press", fail)

    async def script(tab):
        await shows(tab, "Play together")
        await press(tab, "x")

    assert browse(script) == 2
    assert "That went wrong." in capsys.readouterr().err


def test_the_tab_waits_while_a_room_is_open_and_then_comes_home(browse, monkeypatch):
    commands, closed = [], threading.Event()
    monkeypatch.setattr(menus, "run_command", lambda c: (commands.append(c), closed.wait(PATIENCE)))

    async def script(tab):
        await shows(tab, "Play together")
        await press(tab, "2", "t", "row 2", "enter")
        await shows(tab, "Your room is open")
        closed.set()
        await shows(tab, 'id="door"')
        await press(tab, "q")

    assert browse(script) == 0
    assert commands == [["host", "gunslinger", "--open"]]


@pytest.mark.parametrize(("program", "opens"), [("firefox", True), ("/usr/bin/w3m", False)])
def test_only_a_desktops_browser_is_opened(monkeypatch, program, opens):
    browser, asked = webbrowser.GenericBrowser(program), Queue()
    monkeypatch.setattr(browser, "open_new_tab", asked.put)
    monkeypatch.setattr(webbrowser, "get", lambda: browser)
    assert not open_browser("with no desktop")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SSH_CONNECTION")
    assert open_browser("there") == opens
    assert asked.get(timeout=PATIENCE) == "there" if opens else asked.empty()


@contextmanager
def started(*arguments):
    command = [*PLAY, *arguments, "--ui", "browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **OWN_CONSOLE) as process:
        try:
            yield process, re.search(r"http\S+", process.stderr.readline())[0]
        finally:
            process.kill()


@thorough_only
def test_in_chromium_a_game_survives_a_reload_and_ctrl_c_tells_the_tab(tabs):
    with started() as (process, url):
        tab = tabs.open(url, LAPTOP)
        for size in (SMALL_PHONE, LAPTOP):
            tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            expect(tab.get_by_role("button", name="Play together")).to_be_visible()
            assert_fits(tab)
            assert_accessible(tab)
        tab.get_by_role("button", name="Coin Triangle").click()
        tab.keyboard.press("Enter")
        expect(tab.locator("#your-turn")).to_be_visible()
        for key in ("1", "Enter"):
            tab.keyboard.press(key)
        undo = tab.get_by_role("button", name="Undo")
        expect(undo).to_be_visible()
        tab.reload()
        expect(undo).to_be_visible()
        stop(process)
        expect(tab.get_by_text("Playhall has quit")).to_be_visible()
        assert process.wait(PATIENCE) == 130
        assert "Saved as" in process.stderr.read()


@thorough_only
@pytest.mark.parametrize("name", [SIGTERM, "SIGINT"])
def test_in_a_room_opened_from_home_ctrl_c_comes_home_and_sigterm_exits(name):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | OWN_CONSOLE

    async def visit(url, process):
        async with WebClient(url) as tab:
            await shows(tab, "Play together")
            await press(tab, "2", "t", "row 2", "enter")
            await asyncio.to_thread(next, (line for line in process.stdout if "Join at" in line))
            stop(process, name)
            if name == "SIGINT":
                await shows(tab, 'id="door"')
                await press(tab, "q")
            await shows(tab, "data-closed")

    with subprocess.Popen([*PLAY, "--ui", "browser"], **pipes) as process:
        try:
            asyncio.run(visit(re.search(r"http://\S+", process.stderr.readline())[0], process))
            said = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert (process.returncode, "The room is closed" in said) == (0, True)
