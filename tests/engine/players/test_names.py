"""The names that entries are shown by."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playhall.engine.players.names import MAX_NAME, shown_names

CASES = [
    {"g1-v0:gamma=1.2": "g1-v0:gamma=1.2", "human": "human", "MyBot": "MyBot"},
    {"./mine.py": "mine", "random": "random"},
    {"./class/ada/bot.py": "ada", "./class/bob/bot.py": "bob", "./mine.py": "mine"},
    {"./class/ada/bot.py": "ada", "./class/bob/bot.py": "bob", "./class/cy/main.py": "cy"},
    {"/a/ada/src/bot.py": "ada", "/a/bob/src/bot.py": "bob"},
    {"a/v1/bot.py": "a/v1", "b/v1/bot.py": "b/v1", "a/v2/bot.py": "v2"},
    {"a/x.py": "a/x", "a/y.py": "a/y", "b/x.py": "b/x", "b/y.py": "b/y"},
    {"./assignment_3_ada.py": "ada", "./assignment_3_maximilian.py": "maximilian"},
    {"hand-in-2026-max-a/bot.py": "max-a", "hand-in-2026-max-b/bot.py": "max-b"},
    {"./remembers_all.py": "remembers_all", "./remembers_none.py": "remembers_none"},
    {"/old/class/ad…": "ad…", "/old/hand-ins/…": "hand-ins…"},
    {"./bot.py": "bot", "./old/bot.py": "old"},
    {"./a.py": "./a.py", "a.py": "a.py"},
    {r"C:\class\ada\bot.py": "ada", r"C:\class\bob\bot.py:depth=2": "bob"},
    {"./класс/Аня.py": "Аня", "./класс/李.py": "李"},
    {"./random.py": "random.py", "random": "random", "./Human.py": "Human.py"},
    {"./m.py": "m", "./m.py:forget=true": "m:forget=true"},
    {"./m.py:a=1:b=1": "m:b=1", "./m.py:a=1:b=2": "m:b=2"},
    {"./m.py:Bold:a=1": "m:Bold", "./m.py:Shy:a=1": "m:Shy"},
    {"./m.py:book=/far/away/x.bin": "m:book=x.bin", "./m.py:book=/far/y.bin": "m:book=y.bin"},
    {"./m.py:book=a/x.bin": "m:book=a/x.bin", "./m.py:book=b/x.bin": "m:book=b/x.bin"},
    {"cmd:java -cp out/ada Bot": "ada", "cmd:java -cp out/bob Bot": "bob"},
    {"cmd:java -cp out Greedy": "Greedy", "cmd:java -jar ada.jar": "ada", "icfp:./cop": "cop"},
    {"cmd:/usr/bin/python3.12 -u 'my bots/ada.py' --fast": "ada", "cmd:go run ./bob": "bob"},
    {"cmd:./bot -q --depth 3": "bot --depth 3", "cmd:./bot -q --depth 4": "bot --depth 4"},
    {"cmd:node x/bot.js": "bot.js", "cmd:node x/bot.ts": "bot.ts"},
]


@pytest.mark.parametrize("expected", CASES, ids=lambda case: ",".join(case))
def test_an_entry_is_shown_by_the_shortest_part_that_tells_it_apart(expected):
    for bots in (list(expected), list(reversed(expected)) * 2):
        assert shown_names(bots, [None] * len(bots)) == [expected[bot] for bot in bots]


def test_a_label_is_shown_as_given_and_no_other_entry_takes_it():
    bots = ["./x/bot.py", "./bob/bot.py", "./ada.py", "random"]
    assert shown_names(bots, ["ada", None, None, "Zoë"]) == ["ada", "bob", "ada.py", "Zoë"]


def test_a_large_class_under_a_long_path_goes_by_its_students():
    students = [f"student{number}" for number in range(300)]
    bots = [f"/{'deep/' * 40}{student}/hand-in/bot.py" for student in students]
    assert shown_names(bots, [None] * 300) == students


PIECES = ["a", "b", "/", "./", ".py", ":", "x=1", "cmd:", " ", "'", "\x1b", "\x07", "#2", "z" * 130]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@given(st.lists(st.tuples(TEXTS, st.none() | TEXTS), max_size=8))
def test_entries_have_the_same_name_only_if_they_are_the_same(entries):
    names = shown_names([bot for bot, _ in entries], [label for _, label in entries])
    assert len(set(names)) == len(set(entries)) == len(set(zip(entries, names, strict=True)))
    assert all(name.isprintable() and 0 < len(name) <= MAX_NAME for name in names)
