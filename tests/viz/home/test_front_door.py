"""What the front door offers, and the commands that its buttons stand for."""

import itertools
import threading
from importlib.resources import files

import pytest
from rich.cells import cell_len

from playhall.engine import BadInput
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.viz.cli import menus, screens
from playhall.viz.cli.router import parser_of, run_command
from playhall.viz.home import game_offer, past
from playhall.viz.home.game_setup import GameSetup
from playhall.viz.model.poster import load_poster
from playhall.viz.model.sketch import Sprite
from tests.past_games import save_game
from tests.support import PATIENCE
from tests.viz.home.pages import at_game, come_back, door, home_page, read, unread_page


def chosen(row):
    return next(button.label for button in row.buttons if button.chosen)


def beat_easy_coins():
    for seed in range(3):
        save_game("coins", like="memo", options={"rows": 2}, seed=seed)


@pytest.mark.parametrize("name", game_names())
def test_a_poster_fits_its_tile_and_every_way_makes_a_table(name):
    poster = load_poster(name)
    for large, (width, height) in {False: (14, 5), True: (22, 9)}.items():
        lines = poster.text_sketch.lines(large)
        assert len(lines) <= height
        assert max(map(cell_len, lines)) <= width
    for sprite in (shape for shape in poster.sketch if isinstance(shape, Sprite)):
        assert files("playhall.assets").joinpath(f"sprites/{sprite.name}.svg").is_file()
    parser = parser_of([name])
    for ways in itertools.product(*poster.ways.values()):
        flags = {word: text for way in ways for word, text in way.flags.items()}
        setup = GameSetup(load_game(name), flags)
        assert setup.typed == flags
        assert len(setup.table().people) == 1
        assert parser.read(setup.command()[1:]).human


@pytest.mark.parametrize(
    ("game", "keys", "command"),
    [
        ("cops", ["enter"], "cops --human --level medium --map town --cops 4 --max-moves 40"),
        (
            "cops",
            ["down", "right", "down", "right", "p"],
            "cops --human --seat 1 --level medium --map lakeside --cops 5",
        ),
        ("cops", ["you are: cop", "w"], "cops --thoughts --map town --cops 4 --max-moves 40"),
        ("cops", ["you are: cop", "d"], "cops --human --seat 1 --level medium --daily"),
        ("together", ["enter"], "together --human --seat 1 --level easy --board 23x15"),
        ("fruit", ["enter"], "fruit --human --level medium --deals 6 --players 6"),
        ("gunslinger", ["down", "left", "left", "enter"], "gunslinger --human --level hard"),
        (
            "gunslinger",
            ["level: hard", *["down"] * 2, "right", "right", "enter"],
            "gunslinger --thoughts --level hard",
        ),
    ],
)
def test_keys_give_commands(game, keys, command):
    page = at_game(game)
    shown = door(page, *keys[:-1]).command
    page.press(keys[-1])
    assert " ".join(page.command) == command
    assert keys[-1] != "enter" or shown == f"play {command}"


def test_the_game_and_the_ways_are_remembered():
    page = at_game("cops")
    door(page, "you are: cop", "chase: full", "enter")
    again = home_page()
    again.press("enter")
    assert again.command == page.command


def test_after_a_level_is_beaten_the_next_is_chosen_even_if_the_old_one_was_picked():
    page = at_game("coins")
    assert door(page, "level: easy", "enter").chosen.standing.text == "Not played yet"
    beat_easy_coins()
    after = door(come_back(page))
    levels = after.choices[-1]
    assert (after.chosen.standing.text, chosen(levels)) == ("Easy beaten", "Medium")
    assert [button.beaten for button in levels.buttons] == [True, False, False]
    assert after.record.startswith("3 games")

    door(page, "level: hard", "enter")
    assert chosen(door(come_back(page)).choices[-1]) == "Hard"


