"""Lets a unit test ask a bot for one decision, in a position that the test makes up."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import accept_all, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.contract.trials import Values
from playhall.engine.match.imagination import seat_bot, show
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.plain_values import all_plain, plain
from playhall.engine.support.text import clean
from playhall.engine.table.seating import deal_of, settle_options
from playhall.engine.table.trial_tables import load_trials


class Situation(Struct, frozen=True):
    """A made-up turn: all that one seat knows when it is to move."""

    game: AnyGame
    role: str
    briefing: Any
    view: Any

    def decide(self, bot: AnyBot | type[AnyBot], seed: int = 0) -> str:
        """Ask the bot for a move, and return the move's standard text.

        Raises IllegalMove if the rules refuse the move. The bot's own exceptions are not caught.
        """
        bot = bot() if isinstance(bot, type) else bot
        if bot.role not in (None, self.role):
            raise BadInput(f"That bot plays {bot.role}, not {self.role}. Give another seat=.")
        vars(bot).pop("rng", None)  # a bot that is asked twice draws the same numbers twice
        bot.latest_note = None
        sampler_type = load_trials(self.game.name).sampler
        sampler = sampler_type(self.game, self.briefing) if sampler_type else None
        show(seat_bot(bot, self.game, self.briefing, plain(seed), True, sampler), self.view)
        text: object = bot.act(self.view)
        if not isinstance(text, str):
            raise TypeError(f"act returned {clean(repr(text), 60)}, but a move is text.")
        move = self.game.parse(text)
        self.game.check(self.briefing, self.view, move)
        return self.game.text(move)


def situation(game: str, /, *, seat: int = 0, **values: object) -> Situation:
    """Make up a turn. Each value sets a game option, or a field of the briefing or the view.

    The rest is as at the start of a game. Where an option and a field share a name, a list sets
    the field. Raises BadInput.
    """
    seat = plain(seat)
    values = {name: all_plain(value) for name, value in values.items()}
    rules = load_game(game)
    trials = load_trials(game)
    option_names = {setting.name for setting in settings_of(rules.options_type).values()}
    option_values = {
        name: value
        for name, value in values.items()
        if name in option_names and not isinstance(value, list | tuple | set | range)
    }
    options = settle_options(rules, accept_all(rules.options_type, option_values, "option", ""))
    roles = rules.roles(options)
    if type(seat) is not int or not 0 <= seat < len(roles):
        raise BadInput(f"seat must be from 0 to {len(roles) - 1} at this table.")
    state = rules.start(options, deal_of(rules, options, 0))
    briefing = state.briefing(seat)
    view = state.view(seat)

    types = {**_field_types(briefing), **_field_types(view), **trials.shorthands}
    field_values = {}
    for name, value in values.items():
        if name in option_values:
            continue
        if name not in types:
            raise unknown("value", name, sorted({*types, *option_names}))
        field_values[name] = _convert(name, value, types[name])
    briefing, view = trials.complete(*_replace_fields(briefing, view, field_values), field_values)
    _check_values_were_kept(field_values, briefing, view)
    return Situation(rules, roles[seat], briefing, view)


def _field_types(struct: Struct) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(struct)}


def _convert(name: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(sorted(value) if isinstance(value, set | range) else value, kind)
    except msgspec.ValidationError as error:
        raise BadInput(clean(f"{name} is of the wrong kind. {error}.")) from None


def _replace_fields(briefing: Struct, view: Struct, values: Values) -> tuple[Struct, Struct]:
    """Copies of the briefing and the view with the values put in. The view wins a shared name."""
    for_briefing = {}
    for_view = {}
    for name, value in values.items():
        if name in view.__struct_fields__:
            for_view[name] = value
        elif name in briefing.__struct_fields__:
            for_briefing[name] = value
    return structs.replace(briefing, **for_briefing), structs.replace(view, **for_view)


def _check_values_were_kept(values: Values, briefing: Struct, view: Struct) -> None:
    """Refuse a value that the game had to change to make the turn consistent."""
    actual = structs.asdict(briefing) | structs.asdict(view)
    for name, value in values.items():
        if actual.get(name, value) != value:
            raise BadInput(
                f"{name}={value} does not fit the other values, which make it {actual[name]}. "
                "Leave it out."
            )
