"""The text of a new assignment's file: a game's shipped one, or one made from its levels."""

import json

from playhall.assets import read_asset
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load_roster
from playhall.engine.course.assignment_file import FORMAT
from playhall.engine.support.toml_files import shipped
from playhall.engine.table.trial_tables import load_trials

_POINTS = 20
"""For each rung that is made from a level."""


def shipped_name(game: AnyGame, role: str) -> str | None:
    """The name of the assignment that Playhall ships for this role, if there is one."""
    names = shipped("assignments")
    return next((name for name in (f"{game.name}.{role}", game.name) if name in names), None)


def assignment_text(game: AnyGame, role: str) -> str:
    """A whole file, which begins with a comment that explains its keys."""
    legend = read_asset("templates/assignment.tmpl").replace("@FORMAT@", str(FORMAT))
    name = shipped_name(game, role)
    return legend + (read_asset(f"assignments/{name}.toml") if name else _from_levels(game, role))


def _from_levels(game: AnyGame, role: str) -> str:
    """A rung for making no fault, and one for each level's bot."""
    top: dict[str, object] = {"title": f"A bot for {game.title}", "game": game.name, "role": role}
    top |= {"seed": 1, "time-limit": 1, "memory": 512, "fault-cost": 1}
    top |= {"measure": "score" if game.best_score_wins else "wins"}
    top |= {"games": 100, "most-games": 1_600}
    _, opponents = load_trials(game.name).rivals[role]
    if opponents:
        top["bots"] = opponents
    idea = "Give a legal move at every turn, in time."
    rungs = [{"title": "Play by the rules", "points": _POINTS, "idea": idea, "no-faults": True}]
    rivals = dict.fromkeys(bots(role, 1)[0] for bots in load_roster(game.name).levels.values())
    rungs += [
        {"title": f"Keep up with {rival}", "points": _POINTS, "idea": "", "beat": rival}
        for rival in rivals
    ]
    sections = [_lines(top), *(f"[[rungs]]\n{_lines(rung)}" for rung in rungs)]
    return "\n".join([*sections, f"[league]\n{_lines({'heats': 36, 'games': 12})}"])


def _lines(keys: dict[str, object]) -> str:
    # TOML spells these values as JSON does.
    return "".join(f"{key} = {json.dumps(keys[key], ensure_ascii=False)}\n" for key in keys)
