import gc
import re
import weakref
from contextlib import closing, suppress

import pytest

from playhall.bots.cops.signatures import signers
from playhall.engine.room import peopled_room
from playhall.engine.room.standings import standings
from playhall.viz.web.room.site import COUNT_INTERVAL
from playhall.viz.web.site import Refused
from tests.support import after_keys, eventually
from tests.viz.web.room.classroom import Classroom

RUDE = "<img src=x>\"'&"


def offered(tab):
    return re.search(r'data-do="join" data-value="([^"]*)"', tab.html)[1]


def started(classroom, *arguments, **settings):
    class_ = classroom(*arguments, **settings)
    class_.host.press("Start")
    return class_


def asked_first(class_):
    (phone,) = [phone for phone in class_.phones if phone.turn]
    return phone


def test_a_visitor_joins_once_under_the_name_on_show_and_gets_the_rules(classroom):
    class_ = classroom(people=2)
    tab = class_.open("new")
    assert f"Fruit Salad Room {class_.room.code} · 2 have joined" in tab.text
    assert ">Join</button>" in tab.html
    first = offered(tab)
    tab.press("Another name")
    name = offered(tab)
    tab.act("join", name)
    tab.act("join", first)
    assert [person.name for person in class_.room.people][2:] == [name] != [first]
    assert f"3 have joined You are in, as {name} Waiting for the host" in tab.text
    assert "The highest total wins" in tab.text
    assert class_.room.people.of("new").here


def test_a_name_is_typed_only_if_the_host_allows_it_and_stays_text(classroom):
    class_ = classroom(people=1)
    tab = class_.open("new")
    assert "<input" not in tab.html
    assert "made-up names" in tab.refusal("join", name=RUDE)
    class_.host.act("settings", clock="30", typed_names="on")
    assert "<input" in tab.html
    tab.act("join", offered(tab), name=RUDE)
    seen = [tab.html, class_.host.html]
    class_.host.press("Start")
    seen += [tab.html, class_.host.html]
    class_.take_bowls([tab, *class_.phones])
    for do in ("person", "ask-remove"):
        class_.host.act(do, "2")
        seen.append(class_.host.html)
    for page in [*seen, class_.phones[0].html]:
        assert "&lt;img" in page
        assert "<img src=x" not in page


def test_locked_full_and_removed_each_say_so(classroom, monkeypatch):
    class_ = started(classroom, people=2)
    tab, removed = class_.open("new"), class_.phones[0]
    class_.host.act("settings", clock="30", locked="on")
    assert "is locked" in tab.text
    assert "is locked" in tab.refusal("join")
    class_.host.act("settings", clock="30")
    monkeypatch.setattr(peopled_room, "MAX_PEOPLE", 2)
    assert "is full" in tab.text
    class_.host.act("remove", "1")
    assert "has removed you" in removed.text
    assert "has removed you" in removed.refusal("join")
    assert removed.refusal("key", "t") == "You have no seat just now."
    assert (">Join<" in removed.html, ">Join<" in tab.html) == (False, True)


def test_a_latecomer_takes_a_bots_seat_or_is_told_to_wait(classroom):
    class_ = started(classroom, people=3)
    late, later = class_.join("late"), class_.join("later")
    assert "taken over this seat from a bot" in late.text
    assert "You will play in the next game" in later.text
    class_.take_bowls([*class_.phones, late])
    assert late.page.person.name in class_.phones[0].text
    class_.host.press("Start the next game")
    assert 'id="game"' in later.html


def test_the_result_has_the_standing_and_the_next_game_replaces_it(classroom):
    class_ = started(classroom, people=2)
    class_.take_bowls(class_.phones)
    awake, asleep = class_.phones
    assert re.search(r"you are (1st|2nd|joint 1st) of 2 in the room ?, with \d+ point", awake.text)
    assert ">Review<" in awake.html
    class_.host.act("choose", game="coins")
    assert "Next is Coin Triangle" in awake.text
    old = [weakref.ref(phone.page.seat.controller) for phone in class_.phones]
    asleep.page.set_connected(False)
    awake.wakes = 0
    class_.host.press("Start the next game")
    assert [controller() for controller in old] == [None, None]
    assert awake.wakes
    assert awake.text.startswith("Coin Triangle")


def test_a_phone_reviews_its_game_and_tries_again_without_touching_the_room(classroom):
    class_ = started(classroom, people=1, same_deal=True)
    [phone] = class_.phones

    def pass_to_the_result():
        class_.settle()
        if phone.turn:
            phone.press("Pass" if ">Pass<" in phone.html else "Take")
        return ">Review<" in phone.html

    eventually(pass_to_the_result)
    page, table = phone.page.seat.game.page, phone.page.seat.table
    saved, results = table.path.read_bytes(), table.results
    phone.act("key", "e")
    after_keys(page)
    assert "Worst first" in phone.text
    assert not re.search("Quit|in the room", phone.text)
    phone.act("key", "t")
    assert "Find a better move than “pass”" in phone.text
    phone.act("key", "t")
    after_keys(page)
    assert "Well done!" in phone.text
    assert (table.path.read_bytes(), table.results) == (saved, results)
    class_.host.press("Start the next game")
    assert "Well done!" not in phone.text


