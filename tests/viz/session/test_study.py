"""The viewer's chart, the coach, review and taking over, through keys and commands."""

import json
import threading

import pytest

from playhall.engine import Bot, load_replay, play, start
from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.review import Review
from playhall.engine.replay.recorder import Recorder
from playhall.engine.replay.saved_games import saved_games
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.decisions import judge_seat
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from tests.support import PATIENCE, after_keys, controller_for, settle


def keys(controller, names):
    for name in names.split():
        press(controller, name)
        settle(controller)
    return frame_of(controller)


def saved(match, path):
    recorder = Recorder(match, path)
    recorder.catch_up()
    recorder.close()
    return path


@pytest.fixture
def viewer(tmp_path):
    play("gunslinger", seed=5, record=tmp_path / "game.jsonl")
    controller = Controller(load_replay(tmp_path / "game.jsonl"), Preferences(speed=256))
    yield controller
    controller.close()


def test_the_chart_counts_survivors_and_a_typed_number_goes_to_that_step(viewer):
    chart = keys(viewer, "end home").timeline.chart
    for step, (alive,) in chart.changes:
        assert alive == sum(viewer.match.overview(step).alive)
    assert len(chart.changes) > 1
    assert keys(viewer, "g 1 2 9 backspace").typed == "12"
    assert keys(viewer, "enter").timeline.moment == 12
    assert "Choose from 0 to" in keys(viewer, "9 9 9 enter").prompt.text


def test_the_chart_is_closed_while_a_person_plays():
    controller = settle(controller_for("coins", person=0, rows=4))
    assert frame_of(controller).timeline.chart is None


def test_a_hint_is_marked_counted_once_and_owned_up_to(cli):
    controller = settle(controller_for("coins", "greedy", person=0, rows=4))
    frame = keys(controller, "h escape h")
    move = controller.coaching.advice.move
    assert frame.aim == controller.match.game.parse(move)
    assert frame.panels[0].title == f"Coach: {move}"
    keys(controller, "enter u h enter")
    while not controller.match.over:
        controller.turns.move(controller.match.moves(0)[0])
        settle(controller)
    assert "Played with 2 hints and 1 undo." in [
        line.text for line in frame_of(controller).card.footnotes
    ]
    told = json.loads(cli("replay", controller.path, "--check", "--json")[1])
    assert (told["hints"], told["undos"], told["complete"]) == (2, 1, True)
    assert saved_games()[0].aid == "Played with 2 hints and 1 undo."


def test_a_slow_coach_freezes_nothing_and_a_late_hint_is_dropped(monkeypatch):
    go_on, advise = threading.Event(), Coach.advise
    monkeypatch.setattr(Coach, "advise", lambda *asked: go_on.wait(PATIENCE) and advise(*asked))
    controller = settle(controller_for("gunslinger", person=0))
    press(controller, "h")
    assert frame_of(controller).prompt.text == "The coach is thinking…"
    press(controller, "x")
    controller.playback.live.wait(PATIENCE)
    go_on.set()
    assert keys(controller, "home").aim is None
    assert controller.match.hints == 0


def test_review_finds_a_planted_blunder_in_coins_and_jumps_to_it(tmp_path, cli):
    driver = start("coins", "human,champion", rows=6, seed=1, coin_points=0, win_points=10)
    match, blundered = driver.match, None
    while not driver.run().over:
        coach, step = Coach(match, 0), len(match.steps)
        move = coach.advise(step).move
        worth = coach.appraise(*match.moves(0)).worth
        if step == 2:
            move, blundered = min(worth, key=worth.get), step
        match.submit(0, move)
    path = saved(match, tmp_path / "game.jsonl")
    worst, *rest = json.loads(cli("review", path, "--json")[1])["decisions"]
    # A win by 10 became a loss by 10.
    assert (worst["step"], worst["cost"], worst["kind"]) == (blundered, 20, "exact")
    assert {decision["cost"] for decision in rest} == {0}
    page = GamePage(Controller(load_replay(path), Preferences()))
    frame = after_keys(page, "e enter")
    assert (page.playback.shown_step, page.playback.viewpoint) == (blundered, 0)
    assert frame.aim == match.game.parse(worst["coach"])
    assert frame.prompt.text == "Blunder. This cost you 20 points in the final lead."


def fruit_game(seed, choose):
    driver = start("fruit", "human,dumb", players=8, seed=seed)
    while not driver.run().over:
        view = driver.match.view(0)
        sound = Coach(driver.match, 0).advise(len(driver.match.steps)).move
        driver.match.submit(0, sound if view.must_take else choose(view, sound))
    return Review(driver.match, 0, judge_seat(driver.match, 0))


def test_review_finds_a_planted_blunder_in_fruit_salad():
    passed = []

    def pass_the_first_fine_bowl(view, sound):
        if view.value > 105 and view.passes_left < 4 and not passed:
            passed.append(view.value)
            return "pass"
        return sound

    review = next(
        r for seed in range(99) if (r := fruit_game(seed, pass_the_first_fine_bowl)) and passed
    )
    worst, *rest = review.costliest_first
    assert (worst.played, worst.advice.move, worst.kind) == ("pass", "take", "expected")
    assert 10 < worst.cost < passed[0] - 60
    assert not any(verdict.cost for verdict in rest)


