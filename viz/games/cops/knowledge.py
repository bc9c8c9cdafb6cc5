"""The panel of what a seat knows, with the most useful line first."""

from collections.abc import Iterator

from playhall.bots.cops.last_known import LastKnownCorner
from playhall.bots.cops.orders import obey
from playhall.bots.cops.signatures import signers
from playhall.engine.games.cops import ROBBER_SEAT
from playhall.engine.games.cops.moves import CERTAIN
from playhall.engine.games.cops.views import BRIBE, scent_rings
from playhall.engine.support.text import counted
from playhall.viz.games.cops.clock import ago, move_in
from playhall.viz.games.cops.log import cops_named
from playhall.viz.games.cops.move_words import percent
from playhall.viz.games.cops.proposals import USUAL
from playhall.viz.games.cops.routes import room_to_run
from playhall.viz.games.cops.situation import Situation
from playhall.viz.model.scene import Line

CRAMPED = 2
"""The net is closing on a robber that has no more corners than this to run to."""


def known_to_robber(now: Situation) -> Iterator[Line]:
    if not now.bodies or now.view.phase == "over":
        return
    here = now.piece.corner
    smelling = [
        body
        for body, cop in now.view.cops.items()
        if any(here in ring for ring in scent_rings(now.city, cop))
    ]
    if here in now.city.banks:
        yield Line("The cops can see you here.", "yellow")
    elif smelling:
        yield Line(f"{cops_named(smelling).capitalize()} can smell you.", "yellow")
    else:
        yield Line("No cop can see or smell you.")
    if now.briefing.twist and now.view.loot < BRIBE:
        yield Line(f"The twist: with ${BRIBE}, you can bribe.")


def chase_words(now: Situation) -> str:
    """Whether the net is closing, as far as the seat can tell."""
    if now.view.phase in ("register", "out", "over"):
        return ""
    when = f"At move {move_in(now.view.world)}"
    if not now.is_robber:
        if len(now.odds) == 1:
            return f"{when} the robber is still free, at {now.title(now.likeliest)}."
        return f"{when} the robber is still free, on one of {len(now.odds)} corners."
    room = room_to_run(now.city, now.piece.corner, now.view.cops, now.view.world % 2)
    if room > CRAMPED:
        return f"{when} you are free, with {room} corners to run to."
    left = f"only {counted(room, 'corner')}" if room else "nowhere safe"
    return f"{when} the net is closing, with {left} to run to."


def whose_plan_lines(now: Situation) -> Iterator[Line]:
    """For a person, who as a rule has not seen the vote."""
    winner = now.view.talk.winner
    if now.view.phase != "move" or now.is_robber or now.is_bribed:
        return
    if winner in signers(now.view):  # a person's plan has lines of its own
        return
    if not obey(now.briefing, now.view, now.view.talk.orders).strides:
        yield Line("No orders came, so the plan is a suggestion.", "dim")
    elif winner in now.other_people or (winner == now.seat and now.has_company):
        yield Line(f"The plan is {USUAL}. Anyone may propose another.", "dim")
    elif winner == now.seat:
        yield Line("The plan is yours.", "dim")
    else:
        yield Line(f"The plan is cop {winner}'s.", "dim")


def known_to_cop(now: Situation, last_known: LastKnownCorner, with_odds: bool) -> Iterator[Line]:
    """A bot has odds of its own, so these are put into words only for a person."""
    view = now.view
    if view.phase == "out":
        yield Line("You were found out, and are out of the game.", "red")
    if not now.odds or view.phase == "over":
        return
    if now.is_bribed:
        yield Line("You work for the robber. Leave it a way out.", "red")
    elif view.intrigue.offered:
        yield Line("You are for sale.", "orange")
    if view.pieces[ROBBER_SEAT]:
        yield Line(f"The robber is at {now.title(now.likeliest)}.", "orange")
        return
    if with_odds:
        yield _whereabouts(now)
    yield from _smells(now)
    seen, reported = last_known.seen, last_known.reported
    if seen:
        yield Line(f"Seen at {now.title(seen.corner)}, {ago(seen.label, view.world)}.")
    else:
        yield Line(f"It started at {now.title(now.city.start)}.")
    if reported and reported.label > (seen.label if seen else 0):
        where = f"{now.title(reported.corner)}, {ago(reported.label, view.world)}"
        is_own = last_known.reporter == now.seat
        yield Line(f"{'Your clue' if is_own else f'Cop {last_known.reporter}'} puts it at {where}.")


def _whereabouts(now: Situation) -> Line:
    title = now.title(now.likeliest)
    if len(now.odds) == 1:
        return Line(f"The robber must be at {title}.", "orange")
    chance = percent(now.odds[now.likeliest])
    return Line(f"Robber: {chance} at {title}, of {len(now.odds)} corners.")


def _smells(now: Situation) -> Iterator[Line]:
    view = now.view
    if view.smell:
        yield Line(f"You smell it {counted(view.smell, 'step')} off.", "yellow")
    smelling = [
        seat
        for seat, claims in zip(view.talk.voters, view.talk.informs, strict=False)
        if seat != now.seat
        and any(claim.world == view.world and 0 < claim.certainty < CERTAIN for claim in claims)
    ]
    if smelling:
        verb = "smells" if len(smelling) == 1 else "smell"
        yield Line(f"{cops_named(smelling).capitalize()} {verb} it.", "yellow")
