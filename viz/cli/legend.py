"""Describes the fields of any game's briefing and view, for the comment in a new bot's file."""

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
    """Lines that give each field's docstring, and its value at this role's first turn."""
    briefing, view = _first_turn(game, role)
    moves = listed((json.dumps(move) for move in game.moves(briefing, view)), 4)
    lines = [clean(f"Moves are text. In the turn below they are {moves}.", 200), ""]
    known = {"last_move": "What you really played at your last turn", "news": _describe_news(view)}
    for heading, struct in (
        ("briefing, fixed for the game:", briefing),
        ("view, at each turn:", view),
    ):
        lines.append(heading)
        about = known | _docstrings(type(struct))
        for name in struct.__struct_fields__:
            example = clean(msgspec.json.encode(getattr(struct, name)).decode(), 60)
            lines.append(f"  {name:14} as in {example}")
            lines += [f"{'':17}{line}" for line in textwrap.wrap(about.get(name, ""), 78)]
    return lines


def _first_turn(game: AnyGame, role: str) -> tuple[Any, Any]:
    """The briefing and view at this role's first turn, found by playing random moves."""
    table = make_table(game.name, {})
    rng = Random(0)
    match = table.start(0).match
    roles = game.roles(table.options)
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


def _describe_news(view: Struct) -> str:
    """Describe the `news` field, with each type of event that its annotation allows."""
    (annotation,) = (field.type for field in structs.fields(view) if field.name == "news")
    item_type = get_args(annotation)[0]
    events = [
        f"{kind.__struct_config__.tag} ({', '.join(kind.__struct_fields__)})"
        for kind in get_args(item_type) or [item_type]
        if inspect.isclass(kind) and issubclass(kind, Event)
    ]
    return f"{NEWS}, each with its type: {', '.join(events)}" if events else NEWS


def _docstrings(kind: type) -> dict[str, str]:
    """The docstring under each field of a class. Python drops these, so the source is parsed."""
    found = {}
    with suppress(OSError, TypeError):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(words))):
                    found[name] = " ".join(words.split())
    return found
