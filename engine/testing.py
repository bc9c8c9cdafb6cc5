"""Trying a bot out: one decision in a made-up position, and the tables that `check-bot` uses."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.bot import AnyBot
from playhall.engine.contract import AnyGame
from playhall.engine.errors import BadInput, unknown
from playhall.engine.registry import load, load_game, load_roster, registers
from playhall.engine.settings import accept_all, settings_of
from playhall.engine.table import DEFAULT_LEVEL, SIZE, deal_of, lay_table, settle_options
from playhall.engine.text import clean

Values = Mapping[str, Any]
MOST_SEATS = 12
"""At a table that is made up from a game's declared options."""


class Trial(Struct, frozen=True):
    """A table to try a bot at."""

    options: Mapping[str, object]
    """As they would be typed."""
    bots: str
    """A line-up, in which the bot on trial replaces one seat."""
    everywhere: bool = False
    """Whether it replaces every seat of its role instead."""


class Trials(Struct, frozen=True):
    """What a game registers in the entry-point group `playhall.trials`."""

    tables: Sequence[Trial]
    rivals: Mapping[str, tuple[str, str]]
    """By role: a shipped bot to beat, and the others at the table, who may be nobody."""
    complete: Callable[[Any, Any, Values], tuple[Any, Any]]
    """Makes an opening briefing and view, with the given values put in, into a consistent turn."""
    shorthands: Mapping[str, Any] = {}
    """The types of further values that `complete` understands."""


def load_trials(game: str) -> Trials:
    trials: Trials = load("trials", game) if registers("trials", game) else _generic_trials(game)
    return trials


def odd_options(game: str) -> list[dict[str, object]]:
    """The defaults, the least of everything, a full table, and each choice that is declared."""
    settings = settings_of(load_game(game).options_type)
    least = {word: s.least for word, s in settings.items() if s.least is not None}
    wanted = [{}, least, *({word: value} for word, value in least.items())]
    for word, setting in settings.items():
        if word == SIZE:
            wanted.append({word: min(setting.most or MOST_SEATS, MOST_SEATS)})
        wanted += [{word: choice} for choice in setting.choices if choice != setting.default]
        wanted += [{word: True}] if setting.default is False else []
    tables: dict[str, dict[str, object]] = {}
    for options in wanted:
        with suppress(BadInput):  # values that are each allowed may not go together
            tables.setdefault(repr(lay_table(game, options).options), options)
    return list(tables.values())


def _generic_trials(game: str) -> Trials:
    table, roster = lay_table(game, {}), load_roster(game)
    roles = table.game.roles(table.options)
    strongest = roster.levels.get("hard", roster.levels[DEFAULT_LEVEL])
    rivals = {}
    for role in dict.fromkeys(roles):
        rival, others = strongest(role, 1)[0], len(roles) - 1
        # With several roles, the level fills the seats of the other ones.
        rivals[role] = rival, ",".join([rival] * others) if len(set(roles)) == 1 else ""
    tables = [Trial(options, "") for options in odd_options(game)]
    tables.append(Trial({}, "", everywhere=True))
    return Trials(tables, rivals, lambda briefing, view, given: (briefing, view))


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