def test_the_opponents_are_those_of_the_level_with_the_other_side_first():
    page = at_game("cops")
    shown = door(page, "you are: cop", "level: hard")
    assert [each.label for each in shown.opponents] == ["champion-robber", "champion-cop ×3"]
    assert all(each.character.style for each in shown.opponents)
    assert [each.label for each in shown.opponents_that_fit(1)] == ["champion-robber and 3 more"]


def test_the_page_works_while_the_saved_games_are_being_read(monkeypatch):
    beat_easy_coins()
    save_game("fruit", moves=1, options={"players": 3})
    may_finish = threading.Event()
    read_stats = past.read_stats
    monkeypatch.setattr(past, "read_stats", lambda: may_finish.wait(PATIENCE) and read_stats())
    page = unread_page()
    assert None not in [page.tick(0), page.tick(0)]
    assert door(at_game("coins", page), "level: hard").chosen.standing.text == ""
    page.press("s")
    assert "Reading" in page.frame().card.lines[0].text
    may_finish.set()
    assert "Coin Triangle" in str(read(page).frame().card)
    after = door(page, "escape")
    assert (after.chosen.standing.text, chosen(after.choices[-1])) == ("Easy beaten", "Hard")
    assert "Fruit Salad" in after.carry_on.label


def test_write_a_bot_writes_a_new_file_each_time_and_says_what_to_do_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = at_game("fruit")
    door(page, "b", "enter")
    assert "play check-bot fruit ./my_fruit_bot.py" in [x.text for x in page.frame().card.lines]
    (tmp_path / "my_fruit_bot.py").write_text("edited")
    door(page, "escape", "b", "enter", "escape", "b", "down", "right", "enter")
    written = sorted(path.name for path in tmp_path.glob("my_*"))
    assert written == ["my_fruit_bot.js", "my_fruit_bot.py", "my_fruit_bot2.py"]
    assert (tmp_path / "my_fruit_bot.py").read_text() == "edited"


def test_a_game_whose_bots_cannot_be_loaded_is_reported_and_left_out(monkeypatch):
    def load_all_but_cops(name):
        if name == "cops":
            raise BadInput("Mend the package.")
        return load_roster(name)

    at_game("cops").press("enter")  # so that it is the game to open on
    monkeypatch.setattr(game_offer, "load_roster", load_all_but_cops)
    shown = door(home_page())
    assert (shown.trouble, len(shown.tiles)) == ("Mend the package.", len(game_names()) - 1)


def test_a_commands_error_is_shown_until_the_next_key():
    page = home_page()
    page.come_back("Games cannot be saved.\nSet PLAYHALL_HOME.")
    assert door(page).trouble == "Games cannot be saved. Set PLAYHALL_HOME."
    assert door(page, "right").trouble == ""


def test_the_stats_page_keeps_the_squads_leader_apart_and_plays_the_row_that_is_chosen():
    save_game("cops", seat=1, options={"max_moves": 1})
    page = at_game("cops")
    assert door(page, "you are: cop").record.startswith("1 game")
    assert door(page, "you are: squad leader").record == ""
    save_game("cops", seat=1, bots=["deputy"], options={"max_moves": 1})
    come_back(page).press("you are: robber")
    page.press("s")
    rows = {row.cells[0]: row for row in page.frame().card.table}
    assert "Cops & Robbers: cop" in rows
    page.press(rows["Cops & Robbers: squad leader"].key)
    assert "--seat 1 --level medium --bots deputy" in " ".join(page.command)


def test_a_game_from_the_home_screen_calls_leaving_home(monkeypatch):
    labels = []

    def show_page(page, screen):
        page.press("q" if labels else "enter")

    def show_game(page, screen):
        labels.append({key.key: key.label for key in page.frame().keys}["q"])

    monkeypatch.setattr(screens, "has_terminal", lambda: True)
    monkeypatch.setattr(menus, "show_page", show_page)
    monkeypatch.setattr(screens, "show_page", show_game)
    run_command(["--ui", "terminal"])
    run_command(["coins", "--human", "--ui", "terminal"])
    assert labels == ["home", "quit"]
