"""Where the two moves of a review lead, for both boards to mark."""

from playhall.engine.games.cops import Action
from playhall.engine.games.cops.moves import Plan
from playhall.viz.games.cops.picture import Arrow, CopsPicture
from playhall.viz.model.frame import Frame


def compared_steps(frame: Frame) -> list[tuple[str, Arrow]]:
    """Each step with its sign, but for those that both moves share. A wait ends where it starts."""
    steps = [(sign, step) for sign, move in frame.compared for step in _steps(frame.picture, move)]
    ways = [step for _, step in steps]
    return [(sign, step) for sign, step in steps if ways.count(step) == 1]


def _steps(picture: CopsPicture, move: object) -> list[Arrow]:
    if isinstance(move, Plan):
        return list(picture.arrows(move.orders))
    if not isinstance(move, Action) or picture.me not in picture.pieces:
        return []
    assert picture.me is not None
    ends = {picture.me: picture.pieces[picture.me].corner}
    ends |= {picture.me if step.body is None else step.body: step.corner for step in move.strides}
    if move.push:
        ends[move.push.body] = move.push.corner
    return [(picture.pieces[body].corner, end) for body, end in ends.items()]