def test_a_same_deal_reveals_nothing_until_everyone_has_finished(classroom):
    class_ = started(classroom, people=2, same_deal=True)
    quick, slow = class_.phones
    class_.take_bowls([quick])
    for key in ("enter", "e", "v", "end"):
        with suppress(Refused):
            quick.act("key", key)
    assert "Waiting for the others" in quick.text
    assert not re.search("likes|Review|in the room", quick.text)
    quick.wakes = 0
    class_.take_bowls([slow])
    assert quick.wakes
    assert re.search("in the room.*likes.*Review", quick.text)


def test_a_seat_is_told_of_its_clock_a_pause_and_its_stand_in(classroom):
    class_ = started(classroom, people=2, options={"players": 2}, game="fruit")
    phone = asked_first(class_)
    (other,) = set(class_.phones) - {phone}
    assert ('data-seconds="30"' in phone.html, "data-until" in other.html) == (True, False)
    turn = phone.turn
    class_.host.press("Pause")
    assert "The host has paused the game" in phone.text
    assert "data-until" not in phone.html
    assert phone.refusal("key", "t", turn)
    class_.host.press("Carry on")
    classroom.rooms.wait(class_.room, 40)
    assert "A stand-in made your last move" in phone.text
    assert "stand-in" not in other.text


def test_a_tap_takes_the_seat_back_from_a_stand_in(classroom):
    class_ = started(classroom, "coins", people=2, options={"rows": 8})
    idle, keen = class_.phones
    table, seat = class_.room.place_of(keen.page.person)
    while "A stand-in is playing for you" not in idle.text:
        if keen.turn:
            keen.act("type", move=table.live.match.moves(seat)[0])
        else:
            classroom.rooms.wait(class_.room, 40)
    idle.act("size", "366x490 touch")
    assert "Take my seat back" in idle.text
    idle.act("tap", "366 490 20 1 1")
    assert "Take my seat back" not in idle.text
    keen.act("type", move=table.live.match.moves(seat)[0])
    assert idle.turn


def test_a_player_cannot_pause_undo_look_round_or_use_the_hosts_controls(classroom):
    class_ = started(classroom, people=2)
    phone = asked_first(class_)
    before, settings = phone.html, class_.room.settings
    for do in ("pause", "end", "remove", "settings", "close", "wall-show", "seek", "start"):
        assert phone.refusal(do, "1")
    for key in ("space", "u", "v", "i", "b", "q", "h", "home"):
        with suppress(Refused):
            phone.act("key", key)
    assert (phone.html, class_.room.settings) == (before, settings)
    assert class_.room.host_token not in before
    assert class_.room.projector_token not in before
    class_.host.act("settings", clock="30", hints="on")
    assert (">Hint<" in before, ">Hint<" in phone.html) == (False, True)


def test_only_the_code_and_the_two_tokens_are_addresses(classroom):
    class_ = classroom()
    site, room = class_.site, class_.room
    assert site.page_at(room.code.lower(), "a") is site.page_at(room.code, "a")
    wrong = [f"host-{room.projector_token}", f"projector-{room.host_token}", f"host-{room.code}"]
    for address in [*wrong, "", "host", "host-", room.code[:3], "é\udc80"]:
        with pytest.raises(Refused):
            site.page_at(address, "a")


def test_a_visitor_who_never_joins_is_not_kept(classroom):
    class_ = classroom()
    page = weakref.ref(class_.site.page_at(class_.room.code, "passer-by"))
    gc.collect()
    assert page() is None


def test_a_rush_of_arrivals_redraws_a_waiting_page_once(classroom):
    class_ = classroom(people=1)
    (waiting,) = class_.phones
    class_.site.tick(class_.now + COUNT_INTERVAL)
    waiting.wakes, began = 0, class_.now + 2 * COUNT_INTERVAL
    for number in range(50):
        class_.room.join(f"arrival {number}")
        wait = class_.site.tick(began + number / 100)
    assert waiting.wakes == 1
    assert 0 < wait <= COUNT_INTERVAL
    class_.site.tick(began + COUNT_INTERVAL)
    assert (waiting.wakes, "51 have joined" in waiting.text) == (2, True)


def test_a_whole_game_at_one_table_wakes_nobody_at_another(classroom):
    class_ = started(classroom, people=8)
    at = {table: [] for table in class_.room.tables}
    for phone in class_.phones:
        at[class_.room.place_of(phone.page.person)[0]].append(phone)
        phone.lines()
        phone.wakes = 0
    first, second = at.values()
    class_.take_bowls(first)
    assert "Other tables are still playing" in first[0].text
    assert all(phone.wakes for phone in first)
    assert not any(phone.wakes for phone in second)


