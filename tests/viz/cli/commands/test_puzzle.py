"""`play puzzle`: where puzzles come from, solving them by keys, and what is remembered."""

import asyncio
import json
import shutil
from datetime import date
from functools import cache

import pytest

from playhall.engine import load_replay
from playhall.engine.games.coins import runs_in
from playhall.engine.games.coins.triangle import mask_of
from playhall.viz.games.coins.puzzles import CoinsPuzzles
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.puzzles import ledger, supply
from playhall.viz.session.puzzles.ledger import Ledger
from playhall.viz.session.puzzles.page import QuizPage
from playhall.viz.session.puzzles.quiz import Quiz
from playhall.viz.session.puzzles.supply import Supply
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.web.game_page import GameWebPage
from tests.past_games import save_game
from tests.support import ROOT, after_keys, screen_text, thorough_only
from tests.viz.web.seats import Screen, do

STORED = ROOT / "tests" / "stored" / "puzzles-v1.jsonl"


@pytest.fixture
def listed(cli):
    def puzzles(*arguments):
        status, out, err = cli("puzzle", *arguments, "--json")
        assert status == 0, err
        return json.loads(out)["puzzles"]

    return puzzles


@pytest.fixture
def solve(cli):
    def in_plain_mode(lines, *arguments):
        status, out, err = cli("puzzle", *arguments, "--ui", "plain", typed="\n".join(lines))
        assert status == 0
        return out + err

    return in_plain_mode


@pytest.fixture
def own(listed):
    """The puzzles in two saved games, in which the person played badly."""
    for seed in (1, 2):
        save_game("fruit", "medium", seed=seed, like="dumb")
    found = listed("fruit", "--count", 2)
    assert [each["source"] for each in found] == ["own", "own"]
    return found


def page_of(game, count):
    return QuizPage(Quiz(Supply([game], 7, iter(()), ()), Ledger(), Preferences(), count))


def test_own_mistakes_come_first_and_the_newest_game_first(listed, own):
    assert listed("--count", len(own)) == own
    files = [each["replay"] for each in own]
    assert files[0] > files[1]
    for each in own:
        assert load_replay(each["replay"]).played(each["step"] + 1)[0] == each["played"]
        assert each["played"] == each["others"][0]["move"] != each["answer"]


@pytest.mark.parametrize("arguments", [["fruit", "--fresh"], ["fruit", "--seed", 1], ["coins"]])
def test_own_mistakes_can_be_left_out(listed, own, arguments):
    assert listed(*arguments)[0]["source"] == "fresh"


def test_a_solved_puzzle_never_returns_and_a_skipped_one_does_tomorrow(
    listed, solve, own, monkeypatch
):
    told = solve([own[0]["answer"], "", "next", "quit"], "fruit")
    assert f"In your game, “{own[0]['played']}” cost" in told
    assert "You got 1 of 2 puzzles right first time." in told
    assert listed("fruit")[0]["id"] not in (own[0]["id"], own[1]["id"])

    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.fromordinal(date.today().toordinal() + 1)

    monkeypatch.setattr(ledger, "date", Tomorrow)
    assert listed("fruit")[0] == own[1]


@pytest.fixture
def slips(listed):
    """The puzzles in a few games of coins, in which the person took one coin at a time."""
    for seed in (1, 2, 3):
        save_game("coins", "easy", seed=seed)
    return [each for each in listed("coins", "--count", 12) if each["source"] == "own"]


def test_a_mistake_with_a_few_answers_comes_later_and_says_how_many(listed, slips):
    counts = [len(each["as_good"]) for each in slips]
    assert counts[0] == 0 < counts[-1]
    assert counts == sorted(counts, key=bool)
    for each, count in zip(slips, counts, strict=True):
        words = ["", "two", "three", "four"][count]
        assert (f"There are {words} right answers." in each["challenge"]) == bool(count)
        assert each["played"] in [other["move"] for other in each["others"]]
        assert len(each["others"]) > count
    assert listed("coins", "--count", len(slips)) == slips


