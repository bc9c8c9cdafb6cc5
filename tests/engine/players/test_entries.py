"""Names, roles and folders in a list of bots."""

import json
from pathlib import Path

import pytest

from playhall.engine import BadInput, play
from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.table.seating import make_table
from playhall.engine.tournament.candidates import expand_entries
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import TournamentPlan

BOT = """
from playhall.engine import Bot

class Mine(Bot):
    def __init__(self, depth=1, width=1):
        pass

    def act(self, view):
        return self.moves(view)[0]
"""


@pytest.fixture(autouse=True)
def bot_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.py", "b.py", "class/ada.py", "class/bob.py", "lr=2/bot.py"):
        write_bot(name)


def write_bot(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(BOT)


@pytest.mark.parametrize(
    ("bots", "names"),
    [
        ("3xada=./a.py,dumb", ["ada"] * 3 + ["dumb"]),
        ("Zoë Li = ./a.py,अनु=./b.py,李=cmd:node x.js", ["Zoë Li", "अनु", "李"]),
        ("old=g1-v0:gamma=1.2,g1-v0:gamma=1.3", ["old", "g1-v0:gamma=1.3"]),
        ("player=./a.py,Player=bob=./b.py,cop=dumb", ["a", "bob", "cop"]),
        ("x=./a.py,y=./a.py,x=./a.py,dumb=dumb,dumb", ["x", "y", "x", "dumb", "dumb"]),
        ("./lr=2/bot.py,./a.py:depth=2", ["bot", "a"]),
        ("class,dumb", ["ada", "bob", "dumb"]),
        ("2xam=./class", ["am/ada", "am/ada", "am/bob", "am/bob"]),
    ],
)
def test_a_list_names_its_entries(bots, names):
    assert make_table("fruit", {}, bots).names == names


def test_a_role_goes_before_a_name_and_neither_is_part_of_the_entry():
    table = make_table("cops", {}, "2xcop=ada=./a.py,cop=cops=./b.py,robber=./a.py")
    assert table.names == ["a", "ada", "ada", "cops", "cops", "cops"]
    assert [entry.name for entry in table.entries] == ["./a.py"] * 3 + ["./b.py"] * 3


@pytest.mark.parametrize("name", ["cop1", "rob", "robert", "cap"])
def test_a_name_may_be_somewhat_like_a_role(name):
    assert make_table("cops", {}, f"{name}=./a.py").names[0] == name


def test_a_role_that_only_some_tables_have_is_still_a_role(monkeypatch):
    def roles(self, options):
        return ["spy" if seat == 12 else "player" for seat in range(options.players)]

    monkeypatch.setattr(type(load_game("fruit")), "roles", roles)
    assert make_table("fruit", {"players": 13}, "spy=./a.py,dumb").names == ["dumb"] * 12 + ["a"]


@pytest.mark.parametrize(
    ("game", "bots", "message"),
    [
        ("fruit", "ada=./a.py,ada=./b.py", "'ada' stands for both ./a.py and ./b.py"),
        ("fruit", "dumb=./a.py,dumb", "'dumb' stands for both"),
        ("fruit", "Human=./a.py", "kept for people"),
        ("fruit", "a\x1bb=./a.py", "cannot be a name"),
        ("fruit", "n" * 41 + "=./a.py", "up to 40"),
        ("fruit", "ada=3x./a.py", "in this order"),
        ("cops", "ada=cop=./a.py", "in this order"),
        ("cops", "cop=human", "a bot of your own"),
        ("cops", "cpo=./a.py", "Did you mean cop"),
        ("cops", "Cops=./a.py", "Did you mean cop"),
        ("cops", "rober=./a.py", "Did you mean robber"),
        ("cops", "robbar=./class", "Did you mean robber"),
        ("cops", "police=ada=./a.py", "Unknown role 'police'"),
    ],
)
def test_a_bad_name_or_role_is_refused(game, bots, message):
    with pytest.raises(BadInput, match=message):
        make_table(game, {}, bots)


def test_a_shipped_bot_or_a_person_wins_over_a_folder_of_that_name():
    write_bot("dumb/x.py")
    write_bot("human/x.py")
    assert make_table("fruit", {}, "human,dumb").names == ["human", "dumb"]


def test_a_folder_plays_a_single_game(cli):
    Path("class/notes.txt").touch()
    match = play("coins", "./class", seed=1, rows=3)
    assert (match.seats, match.names) == (("./class/ada.py", "./class/bob.py"), ("ada", "bob"))
    status, out, err = cli("coins", "--bots", "./class", "--rows", "3", "--seed", "1", "--json")
    assert (status, json.loads(out)["scores"]) == (0, list(match.scores))
    assert "Left out" in err
    assert "notes.txt" in err


def test_a_name_on_several_candidates_is_the_start_of_each_ones():
    texts = ["x=./a.py:width=1:depth=1/2", "am=./class", "y=./b.py:depth=3", "z=cmd:x a:b=1/2"]
    entries = expand_entries(texts, load_roster("fruit"), sweeps=True)
    labels = ["x:depth=1", "x:depth=2", "am/ada", "am/bob", "y", "z"]
    assert [entry.label for entry in entries] == labels
    assert entries[1].name == "./a.py:width=1:depth=2"


@pytest.mark.parametrize(
    ("candidates", "message"),
    [("x=./a.py,x=./b.py", "stands for both"), ("ada=human", "no seat for a person")],
)
def test_a_tournament_refuses_a_shared_name_or_a_named_person(cli, candidates, message):
    status, _, err = cli("tournament", "fruit", "--compare", candidates)
    assert status == 2
    assert message in err


def test_long_paths_are_kept_whole_except_to_carry_on_a_folder_of_format_1():
    files = [f"./{'long/' * 24}{student}/b.py" for student in ("ada", "bob")]
    for file in files:
        write_bot(file)
    table = make_table("coins", {}, files)
    assert ([entry.name for entry in table.entries], table.names) == (files, ["ada", "bob"])
    plan = TournamentPlan("coins", "", ({"compare": table.entries},))
    for version, stored in ((1, [files[0][:119] + "…"] * 2), (2, files)):
        members = make_schedule(plan, 1, version=version)[0].members
        assert [member.name for member in members if member.digest] == stored
