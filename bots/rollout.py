"""A bot for every game. It knows no strategy, and tries its moves out in imagined worlds."""

from math import fsum
from typing import Annotated, Any

from playhall.engine import Bot, Match, option, play_out


class Rollout(Bot[Any, Any]):
    """Plays each move out in worlds that fit what it has seen, and makes the best on average."""

    looks_ahead = True

    def __init__(
        self,
        playouts: Annotated[int, option("Games to play out at each turn", 1, 100_000)] = 120,
        steps: Annotated[int, option("Steps before a long game is estimated", 0, 10_000)] = 6,
        level: Annotated[str, option("Whose moves finish each game")] = "easy",
    ) -> None:
        self.playouts = playouts
        self.steps = steps
        self.level = level

    def act(self, view: Any) -> str:
        moves = list(self.moves(view))
        if len(moves) == 1:
            return moves[0]
        self.rng.shuffle(moves)  # so that a tie goes to any of them
        results: dict[str, list[float]] = {move: [] for move in moves}
        for _ in range(max(1, self.playouts // len(moves))):
            # Every move meets the same world and the same luck, so only the move differs.
            world, seed = self.imagine(), self.rng.getrandbits(32)
            for move in moves:
                results[move].append(self.result_of(move, world, seed))
        means = {move: fsum(scores) / len(scores) for move, scores in results.items()}
        best = max(moves, key=means.__getitem__)
        self.note(f"{best} did best.")
        return best

    def result_of(self, move: str, world: Match, seed: int) -> float:
        seat = world.focus
        assert seat is not None
        trial = world.copy()
        trial.submit(seat, move)  # if others move at once, `play_out` moves for them
        score = play_out(trial, self.level, seed=seed, steps=self.steps)[seat]
        return -score if world.game.lower_is_better else score
