import pytest

from playhall.engine import load_replay, play


def test_a_game_through_a_pipe_with_a_typo_and_an_undo(cli, tmp_path):
    typed = "\ufeffundo\ntkae\nPASS\nundo\nmoves\nboard\nrules\ntake\r\npass\ntake\n"
    flags = ["--human", "--players", 3, "--seed", 1, "--record", tmp_path / "game"]
    status, out, _ = cli("fruit", *flags, typed=typed)
    replay = load_replay(tmp_path / "game")
    assert status == 0
    assert replay.complete
    assert replay.played(1) == {0: "take"}
    for said in (
        "no move to undo",
        "The moves are take and pass",
        "Undone",
        "so you must take this",
    ):
        assert said in out
    assert replay.headline in out
    assert "\x1b" not in out


def test_the_end_of_input_leaves_a_saved_unfinished_game(cli, home):
    status, out, err = cli("gunslinger", "--human", "--seed", 1, typed="shoot 3\n")
    (path,) = (home / "replays").iterdir()
    assert status == 0
    assert "Friends:" in out
    assert "unfinished. Seed 1" in err
    assert len(load_replay(path).steps) == 1


def test_two_people_share_a_pipe(cli):
    typed = "\ntake\n\ntake\ntake\n\ntake\n"
    _, out, _ = cli("fruit", "--bots", "human,human", "--seed", 1, typed=typed)
    assert out.count("Pass the keyboard") == 3
    assert "Result" in out


@pytest.mark.parametrize(("game", "thought"), [("fruit", "threshold"), ("gunslinger", "enemy 5")])
def test_watching_tells_the_same_game_as_json(cli, game, thought):
    _, out, _ = cli(game, "--seed", 4, "--thoughts")
    assert play(game, seed=4).headline in out
    assert thought in out


def test_the_how_to_is_told_once(cli):
    assert ["How to play" in cli("fruit")[1] for _ in range(2)] == [True, False]


def test_stepping_through_a_replay(cli, tmp_path):
    match = play("fruit", players=3, seed=1, record=tmp_path / "game")
    typed = "next\n\nback\ngo 99\ngo 4\nview 2\nwhat\nview all\nplay\n"
    _, out, _ = cli("replay", tmp_path / "game", typed=typed)
    steps = [part.split("/")[0] for part in out.split(", step ")[1:]]
    assert steps == ["0", "1", "2", "1", "4", "4"]
    for said in ("no step 99", "Seen as seat 2", match.headline):
        assert said in out


def test_with_no_display_window_games_fall_back_and_say_so(cli):
    typed = "1 5\n4-6\n1\n2\n3\n"
    _, out, err = cli("coins", "--human", "--rows", 3, "--bots", "greedy", typed=typed)
    assert "Using --ui plain: there is no display." in err
    for said in ("crooked", "You took 4, 5 and 6", "Result"):
        assert said in out
    _, out, _ = cli("together", "--human", "--max-rounds", 3, "--seed", 1, typed="North\n9\nstay\n")
    assert "You see" in out
    assert "Nobody held every piece after 3 rounds" in out
