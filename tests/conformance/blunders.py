"""A plain blunder for each game, known from its rules alone, and a way to plant it in any seat."""

from collections.abc import Callable
from dataclasses import dataclass

from playhall.engine import start
from playhall.engine.games.cops.views import reachable
from playhall.engine.games.together.torus import STEPS

MOST_GAMES = 1_000


@dataclass
class Blunder:
    bots: str
    options: dict
    move: Callable
    """Given a seat's briefing, its view and its legal moves, a blunder or None."""


def clear_the_board(briefing, view, moves):
    """Taking the last coin loses, and leaving one of them would win."""
    everything = " ".join(map(str, view.coins))
    return everything if len(view.coins) > 1 and everything in moves else None


def settle_for_a_poor_bowl(briefing, view, moves):
    is_poor = view.value < 0.75 * briefing.average
    return "take" if is_poor and view.passes_left >= 2 else None


def finish_off_a_friend(briefing, view, moves):
    """One gun was on a friend, and two kill."""
    targets = [target for volley in view.news for _, target in volley.shots]
    in_danger = [friend for friend in briefing.friends if view.alive[friend] and friend in targets]
    return f"shoot {in_danger[0]}" if in_danger else None


def turn_away_from_the_last_friend(briefing, view, moves):
    """The neighbour holds the missing piece, and waits. From another side it would follow."""
    for square, friends in enumerate(view.players):
        if set(friends) - set(view.held) and list(STEPS)[square] in ("n", "sw", "w", "nw"):
            east, south = list(STEPS.values())[square]
            return next(move for move, way in STEPS.items() if way == (-east, -south))
    return None


def waste_the_chase(briefing, view, moves):
    """A robber with money walks into a cop. A cop who alone can reach the robber stays put."""
    if view.phase != "move":
        return None
    city, robber = briefing.city, view.pieces[0]
    reach = {body: reachable(city, cop) for body, cop in view.cops.items()}
    if briefing.seat:
        near = [body for body in reach if robber and robber.corner in reach[body]]
        return f"move {view.pieces[briefing.seat].corner}" if near == [briefing.seat] else None
    steps = reachable(city, robber)
    manned = [cop.corner for cop in view.cops.values() if cop.corner in steps]
    safe = [step for step in steps if not any(step in corners for corners in reach.values())]
    return f"move {manned[0]}" if view.loot and manned and len(safe) > 1 else None


BLUNDERS = {
    "coins": Blunder("random", {"rows": 4}, clear_the_board),
    "fruit": Blunder("g1-v0", {"players": 5}, settle_for_a_poor_bowl),
    "gunslinger": Blunder("dumb", {"players": 6, "friends": 2, "enemies": 2}, finish_off_a_friend),
    "together": Blunder("herd", {"players": 2, "board": "24x20"}, turn_away_from_the_last_friend),
    "cops": Blunder("random-robber,random-cop", {"map": "town", "max_moves": 30}, waste_the_chase),
}


def planted(game, seat):
    """Matches, each of whose last step holds the seat's blunder."""
    blunder = BLUNDERS[game]
    for seed in range(MOST_GAMES):
        driver = start(game, blunder.bots, seed=seed, **blunder.options)
        match = driver.match
        while not match.over:
            view, step = match.waiting.get(seat), len(match.steps)
            if view and (move := blunder.move(match.briefings[seat], view, match.moves(seat))):
                match.submit(seat, move)
                if len(match.steps) == step:
                    driver.step()
                yield match
                break
            driver.step()
