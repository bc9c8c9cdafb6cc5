"""Trying a bot out: one decision in a made-up position, and the tables that `check-bot` uses."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import clean
from playhall.engine.table.seating import deal_of, settle_options
from playhall.engine.table.trial_tables import load_trials


class Situation(Struct, frozen=True):
    """One seat's turn."""

    game: AnyGame
    role: str
    briefing: Any
    view: Any

    def decide(self, bot: AnyBot | type[AnyBot], seed: int = 0) -> str:
        """The bot's move, in its standard text. Its errors pass through, as does IllegalMove."""
        bot = bot() if isinstance(bot, type) else bot
        if bot.role not in (None, self.role):
            raise BadInput(f"That bot plays {bot.role}, not {self.role}. Give another seat=.")
        vars(bot).pop("rng", None)  # a bot that is asked twice draws the same numbers twice
        bot.latest_note = None
        bot.sit(self.game, self.briefing, seed, True).see(self.view)
        text: object = bot.act(self.view)
        if not isinstance(text, str):
            raise TypeError(f"act returned {clean(repr(text), 60)}, but a move is text.")
        move = self.game.parse(text)
        self.game.check(self.briefing, self.view, move)
        return self.game.text(move)


def situation(game: str, /, *, seat: int = 0, **values: object) -> Situation:
    """A turn made from a few of the game's options and of its briefing's and view's fields.

    Where an option and a field share a name, a list means the field. Raises BadInput.
    """
    rules, trials = load_game(game), load_trials(game)
    names = {setting.name for setting in settings_of(rules.options_type).values()}
    chosen = {
        name: value
        for name, value in values.items()
        if name in names and not isinstance(value, list | tuple | set | range)
    }
    options = settle_options(rules, accept_all(rules.options_type, chosen, "option", ""))
    roles = rules.roles(options)
    if type(seat) is not int or not 0 <= seat < len(roles):
        raise BadInput(f"seat must be from 0 to {len(roles) - 1} at this table.")
    state = rules.start(options, deal_of(rules, options, 0))
    briefing, view = state.briefing(seat), state.view(seat)

    told, seen = _types(briefing), _types(view)
    types = {**told, **seen, **trials.shorthands}
    given = {}
    for name, value in values.items():
        if name not in types and name not in chosen:
            raise unknown("value", name, sorted({*types, *names}))
        if name not in chosen:
            given[name] = _converted(name, value, types[name])
    briefing, view = trials.complete(
        structs.replace(briefing, **{n: v for n, v in given.items() if n in told.keys() - seen}),
        structs.replace(view, **{n: v for n, v in given.items() if n in seen}),
        given,
    )
    made = structs.asdict(briefing) | structs.asdict(view)
    for name, value in given.items():
        if made.get(name, value) != value:
            raise BadInput(
                f"{name}={value} does not fit the other values, which make it {made[name]}. "
                "Leave it out."
            )
    return Situation(rules, roles[seat], briefing, view)


def _types(struct: Struct) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(struct)}


def _converted(name: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(sorted(value) if isinstance(value, set | range) else value, kind)
    except msgspec.ValidationError as error:
        raise BadInput(clean(f"{name} is of the wrong kind. {error}.")) from None
