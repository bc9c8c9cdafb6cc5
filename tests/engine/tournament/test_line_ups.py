from collections import Counter

import pytest

from playhall.engine.contract.registry import load_game
from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import KeyReader, find_plan

BOT = "from playhall.engine import Bot\nclass B(Bot):\n  def act(self, view): return 'take'\n"


def schedule_of(name, **keys):
    plan = find_plan(name)
    reader = KeyReader(load_game(plan.game), "--")
    keys = {key.replace("_", "-"): value for key, value in keys.items()}
    return make_schedule(plan.overridden({k: reader.read(k, v) for k, v in keys.items()}), 1)[0]


def seatings(schedule, table=0):
    """Who sits where in the games of a table's first deal."""
    numbers = schedule.games_at(table)[: schedule.tables[table].games_a_deal]
    return [seated(schedule, number) for number in numbers]


def seated(schedule, number):
    members = schedule.game_at(number).seating.members
    return " ".join(schedule.members[member].name for member in members)


def rows(schedule):
    return [row.bot for row in schedule.tables[0].rows]


@pytest.mark.parametrize(
    ("bots", "expected"),
    [
        ("3xdumb", ["dumb dumb dumb"]),
        ("fixed,2xdumb", ["fixed dumb dumb", "dumb fixed dumb", "dumb dumb fixed"]),
        ("fixed,dumb,fixed,dumb", ["fixed dumb fixed dumb", "dumb fixed dumb fixed"]),
    ],
)
def test_a_line_up_plays_its_distinct_rotations(bots, expected):
    assert seatings(schedule_of("fruit", bots=bots)) == expected


def test_rotation_stays_within_a_role():
    seats = [one.split() for one in seatings(schedule_of("cops", bots="diary-cop,mcgruff"))]
    assert {one[0] for one in seats} == {"diary-robber"}
    assert [one.index("diary-cop") for one in seats] == [1, 2, 3, 4, 5]


def test_candidates_share_a_new_deal_for_each_game_and_an_entry_given_twice_has_its_own():
    schedule = schedule_of("fruit", compare="fixed,g1-v0,fixed", bots="2xdumb", games=10)
    assert rows(schedule) == ["fixed", "g1-v0", "fixed#2"]
    assert (schedule.tables[0].deals, schedule.total) == (12, 36)
    first, second, third = (
        [schedule.game_at(number).seed for number in range(row, 37, 3)] for row in (1, 2, 3)
    )
    assert first == second
    assert len({*first, *third}) == 24
    assert Counter(seated(schedule, number) for number in range(1, 37, 3)) == {
        "fixed dumb dumb": 4,
        "dumb fixed dumb": 4,
        "dumb dumb fixed": 4,
    }


def test_shuffling_gives_every_order_equally_often_and_each_game_its_own_deal():
    schedule = schedule_of("fruit", bots="fixed,dumb,g1-v0,g1-v1", shuffle=True, games=2400)
    numbers = schedule.games_at(0)
    orders = Counter(seated(schedule, number) for number in numbers)
    assert len({schedule.game_at(number).seed for number in numbers}) == 2400
    assert len(orders) == 24
    assert sum((count - 100) ** 2 / 100 for count in orders.values()) < 49.7  # chi-square, 0.1%


def test_shuffling_keeps_roles_and_seats_all_candidates_alike():
    schedule = schedule_of("cops", compare="diary-cop,bayes-cop", bots="4xmcgruff", shuffle=True)
    games = [seated(schedule, number) for number in schedule.games_at(0)]
    assert [one.replace("diary-cop", "bayes-cop") for one in games[::2]] == games[1::2]
    assert {one.split().index("bayes-cop") for one in games[1::2]} == {1, 2, 3, 4, 5}


def test_a_candidate_takes_the_seats_that_are_left():
    assert seatings(schedule_of("fruit", compare="fixed", bots="dumb"))[0] == "dumb fixed"
    assert seatings(schedule_of("fruit", compare="fixed", players=2)) == ["fixed fixed"]
    three = schedule_of("fruit", compare="fixed", bots="dumb", players=3)
    assert seatings(three)[0] == "dumb fixed fixed"
    assert seatings(schedule_of("cops", compare="idle-cop")) == ["diary-robber" + " idle-cop" * 5]


def test_round_robins():
    pairs = schedule_of("coins", compare="random,greedy,memo", round_robin=True, games=8)
    assert (len(set(seatings(pairs))), pairs.total) == (6, 12)
    sides = schedule_of("cops", compare="idle-cop,idle-robber,mcgruff", round_robin=True)
    assert seatings(sides) == ["idle-robber" + " idle-cop" * 5, "idle-robber" + " mcgruff" * 5]


