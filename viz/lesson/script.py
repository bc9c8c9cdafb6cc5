"""A lesson's file, read and checked for form. See docs/teaching.md."""

import re
from collections.abc import Mapping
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
"""Beside the game's options."""
MAX_QUESTIONS = 4
WORDS_A_MINUTE = 110
SECONDS_FOR = {"scene": 12, "question": 25, "volunteer": 60, "discussion": 45}

Cue = int | str
"""A step's number, the name of an event, or a condition."""
_STEP = re.compile(r"\s*-?[0-9]{1,9}\s*")
Seat = Annotated[int, Meta(ge=0)]
T = TypeVar("T", bound=Struct)


class LessonScene(Struct, frozen=True):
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
        return bool(self.heading) or self.tournament is not None or self.bars is not None


class _Top(Struct, frozen=True):
    title: str
    game: str
    scene: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MAX_SCENES)]
    about: str = ""
    discuss: Annotated[list[str], Meta(max_length=MAX_QUESTIONS)] = []
    exercise: str = ""


class Script(Struct, frozen=True):
    source: str
    folder: Path
    title: str
    game: str
    about: str
    scenes: list[LessonScene]
    discuss: list[str]
    exercise: str

    def where(self, number: int) -> str:
        return f"{self.source}, scene {number + 1}"

    @property
    def minutes(self) -> int:
        """A guess: reading aloud, and time for the class to look, think and play."""
        words = sum(len(f"{s.say} {s.then} {s.ask} {s.answer}".split()) for s in self.scenes)
        seconds = SECONDS_FOR["discussion"] * bool(self.discuss) + sum(
            SECONDS_FOR["scene"]
            + SECONDS_FOR["question"] * bool(scene.ask)
            + SECONDS_FOR["volunteer"] * (scene.volunteer is not None)
            for scene in self.scenes
        )
        return max(1, round(words / WORDS_A_MINUTE + seconds / 60))


def shipped_scripts() -> list[Script]:
    return [find_script(name) for name in shipped("lessons")]


def find_script(name: str) -> Script:
    if (document := find_document("lessons", name)) is None:
        raise unknown("lesson", name, shipped("lessons"))
    with error_context(document.source):
        top = _read(document.keys, _Top)
        game = load_game(top.game).name
    script = Script(
        document.source,
        document.folder,
        clean(top.title, 60),
        game,
        clean(top.about, 150),
        [],
        top.discuss,
        top.exercise,
    )
    for number, keys in enumerate(top.scene):
        with error_context(script.where(number)):
            _refuse_misplaced(by_name(keys), game)
            script.scenes.append(_sound(_read(by_name(keys), LessonScene)))
    return script


def _refuse_misplaced(keys: Mapping[str, Any], game: str) -> None:
    for key in keys:
        if key in _Top.__struct_fields__:
            raise BadInput(f"{key} is the whole lesson's. Move it above the first [[scene]].")
        if key in (*DEAL_KEYS, *settings_of(load_game(game).options_type)):
            raise BadInput(f"{key} belongs to a deal. Write deal = {{ {key} = … }}.")


def _read(keys: Mapping[str, Any], kind: type[T]) -> T:
    fields = {each.encode_name: each for each in structs.fields(kind)}
    values = {}
    for key, value in keys.items():
        if key not in fields:
            raise unknown("key", key, fields)
        if key in ("at", "until") and isinstance(value, str) and _STEP.fullmatch(value):
            value = int(value)  # as a formula, it would be true at once
        one_of_many = isinstance(value, str) and fields[key].type in (list[str], _DISCUSS)
        try:
            values[fields[key].name] = msgspec.convert(
                [value] if one_of_many else value, fields[key].type, strict=False
            )
        except msgspec.ValidationError as error:
            raise BadInput(f"the key {key}: {error}. docs/teaching.md has an example.") from None
    for key, each in fields.items():
        if each.required and key not in keys:
            cure = (
                "Begin each with [[scene]]." if key == "scene" else f'Add {key} = "…" at the top.'
            )
            raise BadInput(f"there is no {key}. {cure}")
    return kind(**values)


_DISCUSS = _Top.__annotations__["discuss"]
_GAME_KEYS = "deal at until then viewpoint follow thoughts chart speed volunteer"


def _sound(scene: LessonScene) -> LessonScene:
    plain = LessonScene()
    about_a_game = any(getattr(scene, key) != getattr(plain, key) for key in _GAME_KEYS.split())
    slips = {
        "it needs words. Give it say, or else ask and answer.": bool(scene.say) == bool(scene.ask),
        "ask and answer go together. Give both.": bool(scene.ask) != bool(scene.answer),
        "then is said when a run ends. Give until, or join it to say.": (
            scene.then and (scene.until is None or scene.ask)
        ),
        "a volunteer plays freely. Move until, as, thoughts and ask to another scene.": (
            scene.volunteer is not None
            and (
                scene.until is not None
                or scene.viewpoint is not None
                or scene.thoughts
                or scene.ask
            )
        ),
        "heading, tournament and bars make a card, which shows no game. Make two scenes.": (
            scene.is_card and about_a_game
        ),
        "labels and unit are for a chart. Add tournament or bars, or drop them.": (
            (scene.labels or scene.unit) and scene.tournament is None and scene.bars is None
        ),
        "its name must be one word of letters, digits and _.": (
            scene.name and (not scene.name.isidentifier() or scene.name.startswith("_"))
        ),
    }
    if slip := next((words for words, made in slips.items() if made), None):
        raise BadInput(slip)
    return scene
