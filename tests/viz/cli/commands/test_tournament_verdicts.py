import pytest

QUICK = ("--seed", 1, "--jobs", 1)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "idle"),
    [
        ("fruit --compare dumb,fixed --level easy", True),
        ("fruit --bots dumb,fixed --level easy", True),
        ("coins --compare greedy,random --round-robin --level easy", True),
        ("fruit --compare dumb,fixed", False),
        ("fruit --players 2 --level easy", False),
        ("cops --compare cop=mcgruff --level easy", False),
    ],
)
def test_a_level_that_seats_nobody_is_pointed_out(cli, flags, idle):
    status, _, err = cli("tournament", *flags.split(), "--games", 1, *QUICK)
    assert (status, "--level seats nobody" in err) == (0, idle)