@pytest.mark.parametrize("joined_again", [False, True])
def test_the_host_gives_a_seat_back_by_the_number_on_the_new_screen(classroom, joined_again):
    class_ = started(classroom, people=4)
    old, new = asked_first(class_), class_.open("private tab")
    person, turn = old.page.person, old.turn
    if joined_again:
        new.act("join")
        class_.host.act("remove", "5")
    new.press("I had a seat already")
    number = re.search(r"this number (\d+)", new.text)[1]
    assert "Nobody's screen" in class_.host.refusal("give-back", str(person.id), number="1")
    old.wakes = new.wakes = 0
    class_.host.act("give-back", str(person.id), number=number)
    assert old.wakes
    assert new.wakes
    assert (new.turn, new.page.person, person.here) == (turn, person, True)
    assert old.refusal("key", "t", turn) == "You have no seat just now."
    assert "Nobody's screen" in class_.host.refusal("give-back", "1", number=number)


@pytest.mark.parametrize("games_later", [0, 1])
def test_a_move_that_was_saved_before_a_restart_is_acknowledged_again(classroom, games_later):
    before = started(classroom, people=1, options={"players": 2})
    turn = before.phones[0].turn
    before.phones[0].press("Take")
    if games_later:
        before.take_bowls(before.phones)
        before.host.press("Start the next game")
    before.room.close()
    with closing(Classroom(classroom.rooms.reopen(before.room.folder))) as after:
        phone, match = after.open("visitor 0"), after.room.tables[0].live.match
        steps, asked = len(match.steps), phone.turn
        phone.act("key", "t", turn)
        assert (len(match.steps), phone.turn) == (steps, asked)


def test_a_late_move_is_told_that_the_stand_in_got_there_first(classroom):
    class_ = started(classroom, people=2, options={"players": 2})
    phone = asked_first(class_)
    turn = phone.turn
    classroom.rooms.wait(class_.room, 40)
    assert "stand-in got there first" in phone.refusal("key", "t", turn)
    assert "stand-in got there first" in phone.refusal("tap", "1 1 20 1 1", turn)


def talk(class_, phones):
    """Let the screens make their routine moves."""
    for _ in range(8):
        for phone in phones:
            phone.lines()
        class_.settle()


def arrive_and_rename(class_, renamed):
    late = class_.join("late")
    assert class_.room.place_of(late.page.person)
    class_.room.rename(renamed.page.person, "Zed")
    class_.settle()
    return late


def test_an_arrival_or_a_new_name_disturbs_no_draft_or_standing_order(classroom):
    class_ = started(classroom, "gunslinger", people=3, options={"players": 6})
    aiming, holding, renamed = class_.phones
    aiming.act("place", re.search(r'data-do="place" data-value="([^"]*)"', aiming.html)[1])
    holding.press("Hold until a shot")
    late = arrive_and_rename(class_, renamed)
    assert ">Stop<" in holding.html
    assert "Zed" in aiming.text
    assert late.page.person.name in holding.text
    aiming.press("Confirm")
    assert not aiming.turn


def test_an_arrival_or_a_new_name_loses_no_plan_that_awaits_its_vote(classroom):
    options = {"map": "town", "cops": 3, "max_moves": 5}
    class_ = started(classroom, "cops", people=2, options=options, bots="idle-robber,3xhuman")
    talk(class_, class_.phones)
    author, other = class_.phones
    table, seat = class_.room.place_of(author.page.person)
    author.press("Make a plan")
    author.act("place", f":cop {seat}")
    author.press("Wait")
    author.press("Propose")
    late = arrive_and_rename(class_, author)
    talk(class_, [author, other, late])
    for phone in (other, late):
        if phone.turn:
            phone.press("Wait")
    talk(class_, [author, other, late])
    assert signers(table.live.match.overview()) == [seat]
    assert "Zed's plan" in other.text


def wait_as_cops(class_, phones, moves):
    """Each of these people answers so many turns, or as many as the game has left."""
    for _ in range(moves):
        talk(class_, phones)
        for phone in phones:
            if phone.turn:
                phone.act("type", move="stay")


def test_talk_counts_against_neither_somebody_who_was_away_nor_a_latecomer(classroom):
    options = {"map": "town", "cops": 4, "max_moves": 8}
    bots = "idle-robber,3xhuman,idle-cop"
    class_ = started(classroom, "cops", people=2, options=options, bots=bots)
    keen, away = class_.phones
    away.page.set_connected(False)
    keen.lines()
    classroom.rooms.wait(class_.room, 40)
    wait_as_cops(class_, [keen], 2)
    away.page.set_connected(True)
    late = class_.join("late")
    wait_as_cops(class_, [keen, away, late], 8)
    results = {result.person: result for result in class_.room.results}
    whole, part, latecomers = (results[tab.page.person.id] for tab in (keen, away, late))
    assert part.stand_in_moves in (2, 3)
    assert part.own_moves + part.stand_in_moves == whole.own_moves == 8
    assert latecomers.bot_moves > latecomers.own_moves
    assert [row.stood_in for row in standings(class_.room)] == [0, 0, 0]