def test_sweeps():
    schedule = schedule_of("fruit", compare="g1-v0:gamma=0.4/.8/1", players="2,3", bowl="1,12")
    assert rows(schedule) == ["g1-v0:gamma=0.4", "g1-v0:gamma=.8", "g1-v0:gamma=1"]
    assert [table.label for table in schedule.tables] == [
        f"players {players}, bowl {bowl}" for players in (2, 3) for bowl in (1, 12)
    ]
    assert rows(schedule_of("fruit", compare="cmd:run x:y=1/2")) == ["cmd:run x:y=1/2"]


def test_a_folder_is_its_bot_files_in_name_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    files = {"Zoe.py": BOT, "al.py": f"import tools\n{BOT}", "tools.py": "", "notes.txt": ""}
    for name, text in (files | {"empty.py": "", "._al.py": "", "test_al.py": ""}).items():
        (tmp_path / "class" / name).write_text(text)
    assert rows(schedule_of("fruit", compare="class")) == [
        "./class/al.py",
        "./class/empty.py",
        "./class/Zoe.py",
    ]


@pytest.mark.parametrize(
    ("game", "keys", "said"),
    [
        ("gunslinger", {"players": "4,5", "friends": 1}, "5 players cannot have 1 friend"),
        ("fruit", {"bots": "human,dumb"}, "no seat for a person"),
        ("fruit", {"bowl": "1,,2"}, "--bowl must be"),
        ("coins", {"compare": "memo", "bots": "2xgreedy"}, "leaves no player seat for memo"),
        ("coins", {"compare": "memo", "round_robin": True}, "two bots or more"),
        ("fruit", {"compare": "dumb,fixed", "round_robin": True, "players": 3}, "two seats"),
        ("cops", {"compare": "idle-cop,mcgruff", "round_robin": True}, "needs a robber"),
        ("cops", {"compare": "cmd:mine"}, "Put robber= or cop= before it"),
    ],
)
def test_what_cannot_be_played_is_refused(game, keys, said):
    with pytest.raises(BadInput, match=said):
        schedule_of(game, **keys)


@pytest.mark.parametrize(
    ("name", "tables", "number", "label"),
    [
        ("fruit-2013", 60, 27, "players 13, bowl 12, platter random"),
        ("gunslinger-2013", 120, 120, "players 36, enemies 6, friends 12"),
        ("together-2004", 26, 21, "players 165, board 15x11"),
        ("cops-2005", 6, 1, ""),
    ],
)
def test_the_contests_plans(name, tables, number, label):
    scheduled = schedule_of(name).tables
    assert (len(scheduled), scheduled[number - 1].label) == (tables, label)


def test_a_plans_files_are_beside_it_and_read_once(tmp_path):
    (tmp_path / "mix.txt").write_text("1 2 3 4 5 6 7 8 9 10 11 12")
    (tmp_path / "mine.py").write_text(BOT)
    (tmp_path / "plan.toml").write_text(
        'game = "fruit"\nseed = 4\nbots = "./mine.py,dumb"\n'
        'tables = [{platter = "mix.txt"}, {platter = "mix.txt", bots = "3xdumb", games = 7}]'
    )
    plan = find_plan(str(tmp_path / "plan.toml"))
    assert plan.tables[0]["platter"][0] is plan.tables[1]["platter"][0]
    (tmp_path / "mix.txt").unlink()
    schedule, entries = make_schedule(plan, plan.seed)
    assert [(table.options["players"], table.deals) for table in schedule.tables] == [
        (2, 100),
        (3, 7),
    ]
    assert entries[0].program.files() == {"mine.py": (tmp_path / "mine.py").read_bytes()}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("games = 3", "the key game must name a game"),
        ('game = "fruit"\ngames = ', r"not TOML: .*line 2|end of document"),
        ('game = "fruit"\nbolw = 3', "Unknown key 'bolw'. Did you mean bowl"),
        ('game = "fruit"\ngames = true', "games must be a whole number"),
        ('game = "fruit"\nseed = -1', "seed must be"),
        ('game = "fruit"\nbots = [1]', "bots must name"),
        ('game = "fruit"\nbowl = []', "bowl is an empty list"),
        ('game = "fruit"\nplatter = 3', "platter must be"),
        ('game = "fruit"\ntables = 3', "the key tables"),
        ('game = "fruit"\ntables = [{}, {bots = "dum"}]', "table 2, key bots: Unknown bot"),
        ('game = "fruit"\n[[tables]]\nseed = 1', "table 1: the key seed is the whole plan's"),
    ],
)
def test_a_bad_plan_names_its_key(tmp_path, text, said):
    (tmp_path / "plan.toml").write_text(text)
    with pytest.raises(BadInput, match=said):
        find_plan(str(tmp_path / "plan.toml"))