def test_a_sound_decision_that_turned_out_badly_costs_nothing_and_luck_is_kept_apart():
    reviews = [fruit_game(seed, lambda view, sound: sound) for seed in range(60)]

    def regrets(review):
        match = review.match
        offered = [
            match.view(0, v.advice.step).value for v in review.in_order if v.played == "pass"
        ]
        return (
            max(offered, default=0)
            > match.scores[0] - match.view(0, len(match.steps) - 1).score + 15
        )

    assert any(review.luck < -20 for review in reviews)
    worst, *_, best = sorted(reviews, key=lambda review: review.luck)
    assert worst.summary()[-1].endswith(f"Bad luck took away {-worst.luck:.1f}.")
    assert best.summary()[-1].endswith(f"Good luck added {best.luck:.1f}.")
    assert any(map(regrets, reviews))
    assert not any(verdict.cost for review in reviews for verdict in review.in_order)
    # Luck has a spread of about 20, so its mean over 60 games is within 8 of zero.
    assert abs(sum(review.luck for review in reviews) / len(reviews)) < 8


def test_taking_over_writes_a_new_file_that_names_its_parent(viewer):
    original, before = viewer.path, viewer.path.read_bytes()
    parent = viewer.match
    assert keys(viewer, "right right b").card.title == "Take over from here"
    keys(viewer, "down right enter")
    assert viewer.turns.my_turn
    assert viewer.can_undo is False
    assert viewer.match.seats[0] == "human"
    assert viewer.match.seats[1] != parent.seats[1]
    while not viewer.match.over:
        keys(viewer, "x end")
    child = load_replay(viewer.path)
    assert child.complete
    assert (child.parent.file, child.parent.step) == ("game.jsonl", 2)
    assert [child.played(n) for n in (1, 2)] == [parent.played(n) for n in (1, 2)]
    assert original.read_bytes() == before


def test_an_unfinished_game_resumes_with_one_key_and_keeps_its_hints():
    first = settle(controller_for("gunslinger", person=3))
    keys(first, "h enter")
    first.close()
    second = Controller(load_replay(first.path), Preferences(speed=256))
    keys(second, "r")
    assert (second.turns.my_turn, second.playback.seats, second.match.hints) == (True, (3,), 1)
    assert second.match.view(3) == first.match.view(3)
    keys(second, "u")
    assert second.match.steps == []
    second.close()


def test_a_users_program_is_never_run_again_unless_it_is_named(tmp_path, cli):
    bot, ran = tmp_path / "mine.py", tmp_path / "ran"
    bot.write_text(
        f"from playhall.engine import Bot\nopen({str(ran)!r}, 'w').close()\n"
        "class Mine(Bot):\n    def act(self, view): return self.moves(view)[0]\n"
    )
    game = tmp_path / "game.jsonl"
    play("coins", [str(bot), "memo"], rows=4, seed=1, record=game)
    ran.unlink()
    status, out, _ = cli("replay", game, "--at", 1, "--resume", "--json")
    assert (status, json.loads(out)["seats"], ran.exists()) == (0, ["learner", "memo"], False)
    status, out, _ = cli("replay", game, "--at", 1, "--bots", f"{bot},greedy", "--json")
    assert (status, json.loads(out)["parent"]["step"], ran.exists()) == (0, 1, True)


def test_a_seats_name_opens_no_file(tmp_path, cli):
    match = play("coins", "greedy", rows=3, seed=1)
    match.seats = (f"learner:n=2:memory={tmp_path / 'none.json'}", "cmd:false")
    out = cli("replay", saved(match, tmp_path / "game.jsonl"), "--at", 0, "--resume", "--json")[1]
    assert json.loads(out)["seats"] == ["learner:n=2", "learner"]


def test_plain_mode_hints_reviews_and_takes_over(viewer, cli):
    typed = "hint\nreview 2\ngo 1\ntake 2\nhint\n\nquit\n"
    status, out, _ = cli("replay", viewer.path, "--ui", "plain", typed=typed)
    assert (status, out.count("The coach's move") > 1) == (0, True)
    assert "Review of g5 (seat 2)." in out
    child = load_replay(saved_games()[0].file)
    assert (child.seats[2], child.hints, len(child.steps) > 1) == ("human", 1, True)


def test_a_fault_shows_its_message_at_its_step():
    class Broken(Bot):
        def act(self, view):
            raise RuntimeError("[red]no[/]\x1b[2J")

    controller = Controller(play("gunslinger", [Broken, "g5", "g5"], seed=1), Preferences())
    assert "crashed: RuntimeError: [red]no[/]?[2J" in keys(controller, "]").prompt.text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("replay --at 999 --human", "Choose from 0 to"),
        ("replay --human", "The game is over at step"),
        ("replay --at 1 --seat 10", "from 0 to 9"),
        ("replay --at 1 --as 1 --seat 1", "use --seat"),
        ("replay --record x.jsonl", "--record is for taking over"),
        ("review --seat 10", "Choose from 0 to 9"),
    ],
)
def test_bad_input_gives_the_range_or_the_cure(viewer, cli, arguments, said):
    command, *flags = arguments.split()
    status, _, err = cli(command, viewer.path, *flags, "--ui", "plain")
    assert (status, said in err, saved_games()) == (2, True, [])
