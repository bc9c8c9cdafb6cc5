from playhall.engine.course.aliases import with_aliases
from playhall.engine.course.records import Submission
from playhall.engine.room.names import MADE_UP


def handed_in(names):
    return [Submission(name, name, "") for name in names]


def test_a_large_class_gets_different_aliases_that_the_seed_decides():
    students = handed_in(map(str, range(2_000)))
    aliases = with_aliases({}, students, 1)
    assert len(set(aliases.values())) == 2_000
    assert with_aliases({}, reversed(students), 1) == aliases
    assert len(aliases.items() & with_aliases({}, students, 2).items()) < 10


def test_an_alias_is_kept():
    aliases = with_aliases({"ada": "Bold Owl"}, handed_in(["ada", "bo"]), 1)
    assert aliases["ada"] == "Bold Owl" != aliases["bo"]


def test_no_alias_has_a_part_of_a_real_name():
    students = handed_in(["Róbin Fox", "wolfhazel", *map(str, range(500))])
    words = " ".join(with_aliases({}, students, 1).values()).split()
    assert not {"Robin", "Fox", "Wolf", "Hazel"} & set(words)


def test_a_class_that_has_every_name_is_numbered():
    aliases = with_aliases({}, handed_in(MADE_UP[::63]), 1)
    assert len(set(aliases.values())) == len(aliases)
    assert all(alias.startswith("Bot ") for alias in aliases.values())