def test_any_of_the_answers_solves_it(solve, slips):
    moves = [[each["answer"], *each["as_good"]][-1] for each in slips]
    told = solve([line for move in moves for line in (move, "")], "coins", "--count", len(slips))
    assert f"You got {len(slips)} of {len(slips)} puzzles right first time." in told
    assert "The good moves are" in told


def test_a_game_that_was_searched_only_for_single_answers_is_searched_again(listed, slips, home):
    path = home / "puzzles.jsonl"
    lines = [json.loads(line) | {"turns": []} for line in path.read_text().split()]
    for line in lines:
        del line["mistakes"]
    path.write_text("\n".join(map(json.dumps, lines)))
    assert listed("coins", "--count", len(slips)) == slips


def test_it_is_said_once_why_saved_games_give_no_puzzle(listed, solve):
    first, second = listed("coins", "--count", 2)
    assert "Play a game" in first["why_fresh"]
    assert second["why_fresh"] is listed("coins", "--fresh")[0]["why_fresh"] is None
    save_game("coins", seed=1, like="champion")
    assert "found no big mistake" in solve(["quit"], "coins")
    save_game("coins", seed=1, moves=1)
    solve(["next", "quit"], "coins")
    assert "tried every puzzle from your 2 saved games" in listed("coins")[0]["why_fresh"]


def test_mistakes_that_make_no_puzzle_are_counted(listed, monkeypatch):
    monkeypatch.setattr(CoinsPuzzles, "is_fair", lambda self, answer: self.is_promising())
    save_game("coins", seed=1, moves=1)
    assert "1 mistake, but no clear answer" in listed("coins")[0]["why_fresh"]


def test_a_slow_game_does_not_hold_up_the_others(monkeypatch):
    work, real = [], supply.fresh_puzzles

    def slow():
        for _ in range(400):
            work.append(0.1)
            yield 0.1

    monkeypatch.setattr(
        supply, "fresh_puzzles", lambda game, *rest: slow() if game == "slow" else real(game, *rest)
    )
    puzzles = Supply(["slow", "coins"], 1, iter(()), ())
    assert all(puzzles.next_puzzle() for _ in range(3))
    assert 0 < sum(work) < 4


def test_damaged_saved_games_are_passed_over(listed, own, home):
    (home / "replays" / "junk.jsonl").write_bytes(b"\xff junk")
    (home / "replays" / "junk.jsonl.gz").write_bytes(b"junk")
    assert listed("fruit")[0] == own[0]


def test_a_seed_repeats_its_puzzles_even_once_they_are_solved(listed, solve):
    arguments = ("coins", "--seed", 7, "--count", 2)
    first, second = puzzles = listed(*arguments)
    told = solve(
        [first["answer"], "", second["others"][0]["move"], second["answer"], ""], *arguments
    )
    assert "You got 1 of 2 puzzles right first time, and 1 more after a wrong move." in told
    assert Ledger().solved == {first["id"], second["id"]}
    assert listed(*arguments) == puzzles != listed("coins", "--seed", 8, "--count", 2)


def test_a_solved_fresh_puzzle_is_passed_over():
    first = Supply(["coins"], 7, iter(()), ()).next_puzzle()
    assert Supply(["coins"], 7, iter(()), {first.key}).next_puzzle().key != first.key


def test_only_the_answer_wins_a_coin_puzzle_by_a_search_of_this_tests_own(listed):
    @cache
    def mover_wins(position, last):
        if not position:
            return last == "loses"
        return any(not mover_wins(position ^ run, last) for run in runs_in(position))

    puzzles = listed("coins", "--seed", 3, "--count", 8)
    assert {each["options"]["last"] for each in puzzles} == {"wins", "loses"}
    for each in puzzles:
        position, last = mask_of(each["view"]["coins"]), each["options"]["last"]
        winners = [run for run in runs_in(position) if not mover_wins(position ^ run, last)]
        assert winners == [mask_of(map(int, each["answer"].split()))]
        assert each["challenge"].startswith("Unusual rule: the last coin WINS") == (last == "wins")


