"""The starters' helpers are right in every language. Each starter's note says what they gave."""

import pytest

from playhall.engine import load_replay
from tests.support import thorough_only
from tests.viz.cli.commands.test_new_bot import build, new_bot  # noqa: F401


def coins_left(briefing, view, move):
    return f"I leave {len(view.coins) - move.bit_count()} of the coins"


def new_friends(briefing, view, move):
    squares = [friends for friends in view.players if set(friends) - set(view.held)]
    return f"Squares with a new friend: {len(squares)}"


def robbers_steps(briefing, view, move):
    steps = briefing.city.foot.steps_from(view.pieces[0].corner)
    bank = min(steps[corner] for corner in briefing.city.banks)
    cop = min(steps[piece.corner] for piece in view.cops.values())
    return f"Steps to a bank: {bank}. Steps to a cop: {cop}."


def robbers_start(briefing, view, move):
    return f"It began at {briefing.city.start}."


CASES = [
    ("coins", "player", 0, "--rows 10", coins_left),
    ("together", "friend", 0, "--board 5x4", new_friends),
    ("cops", "robber", 0, "--max-moves 8", robbers_steps),
    ("cops", "cop", 1, "--max-moves 2 --cops 2", robbers_start),
]


@thorough_only
@pytest.mark.parametrize("language", ["py", "js", "java", "c"])
@pytest.mark.parametrize(("game", "role", "seat", "options", "expected"), CASES)
def test_a_starters_notes_are_true(
    new_bot,  # noqa: F811
    cli,
    game,
    role,
    seat,
    options,
    expected,
    language,
):
    commands = new_bot(game, f"mine.{language}", "--role", role)
    build(commands)
    flags = ["--ui", "none", "--record", "game.jsonl", "--time-limit", 60, "--seed", 1]
    assert cli(*commands["Watch"][1:], *flags, *options.split())[0] == 0
    replay = load_replay("game.jsonl")
    noted = [(number, step) for number, step in enumerate(replay.steps) if seat in step.notes]
    assert noted
    for number, step in noted:
        view = replay.view(seat, number)
        assert step.notes[seat].text.endswith(
            expected(replay.briefings[seat], view, step.moves[seat])
        )
