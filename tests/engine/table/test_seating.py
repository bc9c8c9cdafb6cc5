import pytest

from playhall.engine import BadInput, Bot
from playhall.engine.contract.bot import Roster
from playhall.engine.players.entries import read_entries
from playhall.engine.players.filling import seat_entries
from playhall.engine.table.seating import make_table


def names(game, bots=(), person=None, level="medium", **options):
    return " ".join(entry.name for entry in make_table(game, options, bots, level, person).entries)


def test_the_last_entry_fills_the_seats_left():
    assert names("fruit", "fixed,dumb", players=4) == "fixed dumb dumb dumb"
    assert names("fruit", "dumb") == " ".join(["dumb"] * 12)


def test_a_list_of_two_or_more_sets_the_size_of_the_table():
    assert names("gunslinger", "g5,dumb1", person=0) == "human g5 dumb1"
    assert names("gunslinger", "2xg5,human", person=1) == "g5 human g5 human"


def test_names_match_loosely_and_keep_their_parameters():
    assert names("FRUIT", " G1_V0:Gamma=.5 , 1 x Dumb,") == "g1-v0:gamma=.5 dumb"
    bot = make_table("fruit", {}, "g1-v1:threshold=Quadratic:samples=10").entries[0].make()
    assert (bot.gamma, bot.samples) == (1.2, 10)


def test_levels():
    assert names("fruit", person=1, players=4) == "g1-v0 human g1-v1 g1-v0"
    assert names("fruit", level="easy", players=2) == "dumb dumb"
    assert names("gunslinger", players=4) == "g5 g5 dumb1 g5-trigger"
    assert names("gunslinger", person=0, players=2) == "human g5-trigger"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bwl": 3}, "Did you mean bowl"),
        ({"bowl": 2.5}, "whole number"),
        ({"bowl": True}, "whole number"),
        ({"platter": 3}, "NAME|FILE"),
    ],
)
def test_python_values_are_checked_like_flags(options, message):
    with pytest.raises(BadInput, match=message):
        make_table("fruit", options)


def test_bots_fill_the_seats_of_their_own_role():
    bots = {name: type(name, (Bot,), {"role": name[:3]}) for name in ("cat", "cat2", "rat", "rat2")}
    roster = Roster(bots, {"medium": lambda role, seats: [role]})

    def seated(*typed, person=None):
        entries = read_entries(typed, roster)
        table = seat_entries(["rat", "cat", "cat", "cat"], entries, roster, "medium", person)
        return " ".join(entry.name for entry in table)

    assert seated("cat2") == "rat cat2 cat2 cat2"
    assert seated("cat", "rat2", "cat2") == "rat2 cat cat2 cat2"
    assert seated("human", person=2) == "human cat human cat"
    with pytest.raises(BadInput, match="2 rat seats"):
        seated("rat", "rat2")
