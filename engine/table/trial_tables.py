"""The tables that `check-bot` tries a bot at: the game's own, or generic ones."""

from contextlib import suppress

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import load, load_game, load_roster, registers
from playhall.engine.contract.trials import Trial, Trials
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import SIZE, make_table

MOST_SEATS = 12
"""The size of the largest table that is made from a game's declared options."""


def load_trials(game: str) -> Trials:
    """The trials that the game registers, or else generic ones."""
    trials: Trials = load("trials", game) if registers("trials", game) else _generic_trials(game)
    return trials


def odd_options(game: str) -> list[dict[str, object]]:
    """Sets of options that try a game's edge cases. No two give the same table.

    They are the defaults, the minimums together and one at a time, a large table, each declared
    choice, and each switch turned on.
    """
    settings = settings_of(load_game(game).options_type)
    minimums = {
        word: setting.least for word, setting in settings.items() if setting.least is not None
    }
    cases = [{}, minimums]
    cases += [{word: value} for word, value in minimums.items()]
    for word, setting in settings.items():
        if word == SIZE:
            cases.append({word: min(setting.most or MOST_SEATS, MOST_SEATS)})
        cases += [{word: choice} for choice in setting.choices if choice != setting.default]
        if setting.default is False:
            cases.append({word: True})
    distinct: dict[str, dict[str, object]] = {}
    for options in cases:
        with suppress(BadInput):  # values that are each allowed may not go together
            distinct.setdefault(repr(make_table(game, options).options), options)
    return list(distinct.values())


def _generic_trials(game: str) -> Trials:
    table = make_table(game, {})
    roster = load_roster(game)
    roles = table.game.roles(table.options)
    hardest_level = roster.levels.get("hard", roster.levels[DEFAULT_LEVEL])
    rivals = {}
    for role in dict.fromkeys(roles):
        rival = hardest_level(role, 1)[0]
        # With several roles, an empty list leaves the other seats to the default level.
        others = [rival] * (len(roles) - 1) if len(set(roles)) == 1 else []
        rivals[role] = (rival, ",".join(others))
    tables = [Trial(options, "") for options in odd_options(game)]
    tables.append(Trial({}, "", everywhere=True))
    return Trials(tables, rivals, complete=lambda briefing, view, given: (briefing, view))
