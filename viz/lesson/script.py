"""Reads a lesson's TOML file, and checks its keys. No game is played. See docs/teaching.md."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field, structs

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.support.errors import BadInput, error_context, unknown
from playhall.engine.support.text import clean
from playhall.engine.support.toml_files import by_name, find_document, shipped

MAX_SCENES = 100
DEAL_KEYS = ("bots", "level", "seed", "moves")
"""The keys that a scene's `deal` may have, besides the game's options."""
MAX_QUESTIONS = 4

# For guessing how long a lesson takes.
WORDS_A_MINUTE = 110
SECONDS_FOR = {"scene": 12, "question": 25, "volunteer": 60, "discussion": 45}

Cue = int | str
"""Picks a step of a game: by its number, by the name of an event, or by a condition."""
_STEP_NUMBER = re.compile(r"\s*-?[0-9]{1,9}\s*")
Seat = Annotated[int, Meta(ge=0)]
T = TypeVar("T", bound=Struct)
_Questions = Annotated[list[str], Meta(max_length=MAX_QUESTIONS)]
_FIELDS_FOR_A_GAME = (
    "deal",
    "at",
    "until",
    "then",
    "viewpoint",
    "follow",
    "thoughts",
    "chart",
    "speed",
    "volunteer",
)


class LessonScene(Struct, frozen=True):
    """One `[[scene]]` of a lesson's file. It is not a presenter's Scene."""

    say: str = ""
    then: str = ""
    ask: str = ""
    answer: str = ""
    name: str = ""
    claims: list[str] = []
    deal: dict[str, Any] | None = None
    at: Cue | None = None
    until: Cue | None = None
    viewpoint: Seat | None = field(default=None, name="as")
    follow: Seat = 0
    thoughts: bool = False
    chart: bool = False
    speed: Annotated[float, Meta(ge=0.25, le=256)] = 1
    volunteer: Seat | None = None
    heading: str = ""
    tournament: dict[str, Any] | None = None
    bars: dict[str, str | float] | str | None = None
    labels: list[str] = []
    unit: str = ""

    @property
    def is_card(self) -> bool:
        """Whether the scene shows words or a chart, and no game."""
        return bool(self.heading) or self.tournament is not None or self.bars is not None


class _TopLevel(Struct, frozen=True):
    """The keys at the top of a lesson's file."""

    title: str
    game: str
    scene: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MAX_SCENES)]
    about: str = ""
    discuss: _Questions = []
    exercise: str = ""


class Script(Struct, frozen=True):
    """The contents of a lesson's file."""

    source: str
    """The file's name, for error messages."""
    folder: Path
    title: str
    game: str
    about: str
    scenes: list[LessonScene]
    discuss: list[str]
    exercise: str

    def where(self, number: int) -> str:
        """How an error message names the scene with this index."""
        return f"{self.source}, scene {number + 1}"

    @property
    def minutes(self) -> int:
        """Roughly how long it takes to read the lesson aloud, and let a class think and play."""
        words = 0
        seconds = SECONDS_FOR["discussion"] if self.discuss else 0
        for scene in self.scenes:
            words += len(f"{scene.say} {scene.then} {scene.ask} {scene.answer}".split())
            seconds += SECONDS_FOR["scene"]
            if scene.ask:
                seconds += SECONDS_FOR["question"]
            if scene.volunteer is not None:
                seconds += SECONDS_FOR["volunteer"]
        return max(1, round(words / WORDS_A_MINUTE + seconds / 60))


def shipped_scripts() -> list[Script]:
    return [find_script(name) for name in shipped("lessons")]


def find_script(name: str) -> Script:
    """Read a shipped lesson by its name, or a user's by its path. Raises BadInput."""
    if (document := find_document("lessons", name)) is None:
        raise unknown("lesson", name, shipped("lessons"))
    with error_context(document.source):
        top = _read_struct(document.keys, _TopLevel)
        game = load_game(top.game).name
    script = Script(
        source=document.source,
        folder=document.folder,
        title=clean(top.title, 60),
        game=game,
        about=clean(top.about, 150),
        scenes=[],
        discuss=top.discuss,
        exercise=top.exercise,
    )
    for number, raw_keys in enumerate(top.scene):
        with error_context(script.where(number)):
            keys = by_name(raw_keys)
            _refuse_misplaced(keys, game)
            scene = _read_struct(keys, LessonScene)
            _check_scene(scene)
            script.scenes.append(scene)
    return script


def _refuse_misplaced(keys: Mapping[str, Any], game: str) -> None:
    """Refuse a scene's key that belongs at the top of the file, or inside a deal."""
    for key in keys:
        if key in _TopLevel.__struct_fields__:
            raise BadInput(f"{key} is the whole lesson's. Move it above the first [[scene]].")
        if key in (*DEAL_KEYS, *settings_of(load_game(game).options_type)):
            raise BadInput(f"{key} belongs to a deal. Write deal = {{ {key} = … }}.")


def _read_struct(keys: Mapping[str, Any], kind: type[T]) -> T:
    """Convert TOML keys to a struct, with errors that a lesson's author can act on."""
    fields = {each.encode_name: each for each in structs.fields(kind)}
    values = {}
    for key, value in keys.items():
        if key not in fields:
            raise unknown("key", key, fields)
        if key in ("at", "until") and isinstance(value, str) and _STEP_NUMBER.fullmatch(value):
            value = int(value)  # a number in quotes is a step, not a condition that always holds
        if isinstance(value, str) and fields[key].type in (list[str], _Questions):
            value = [value]  # a list of one may be written without brackets
        try:
            values[fields[key].name] = msgspec.convert(value, fields[key].type, strict=False)
        except msgspec.ValidationError as error:
            raise BadInput(f"the key {key}: {error}. docs/teaching.md has an example.") from None
    for key, each in fields.items():
        if each.required and key not in keys:
            cure = (
                "Begin each with [[scene]]." if key == "scene" else f'Add {key} = "…" at the top.'
            )
            raise BadInput(f"there is no {key}. {cure}")
    return kind(**values)


def _check_scene(scene: LessonScene) -> None:
    """Raise BadInput if the scene's keys do not go together."""
    if bool(scene.say) == bool(scene.ask):
        raise BadInput("it needs words. Give it say, or else ask and answer.")
    if bool(scene.ask) != bool(scene.answer):
        raise BadInput("ask and answer go together. Give both.")
    if scene.then and (scene.until is None or scene.ask):
        raise BadInput("then is said when a run ends. Give until, or join it to say.")
    if scene.volunteer is not None and _sets_any(scene, ("until", "viewpoint", "thoughts", "ask")):
        raise BadInput(
            "a volunteer plays freely. Move until, as, thoughts and ask to another scene."
        )
    if scene.is_card and _sets_any(scene, _FIELDS_FOR_A_GAME):
        raise BadInput(
            "heading, tournament and bars make a card, which shows no game. Make two scenes."
        )
    if (scene.labels or scene.unit) and scene.tournament is None and scene.bars is None:
        raise BadInput("labels and unit are for a chart. Add tournament or bars, or drop them.")
    if scene.name and (not scene.name.isidentifier() or scene.name.startswith("_")):
        raise BadInput("its name must be one word of letters, digits and _.")


def _sets_any(scene: LessonScene, fields: Iterable[str]) -> bool:
    """Whether any of these fields differs from its default."""
    defaults = LessonScene()
    return any(getattr(scene, name) != getattr(defaults, name) for name in fields)
