import json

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


def said(cli, flags):
    """The standings, on one line."""
    status, out, _ = cli("tournament", *flags.split(), *QUICK)
    assert status == 0
    assert max(map(len, out.partition("\nFaults")[0].splitlines())) <= 80
    return " ".join(out.split())


def test_a_verdict_says_when_candidates_only_played_themselves(cli):
    assert "only played themselves" in said(cli, "fruit --compare dumb,fixed --games 6")
    assert "only played" not in said(cli, "fruit --compare dumb,fixed --bots dumb --games 6")


@pytest.mark.parametrize(
    ("flags", "whose"),
    [
        ("--compare ./broken.py,dumb --bots dumb", "broken in 6 of 6 games"),
        ("--compare fixed,dumb --bots ./broken.py", "opponents in 12 games"),
    ],
)
def test_a_verdict_says_when_it_rests_on_fallback_moves(cli, tmp_path, flags, whose):
    (tmp_path / "broken.py").write_text(
        "from playhall.engine import Bot\nclass B(Bot):\n    def act(self, view):\n        1 / 0\n"
    )
    text = said(cli, f"fruit {flags} --games 6 --in-process --out out")
    assert f"rests on fallback moves, played for {whose}" in text
    (table,) = json.loads(cli("tournament", "out", "--json")[1])["tables"]
    assert table["differences"][0]["fallback"]
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert (
        page.index("<table>") < page.index("<svg") < page.index("<h2>Faults") == page.rindex("<h2>")
    )


def test_a_game_that_can_be_won_though_outscored_says_who_won_and_who_scored(cli):
    text = said(cli, "coins --bots backtrack,random --rows 3 --games 100")
    assert "By score: backtrack is better than random" in text
    assert "By wins: backtrack is better than random" in text


def test_a_large_round_robin_fits_the_screen_and_has_no_list_of_sentences(cli):
    text = said(
        cli,
        "coins --compare a-longer-name=greedy,19xrandom --round-robin --rows 2 --games 1",
    )
    assert "Each row's" in text
    assert "columns fit" in text
    assert text.count("apart") == 2  # once for scores, and once for wins


UNTIL = ("tournament", "fruit", "--bots", "dumb", "--until-decided", "--seed", 1)
GAP = ("--compare", "fixed,dumb")


def results(out):
    standings = json.loads(out)
    rows = [(row["mean"], row["rank"]) for row in standings["tables"][0]["rows"]]
    return standings["played"], standings["complete"], standings["decided"], rows


def test_until_decided_stops_at_one_place_however_it_is_played(cli, tmp_path):
    whole = results(cli(*UNTIL, *GAP, "--jobs", 1, "--out", "out", "--json")[1])
    played, complete, decided, rows = whole
    assert (complete, decided, sorted(rank for _, rank in rows)) == (True, True, [[1, 1], [2, 2]])
    assert 64 < played < 10_000
    assert results(cli(*UNTIL, *GAP, "--jobs", 2, "--json")[1]) == whole
    assert f"Decided after {played:,} of at most 10,000 games" in cli("tournament", "out")[1]
    log = tmp_path / "out" / "games.jsonl"
    lines = log.read_bytes().splitlines(keepends=True)
    for kept in (lines[:5], lines[:32], lines[:-1], lines[1:], lines):
        log.write_bytes(b"".join(kept))
        assert results(cli("tournament", "out", "--json")[1])[1] == (kept == lines)
        _, out, err = cli(*UNTIL, *GAP, "--jobs", 1, "--out", "out", "--json")
        assert (results(out), "Carrying on" in err) == (whole, kept != lines)


def test_until_decided_plays_equal_bots_to_the_limit_and_says_what_is_left(cli):
    _, out, _ = cli(*UNTIL, "--compare", "2xdumb", "--games", 100, "--jobs", 1, "--out", "out")
    standings = json.loads(cli("tournament", "out", "--json")[1])
    assert (standings["played"], standings["complete"], standings["decided"]) == (200, True, False)
    assert f"about --games {standings['games_to_settle']} to settle" in " ".join(out.split())


def test_until_decided_stops_at_bots_that_always_tie(cli):
    text = said(cli, "fruit --compare a=dumb,b=dumb --bots dumb --until-decided")
    assert "a and b tied" in text
    assert "Stopped after 256 of at most 10,000 games" in text


def test_a_plan_can_ask_for_until_decided_which_needs_rivals(cli, tmp_path):
    (tmp_path / "plan.toml").write_text('game = "fruit"\nuntil_decided = true\nbots = "dumb"\n')
    status, _, err = cli("tournament", "plan.toml")
    assert (status, "--until-decided needs two bots" in err) == (2, True)
    assert "Decided after" in said(cli, "plan.toml --compare g1-v0,dumb")
