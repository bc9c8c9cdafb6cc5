"""What a game may say of its puzzles: which turns make good ones, and how to put them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from playhall.engine.analysis.judgement import MISTAKE

P = TypeVar("P")


class PuzzleSetter(Generic[P]):
    """Looks at one turn through the seat's presenter. An `answer` is the coach's move there."""

    options: ClassVar[Sequence[Mapping[str, object]]] = ({},)
    """Each fresh game has one of these, over the options that a person usually gets."""
    bots: ClassVar[Sequence[str]] = ()
    """One of these lists, repeated, fills each fresh game's seats. With none, the levels do."""
    least_severity: ClassVar[float] = MISTAKE
    """Of each wrong move, in a fresh puzzle."""

    def __init__(self, presenter: P) -> None:
        self.presenter = presenter

    def is_promising(self) -> bool:
        """Whether the turn is worth the coach's time, in a search of fresh games."""
        return True

    def seems_clear(self, answer: str, views: Iterable[Any]) -> bool:
        """A last cheap test before a fresh turn is priced. `views` are the seat's, up to now."""
        return True

    def is_fair(self, answer: str) -> bool:
        """Whether a person could work the answer out from what is on show."""
        return True

    def idea(self, answer: str) -> str | None:
        """Names what the answer does, so that puzzles can vary. None if anyone would see it."""
        return answer

    def challenge(self, answer: str) -> str:
        return "Find the best move."

    def unusual_rule(self) -> str:
        """A sentence on a rule in force that a person would not expect."""
        return ""

    def clue(self) -> str:
        """What a newcomer must know, and the board does not say."""
        return ""

    def objection(self, answer: str, worse: str) -> str | None:
        """Says why a move is worse, if that needs saying. None if a person could not see why."""
        return ""

    def explanation(self, answer: str) -> str:
        """What the coach's own reason leaves unsaid."""
        return ""
