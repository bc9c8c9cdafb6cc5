import pytest

from playhall.engine import Bot, Driver, Match, play
from playhall.engine.games.together import HEADINGS, STEPS, Board, Deal, LetsGetTogether, Options
from playhall.engine.table.seating import make_table


class Statue(Bot):
    def act(self, view):
        return "stay"


def game(bots, board, starts, cap=500):
    options = Options(len(starts), Board(*board), cap)
    match = Match(LetsGetTogether(), options, Deal(tuple(starts)), ["x"] * len(starts), 1)
    return Driver(match, make_table("together", {}, bots).entries, notes=True).run()


def rules(match, seat):
    return [step.notes[seat].text.partition(":")[0] for step in match.steps]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("board", [(9, 9), (9, 1), (2, 9), (2, 2)])
def test_two_neighbours_meet_at_once_and_never_swap(board, heading):
    beside = Board(*board).moved((0, 0), STEPS[heading])
    if beside == (0, 0):
        beside = (1, 0)
    match = game("rove,rove", board, [(0, 0), beside])
    assert len(match.steps) == 1
    assert rules(match, 0) == rules(match, 1) == ["Swap prevention"]


def test_waiting_times_out_after_five_rounds():
    match = game(["rove", Statue], (9, 9), [(0, 0), (1, 0)], cap=6)
    assert rules(match, 0) == [*["Swap prevention"] * 5, "Timeout"]


def test_a_lonely_friend_rests_one_lap_in_three():
    match = game(["hv", Statue, Statue], (100, 100), [(0, 0), (50, 50), (50, 51)], cap=700)
    resting = [t for t, rule in enumerate(rules(match, 0), 1) if rule == "Most valuable player"]
    assert resting == list(range(400, 600))


def test_a_herd_spreads_two_rows_apart_and_shifts_as_one():
    match = game(["herd", "herd", Statue], (20, 60), [(0, 0), (1, 0), (9, 30)], cap=100)
    assert rules(match, 1)[:4] == ["Swap prevention", "Spreading", "Spreading", "Marching"]
    assert rules(match, 0).count("Shifting") == 5
    (x, y), (u, v), _ = match.overview().squares
    assert (u - x, (v - y) % 60) == (0, 2)


def test_the_leader_is_always_among_the_squares_that_a_seeker_suspects():
    checked = 0
    for seed in range(10):
        match = play("together", "beacon", players=3, board="15x22", seed=seed, notes=True)
        for number, step in enumerate(match.steps):
            if heat := step.notes[2].heat:
                leader, _, seeker = match.overview(number).squares
                assert "{},{}".format(*match.options.board.offset(seeker, leader)) in heat
                checked += 1
    assert checked > 50


def test_among_strangers_a_beacon_hunts():
    match = game([Statue, "beacon"], (30, 30), [(0, 0), (9, 6)])
    assert "Hunting" in rules(match, 1)


@pytest.mark.parametrize(("greet", "moves"), [("step", ["e", "w"]), ("wait", ["stay", "stay"])])
def test_without_the_convention_two_neighbours_never_meet(greet, moves):
    match = game([f"rove:greet={greet}"] * 2, (9, 9), [(0, 0), (1, 0)], cap=20)
    assert [match.played(step)[0] for step in range(1, 21)] == moves * 10
    assert not match.outcome.winners
