"""A friend's side panels: what it knows of each of the others, and their plan."""

from collections.abc import Iterator

from playhall.engine.support.text import clean
from playhall.viz.games.together.memory import Memory
from playhall.viz.games.together.plans import UNKNOWN, Plan
from playhall.viz.games.together.team import Team
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import Holding, Line, Panel
from playhall.viz.model.theme import hue

MAX_FRIENDS_LISTED = 5
MAX_PLANS = 2


def friends_panel(team: Team) -> Panel:
    memory, names, me = team.memory, team.names, team.memory.me
    others = [seat for seat in range(len(names)) if seat != me]
    if len(others) > MAX_FRIENDS_LISTED:
        others = sorted(memory.leads()[: MAX_FRIENDS_LISTED - 1])
    labels = {seat: f"{seat} {name}" for seat, name in team.own_names.items()}
    lines = [
        Line(
            f"{labels.get(seat, seat)}: {_news_of(memory, seat)}",
            "dim" if seat in memory.held else hue(seat),
        )
        for seat in others
    ]
    holding = Holding(me, seat_name(names, me, me), memory.held, len(names))
    return Panel("Pieces and friends", [holding, *lines])


def _news_of(memory: Memory, seat: int) -> str:
    if seat in memory.in_view:
        return "with you" if seat in memory.company() else "beside you"
    if seat in memory.sightings:
        last = memory.last_word_of(seat)
        going = f", {last.heading.upper()}" if last.heading else ""
        return f"{'met' if last.met else 'seen'} {_ago(memory.round - last.round)}{going}"
    if seat in memory.held:
        return "piece held, never met"
    if seat not in memory.trail_seen:
        return "no sign yet"
    age = memory.round - memory.trail_seen[seat]
    return f"trail {_ago(age)}" if age else "trail in sight"


def _ago(rounds: int) -> str:
    return "last round" if rounds == 1 else f"{rounds} rounds ago"


def plan_panels(team: Team, advises: bool) -> Iterator[Panel]:
    """People and users' own bots share one panel, since nobody's plan is known."""
    strangers = [name for name in team.kinds() if not team.plan(name).is_known]
    for name in [name for name in team.kinds() if name not in strangers][:MAX_PLANS]:
        plan = team.plan(name)
        yield Panel(f"Their plan: {clean(name, 20)}", _plan_lines(plan, advises))
    if strangers:
        title = f"Their plan: {clean(strangers[0], 20)}" if len(strangers) == 1 else "Their plans"
        yield Panel(title, _plan_lines(UNKNOWN, advises))


def _plan_lines(plan: Plan, advises: bool) -> list[Line]:
    return [Line(plan.theirs, "dim"), *[Line(plan.yours)] * advises]
