"""The class that every bot extends, and the roster that lists a game's shipped bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Never, Self

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame, AnyState, BriefingT, ViewT
from playhall.engine.contract.notes import PARTS, Note, read_note
from playhall.engine.contract.sampler import AnySampler
from playhall.engine.support.errors import BadInput

if TYPE_CHECKING:  # these come later in the order of the folders, and are only named here
    from playhall.engine.match.imagination import Imagination
    from playhall.engine.match.match import Match


class Appraisal(Struct, frozen=True):
    """What some moves are worth to a seat, judged only by what the seat knows."""

    worth: Mapping[str, float]
    """The value of each move. Higher is better."""
    unit: str
    """What the numbers count, in the plural: `points`."""
    kind: Literal["exact", "expected", "estimated"]
    besides: float | None = None
    """What the seat has or can expect on top of `worth`, whichever move it plays.

    A review uses it to tell luck from skill.
    """
    margins: Mapping[str, float] = {}
    """For an estimate, by move: how far its gap to the best move may be out, 19 times in 20."""
    measure: str = ""
    """What was compared, if it stands in for the score: `the robber's room`."""
    chance: float | None = None
    """The seat's chance of winning with the best of these moves, from 0 to 1, if that is known."""
    blunder: float | None = None
    """The least loss, in `unit`, that is a blunder. Unset, a review judges by the scores."""


class Bot(Generic[BriefingT, ViewT]):
    """A strategy for one seat. Subclass it, and write `act`.

    The constructor's arguments are the bot's parameters. The first line of its docstring
    describes it in `play bots`.

    A bot should learn from its views, and not rely on remembering its own moves. After an undo,
    a fresh bot is shown the seat's turns so far through `see`, and plays on.
    """

    role: ClassVar[str | None] = None
    """The role that this bot plays, in a game with several. None means any role."""

    looks_ahead: ClassVar[bool] = False
    """Whether a shipped bot calls `imagine`. Other bots need not say."""

    briefing: BriefingT
    """The fixed facts that this seat knows. Set before `start`."""
    noting: bool = False
    """Whether notes are kept. Use it to save work, never to change a move or a random draw."""
    latest_note: Note | None = None
    _note_flaws: Sequence[str] = ()
    _imagination: "Imagination | None" = None

    def start(self) -> None:
        """Called once, before the first view."""

    def see(self, view: ViewT) -> None:
        """Learn from a view. Called before each `act`, and once when the game ends."""

    def act(self, view: ViewT) -> str:
        """Choose a move, as text."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, view)")

    def appraise(self, view: ViewT, moves: Sequence[str]) -> Appraisal | None:
        """Say what these legal moves are worth, or return None. A coach calls this after `act`."""
        return None

    @cached_property
    def rng(self) -> Random:
        """This bot's own generator. Draw only from it, and a seed always gives the same game."""
        return Random(self._seed)

    def moves(self, view: ViewT) -> Sequence[str]:
        """The legal moves in this view."""
        return self._game.moves(self.briefing, view)

    def imagine(self) -> "Match":
        """A match that fits all that this seat has seen, with the secrets drawn afresh from `rng`.

        Its `focus` is this seat. Raises BadInput if the game has secrets and no sampler.
        """
        if self._imagination is None:
            raise BadInput("Only a bot in a seat can imagine. Run it with play or situation.")
        return self._imagination.imagine(self.rng)

    def note(
        self,
        text: str = "",
        *,
        gauges: Mapping[str, float] | None = None,
        heat: Mapping[Any, float] | None = None,
        reasons: Mapping[Any, str] | None = None,
        path: Iterable[Any] = (),
        scale: float | None = None,
        heat_scale: float | None = None,
        **unknown: Never,
    ) -> None:
        """Say what you are thinking this turn. A later call replaces an earlier one.

        What cannot be shown is left out, and `check-bot` says why.
        """
        if self.noting:
            parts = dict(
                zip(PARTS, (text, gauges, heat, reasons, path, scale, heat_scale), strict=True)
            )
            self.latest_note, self._note_flaws = read_note(parts | unknown)

    def sit(self, game: AnyGame, briefing: BriefingT, seed: int, noting: bool) -> Self:
        """Get ready to play one seat of one game, and call `start`. The driver calls this."""
        self._game = game
        self._seed = seed
        self.briefing = briefing
        self.noting = noting
        self.start()
        return self


AnyBot = Bot[Any, Any]


def take_note(bot: AnyBot) -> tuple[Note | None, list[str]]:
    """The note of the turn that a user's bot has just had, and the note's flaws."""
    note: object = bot.latest_note
    flaws = list(bot._note_flaws)
    bot._note_flaws = ()
    if note is None:
        return None, flaws
    if not isinstance(note, Note):
        return None, ["The bot set latest_note, which is Playhall's. Call self.note(...) instead."]
    checked, more_flaws = read_note(structs.asdict(note))  # the bot may have made or changed it
    return None if checked == Note() else checked, flaws + more_flaws


class LevelLabel(Struct, frozen=True):
    """What people are told about a level, where "easy" or "hard" would mislead."""

    name: str
    """A word or two: `Herders`."""
    about: str = ""
    """One sentence."""


class Roster(Struct, frozen=True):
    """A game's shipped bots, as registered in the entry-point group `playhall.bots`."""

    bots: Mapping[str, type[AnyBot]]
    """The bots' classes, by the names that users type."""
    levels: Mapping[str, Callable[[str, int], Sequence[str]]] = {}
    """For each level, a function that names the bots for the seats that a user left empty.

    The function gets a role and its number of empty seats. If it names too few bots, the last
    one repeats. If you give no levels, list `bots` from weak to strong: easy, medium and hard
    are then a role's first, middle and last bot.
    """
    level_heading: str = "Level"
    """What a level chooses, if it is not the bots' strength: `Team-mates`."""
    level_labels: Mapping[str, LevelLabel] = {}
    """By level. Users still type the level's own word after `--level`."""
    first_level: str = ""
    """The level that a newcomer is offered, if the first one makes a poor first game."""
    par_games: int = 20
    """How many games par is the mean of. Give fewer if the bots are slow."""
    special_roles: Mapping[str, str] = {}
    """By a bot's name, what a person is when all their team-mates are that bot: `squad leader`.

    The stats count it as a role of its own.
    """
    sampler: type[AnySampler] | None = None
    """Draws the worlds that bots imagine. A game with no secrets needs none."""
    estimate: Callable[[AnyState], Sequence[float]] | None = None
    """Each seat's likely final score in a position, so that a long play-out can stop early."""

    sampled_decisions: int = 200
    """How many decisions the coach can price in half a minute, as a folder's review does."""

    def __post_init__(self) -> None:
        if not self.levels:
            strengths = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
            levels = {
                level: partial(self._pick_by_strength, strength)
                for level, strength in strengths.items()
            }
            structs.force_setattr(self, "levels", levels)

    def label_of(self, level: str) -> LevelLabel:
        return self.level_labels.get(level, LevelLabel(level.capitalize()))

    def _pick_by_strength(self, strength: float, role: str, seats: int) -> list[str]:
        """One of the role's bots: the first at a strength of 0, and the last at 1."""
        names = [name for name, bot in self.bots.items() if bot.role in (None, role)]
        if not names:
            raise BadInput(f"No bot of this game plays {role}. Fill its seats with --bots.")
        return [names[int(strength * (len(names) - 1) + 0.5)]]
