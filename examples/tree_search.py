"""Information-set Monte Carlo tree search, for any game. docs/look-ahead.md explains it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf, log, sqrt
from typing import Any

from playhall.engine import Bot, Match, play_out


class Node:
    """What one seat has learnt about one situation, as far as it can tell situations apart."""

    def __init__(self) -> None:
        self.visits: Counter[str] = Counter()
        self.totals: dict[str, float] = defaultdict(float)
        self.children: dict[Any, Node] = {}  # by the seat's next view, which holds its last move
        self.lowest, self.highest = inf, -inf

    def promise(self, move: str, curiosity: float) -> float:
        """UCB1: the move's mean score, and a bonus that shrinks as it is tried."""
        tries = self.visits[move]
        if not tries:
            return inf
        bonus = (self.highest - self.lowest or 1) * sqrt(log(self.visits.total()) / tries)
        return self.totals[move] / tries + curiosity * bonus

    def learn(self, move: str, score: float) -> None:
        self.visits[move] += 1
        self.totals[move] += score
        self.lowest, self.highest = min(self.lowest, score), max(self.highest, score)


class TreeSearch(Bot[Any, Any]):
    """Grows a tree of what each seat would know, and spends its play-outs on the best lines."""

    def __init__(self, playouts: int = 120, curiosity: float = 0.5, steps: int = 4) -> None:
        self.playouts = playouts
        self.curiosity = curiosity
        self.steps = steps

    def act(self, view: Any) -> str:
        moves = self.moves(view)
        if len(moves) == 1:
            return moves[0]
        trees: dict[Any, Node] = defaultdict(Node)  # one for each seat and briefing
        for _ in range(self.playouts):
            world = self.imagine()
            self.explore(world, [trees[each] for each in enumerate(world.briefings)])
        root = trees[world.focus, self.briefing].children[view]
        best = max(moves, key=lambda move: (root.visits[move], root.totals[move]))
        self.note(f"I tried {best} most.", gauges=dict(root.visits.most_common(6)))
        return best

    def explore(self, world: Match, nodes: list[Node]) -> None:
        """Walk down the seats' trees to a new situation, play out from there, and learn."""
        path = []
        is_new = False
        while not (world.over or is_new):
            for seat, view in list(world.waiting.items()):
                is_known = view in nodes[seat].children
                nodes[seat] = nodes[seat].children.setdefault(view, Node())
                if is_known:
                    move = self.choose(nodes[seat], world.moves(seat))
                    world.submit(seat, move)
                    path.append((nodes[seat], seat, move))
                is_new |= not is_known
        scores = play_out(world, level="easy", seed=self.rng.getrandbits(32), steps=self.steps)
        sign = -1 if world.game.lower_is_better else 1
        for node, seat, move in path:
            node.learn(move, sign * scores[seat])

    def choose(self, node: Node, moves: Sequence[str]) -> str:
        shuffled = self.rng.sample(moves, len(moves))
        return max(shuffled, key=lambda move: node.promise(move, self.curiosity))
