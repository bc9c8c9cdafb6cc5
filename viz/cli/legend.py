"""What a bot is told in any game, for the comment in a new bot's file."""

import ast
import inspect
import json
import textwrap
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame, Event
from playhall.engine.support.text import clean, listed
from playhall.engine.table.seating import make_table

MOST_STEPS = 1000
NEWS = "Events since your last turn"


def legend_of(game: AnyGame, role: str) -> list[str]:
    """Each field with its docstring, and its value at a first turn in this role."""
    briefing, view = _first_turn(game, role)
    moves = listed((json.dumps(move) for move in game.moves(briefing, view)), 4)
    lines = [clean(f"Moves are text. In the turn below they are {moves}.", 200), ""]
    known = {"last_move": "What you really played at your last turn", "news": _news(view)}
    for heading, told in (
        ("briefing, fixed for the game:", briefing),
        ("view, at each turn:", view),
    ):
        lines.append(heading)
        about = known | _docstrings(type(told))
        for name in told.__struct_fields__:
            example = clean(msgspec.json.encode(getattr(told, name)).decode(), 60)
            lines.append(f"  {name:14} as in {example}")
            lines += [f"{'':17}{line}" for line in textwrap.wrap(about.get(name, ""), 78)]
    return lines


def _first_turn(game: AnyGame, role: str) -> tuple[Any, Any]:
    table, rng = make_table(game.name, {}), Random(0)
    match, roles = table.start(0).match, game.roles(table.options)
    turn = None
    while match.waiting and len(match.steps) < MOST_STEPS:
        seat, view = next(iter(match.waiting.items()))
        if turn is None or roles[seat] == role:
            turn = match.briefings[seat], view
        if roles[seat] == role:
            break
        match.submit(seat, rng.choice(match.moves(seat)))
    assert turn is not None
    return turn


def _news(view: Struct) -> str:
    (declared,) = (field.type for field in structs.fields(view) if field.name == "news")
    member = get_args(declared)[0]
    kinds = [k for k in get_args(member) or [member] if inspect.isclass(k) and issubclass(k, Event)]
    events = (f"{k.__struct_config__.tag} ({', '.join(k.__struct_fields__)})" for k in kinds)
    return f"{NEWS}, each with its type: {', '.join(events)}" if kinds else NEWS


def _docstrings(kind: type) -> dict[str, str]:
    """The strings under a class's fields, which only its source holds."""
    found = {}
    with suppress(OSError, TypeError):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(words))):
                    found[name] = " ".join(words.split())
    return found
