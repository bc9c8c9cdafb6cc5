"""A bot for every game. It knows no strategy, and tries its moves out in imagined worlds."""

from typing import Annotated, Any

from playhall.engine import Bot, Match, option, play_out

FULL_TABLE = 12
"""At a larger table each play-out takes longer, so there are fewer."""


class Rollout(Bot[Any, Any]):
    """Imagines how each move could turn out, and makes the best."""

    looks_ahead = True

    def __init__(
        self,
        playouts: Annotated[int, option("Games to play out at each turn", 1, 100_000)] = 120,
        steps: Annotated[int, option("Steps before a long game is estimated", 0, 10_000)] = 4,
        level: Annotated[str, option("The level of the bots that play them")] = "easy",
    ) -> None:
        self.playouts = playouts
        self.steps = steps
        self.level = level

    def act(self, view: Any) -> str:
        legal = self.moves(view)
        if len(legal) == 1:
            return legal[0]
        world = self.imagine()
        playouts = max(2, self.playouts * FULL_TABLE // max(FULL_TABLE, len(world.seats)))
        moves = self.rng.sample(legal, min(len(legal), playouts))  # a tie goes to any of them
        worlds = [world, *[self.imagine() for _ in range(playouts // len(moves) - 1)]]
        totals = dict.fromkeys(moves, 0.0)
        for world in worlds:
            seed = self.rng.getrandbits(32)
            for move in moves:  # each meets the same world and luck, so only the move differs
                totals[move] += self.score_after(move, world, seed)
        moves.sort(key=totals.__getitem__, reverse=not world.game.lower_is_better)
        means = {move: totals[move] / len(worlds) for move in moves[:5]}
        self.note(f"In {len(worlds)} imagined worlds, {moves[0]} scored best.", gauges=means)
        return moves[0]

    def score_after(self, move: str, world: Match, seed: int) -> float:
        seat = world.focus
        assert seat is not None
        trial = world.copy()
        trial.submit(seat, move)  # if others move at once, `play_out` moves for them
        return play_out(trial, self.level, seed=seed, steps=self.steps)[seat]
