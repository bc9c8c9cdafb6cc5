"""The tables that `check-bot` tries a bot at: a game's own, or some made from its options."""

from contextlib import suppress

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import load, load_game, load_roster, registers
from playhall.engine.contract.trials import Trial, Trials
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import DEFAULT_LEVEL, SIZE, make_table

MOST_SEATS = 12
"""At a table that is made up from a game's declared options."""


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
            tables.setdefault(repr(make_table(game, options).options), options)
    return list(tables.values())


def _generic_trials(game: str) -> Trials:
    table, roster = make_table(game, {}), load_roster(game)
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
