"""Each seat's likely final score in a position, so that a play-out can stop early."""

from playhall.bots.cops.prices.outlook import Outlook
from playhall.engine.contract.game import AnyState
from playhall.engine.games.cops import ROBBER_SEAT
from playhall.engine.games.cops.chase import Chase
from playhall.engine.games.cops.views import robber_moves_between


def estimate(chase: AnyState) -> list[float]:
    """The scores of an escape and of an arrest, each weighed by its chance."""
    assert isinstance(chase, Chase)
    if chase.phase == "over":
        return list(chase.outcome().scores)
    outlook = Outlook(chase.city, len(chase.cops), chase.max_moves)
    move = robber_moves_between(0, chase.world)
    corner = outlook.streets.number[chase.pieces[ROBBER_SEAT].corner]
    takings = outlook.takings(corner, chase.balances, move)
    risk = risk_in(chase, outlook)
    escape = (1 - risk) * outlook.lasting(move)

    ending = chase.copy()
    ending.loot += round(takings)
    escaped = ending.points()
    # A robber who slips this net and falls into a later one has taken about half by then.
    late_share = 1 - risk / (1 - escape) if escape < 1 else 0
    ending.balances = (sum(chase.balances) - round(late_share * takings / 2),)
    ending.captors = chase.cops
    caught = ending.points()
    return [escape * escaped[seat] + (1 - escape) * caught[seat] for seat in chase.seats]


def risk_in(chase: Chase, outlook: Outlook) -> float:
    """The chance of an arrest soon. Bribed cops are not counted on."""
    hunters = [body for body in chase.cops if chase.is_clean(chase.controllers[body])]
    clear = outlook.clear([chase.pieces[body] for body in hunters])
    corner = outlook.streets.number[chase.pieces[ROBBER_SEAT].corner]
    room = outlook.room(corner, clear) if chase.world % 2 else outlook.best_room(corner, clear)
    return outlook.risk(room, chase.world // 2 + 1)