@thorough_only
def test_no_habit_solves_the_fruit_puzzles(listed):
    answers = "".join(each["answer"][0] for each in listed("fruit", "--seed", 1, "--count", 12))
    assert min(answers.count("t"), answers.count("p")) >= 3
    assert "tt" in answers or "pp" in answers


@thorough_only
def test_with_no_game_the_games_take_turns(listed):
    assert len({each["game"] for each in listed("--seed", 1, "--count", 10)}) == 5


def test_a_small_terminal_goes_from_a_wrong_move_to_the_score(listed):
    first, _ = listed("fruit", "--seed", 7, "--count", 2)
    right, wrong = first["answer"][0], first["others"][0]["move"][0]
    page = page_of("fruit", 2)

    async def screens(*keys):
        async with TerminalShell(page).run_test(size=(80, 24)) as pilot:
            texts = []
            for key in keys:
                after_keys(page)
                await pilot.press(key)
                after_keys(page)
                await pilot.press("f12")  # any key draws the screen anew
                texts.append(screen_text(pilot.app))
            return texts

    texts = asyncio.run(screens(wrong, "enter", right, "enter", "h", "enter"))
    wanted = ["would cost you", "Puzzle 1 of 2", "Well done!", "Puzzle 2 of 2", "Your score"]
    for text, words in zip(texts, [*wanted, "You got 0 of 2 puzzles"], strict=True):
        assert words in text
    assert Ledger().solved == {first["id"]}


def test_a_phone_needs_only_its_buttons(listed):
    first, _ = listed("fruit", "--seed", 7, "--count", 2)
    page = page_of("fruit", 2)
    phone = GameWebPage(page)

    def tap(name):
        after_keys(page)
        do(phone, *Screen(phone).buttons[name])
        after_keys(page)
        return Screen(phone).text

    assert "Well done!" in tap(first["answer"].capitalize())
    assert "Puzzle 2 of 2" in tap("Next puzzle")
    assert "Here is the answer" in tap("Show answer")
    assert "You got 1 of 2" in tap("Your score")


def test_the_stored_record_opens_whole():
    record = Ledger(STORED)
    assert (len(record.tried), len(record.solved), record.trouble) == (3, 2, "")
    assert record.search_of("2026-01-01-000002-fruit.jsonl", 4325).turns == ((0, 10),)


@pytest.mark.parametrize("damage", [b'{"type":"tried","ver', b"\xff\x00", b"[" * 5000, b"{}\n7"])
def test_damage_costs_only_its_own_line(tmp_path, damage):
    path = shutil.copy(STORED, tmp_path / "puzzles.jsonl")
    path.write_bytes(damage + b"\n" + path.read_bytes() + b"\n" + damage)
    Ledger(path).add_try("new", "coins", "solved")
    assert Ledger(path).solved == Ledger(STORED).solved | {"new"}


def test_a_record_that_is_newer_or_cannot_be_written_is_mentioned(solve, home):
    home.mkdir()
    (home / "puzzles.jsonl").write_text('{"version": 2}')
    assert "in format 2" in solve(["next", "quit"], "fruit")
    (home / "puzzles.jsonl").unlink()
    (home / "puzzles.jsonl").mkdir()
    assert "cannot be written" in solve(["next", "quit"], "fruit")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["coin"], "Did you mean coins?"),
        (["--count", "0"], "--count"),
        (["--ui", "none"], "--ui plain"),
    ],
)
def test_bad_input_names_the_cure(cli, arguments, words):
    status, out, err = cli("puzzle", *arguments)
    assert (status, out) == (2, "")
    assert words in err
