"""The bot is found among whatever else a student hands in, and none of it is run."""

import time

import pytest

from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.course import finding
from playhall.engine.course.finding import NoBot, find_bot
from playhall.engine.course.finding_sources import MOST_READ
from playhall.viz.cli.commands.new_bot import roles_of, source_of
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, write_folder
from tests.support import PATIENCE, thorough_only

BOT = python_bot()["mine.py"]
STARTER = source_of(load_game("fruit"), "player", ".py")
IMPORT = "from playhall.engine import Bot\n"


@pytest.fixture
def find(tmp_path):
    def run(files, game="fruit", role="player"):
        return find_bot(write_folder(tmp_path, files), load_game(game), role)

    return run


def paths(found):
    return [source.path.as_posix() for source in found.sources]


@pytest.mark.parametrize("suffix", [".py", ".js", ".java", ".c"])
@pytest.mark.parametrize("name", game_names())
def test_every_starter_is_found_and_known_for_one(name, suffix, find):
    game = load_game(name)
    starters = {f"{role}{suffix}": source_of(game, role, suffix) for role in roles_of(game)}
    for role in roles_of(game):
        remarks = find(starters, name, role).remarks
        assert remarks == (f"{role}{suffix} is the starter, with none of its code changed.",)


@pytest.mark.parametrize(
    "text",
    [
        made_up.syntax_error()["mine.py"],
        made_up.subclass_of_the_champion()["mine.py"],
        made_up.copy_of_the_champion()["mine.py"],
        "import playhall.engine as e\nclass A(e.Bot[int, int]): act = print\n",
        "from playhall.engine import Bot as B\nif True:\n    class A(B): pass\n",
        "from playhall.bots.fruit import *\nclass A(Champion): pass\n",
        "from base import Base\nclass A(Base): pass\n",
        BOT.encode("utf-16"),
        BOT + "TABLE = [\n" + "1,\n" * MOST_READ + "]\n",
        BOT + "x = " + "(" * 5_000,
    ],
    ids=lambda text: str(len(text)),
)
def test_a_python_bot_is_found_however_it_is_written(text, find):
    beside = {
        "mine.py": STARTER,
        "base.py": IMPORT + "class Base(Bot): pass\n",
        "test_it.py": "import the_real_one\n" + BOT,
        "plot.py": "import enum\nclass Kind(enum.Enum): pass\n",
    }
    if "Base" not in str(text):
        del beside["base.py"]
    assert paths(find({"the_real_one.py": text} | beside))[0] == "the_real_one.py"


@pytest.mark.parametrize("name", ["a.py", "a.js", "a.java", "a.c"])
def test_a_file_that_is_broken_past_knowing_is_left_to_its_language(name, find):
    assert paths(find({name: "{ oops (", "report.pdf": ""})) == [name]


def test_a_bot_that_another_imports_is_its_helper(find):
    found = find({"player.py": BOT, "zed.py": f"import player\n{BOT}"})
    assert (paths(found), found.remarks) == (["zed.py", "player.py"], ())


@pytest.mark.parametrize(
    ("opened", "data", "home"),
    [("t.csv", "t.csv", "."), ("t.csv", "src/t.csv", "src"), ("src/t.csv", "src/t.csv", ".")],
)
def test_the_working_folder_is_where_the_data_is_looked_for(opened, data, home, find):
    found = find({"src/mine.py": f"{BOT}open('{opened}')", data: "", "report.pdf": ""})
    assert found.home.as_posix() == home


def test_the_search_stops_at_its_limit_with_the_likeliest_files_read(find, monkeypatch):
    monkeypatch.setattr(finding, "MOST_READ_IN_ALL", len(BOT))
    found = find({"a/b/mine.py": BOT, "zed.py": BOT})
    assert (paths(found), found.remarks) == (["zed.py"], ())


def test_nothing_is_run(find, tmp_path):
    find({"mine.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{BOT}"})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("files", "taken"),
    [
        ({"a.py": BOT + "# longer", "mine.py": BOT}, "mine.py"),
        ({"ada_old.py": BOT + "# longer", "ada.py": BOT}, "ada.py"),
        ({"old/mine.py": BOT, "src/ada.py": BOT}, "src/ada.py"),
        ({"mine.py": f"# A bot for Coins. The rules: x\n{BOT}", "b.py": BOT}, "b.py"),
    ],
)
def test_of_several_bots_the_student_is_told_which_was_taken(files, taken, find):
    found = find(files)
    (other,) = set(files) - {taken}
    assert paths(found) == [taken]
    assert found.remarks[0].startswith(f"{taken} was taken for the bot, and not {other}.")


@pytest.mark.parametrize("edited", [STARTER + "Mine.x = 1", STARTER.replace(IMPORT, "")], ids="+-")
def test_an_edited_starter_is_taken_wherever_it_lies(edited, find):
    found = find({"mine.py": STARTER, "starter/mine.py": edited})
    assert (paths(found), found.remarks) == (["starter/mine.py"], ())


def test_a_class_is_chosen_by_role_then_name_then_place(find):
    def chosen(*classes):
        text = IMPORT + "".join(f"class {each}\n" for each in classes)
        return find({"a.py": text}, "cops", "cop").class_name

    assert chosen("A(Bot): pass", "B(A): pass", "C: pass") is None
    assert chosen("A(Bot): role = 'cop'", "Mine(Bot): role = 'robber'") == "A"
    assert chosen("Mine(Bot): pass", "B(Bot): pass") == "Mine"
    assert chosen("A(Bot): pass", "B(Bot): pass") == "B"


def test_only_the_files_that_a_compiled_bot_needs_are_taken(find, tmp_path):
    java = made_up.java_bot_with_helpers()
    extras = {"old/Helper.java": java["Helper.java"], "BotTest.java": "class BotTest { Bot b; }"}
    assert paths(find(java | extras)) == ["mine.java", "Helper.java"]
    (tmp_path / "mine.java").unlink()
    c = made_up.c_bot_with_helpers()
    extras = {"helper_old.c": c["helper.c"], "tune.c": "int main(void) { return read_bar(); }"}
    assert sorted(paths(find(c | extras))) == ["helper.c", "helper.h", "mine.c"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (made_up.pdf_only(), r"no bot in report\.pdf\. Hand in a \.py"),
        ({"mine.py": "print(1)"}, "extends playhall.engine.Bot"),
        ({"mine.py": ""}, "extends playhall.engine.Bot"),
        ({"mine.ipynb": "{}"}, "notebook"),
        ({"work.rar": ""}, r"as a \.zip"),
        ({"Bot.class": ""}, "the source"),
    ],
)
def test_no_bot_comes_with_what_to_hand_in(files, message, find):
    with pytest.raises(NoBot, match=message):
        find(files)


@thorough_only
@pytest.mark.parametrize("suffix", [".py", ".js", ".java", ".c"])
@pytest.mark.parametrize(
    "piece", ["/*", '"\\', "{", "a(", " ", "a", "act(", "class ", "a[", "'./", "\n"]
)
def test_no_text_makes_the_search_slow(piece, suffix, find):
    start = time.process_time()
    found = find(python_bot() | {f"odd{suffix}": piece * (MOST_READ // len(piece))})
    assert paths(found) == ["mine.py"]
    assert time.process_time() - start < PATIENCE / 6
