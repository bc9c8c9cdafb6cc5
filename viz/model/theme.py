"""The colours of every screen. Other code names a tone, and the theme gives its colour."""

from typing import Literal

Tone = Literal[
    "background",
    "panel",
    "board",
    "line",
    "text",
    "dim",
    "blue",
    "orange",
    "green",
    "yellow",
    "pink",
    "red",
]
Theme = dict[Tone, str]

HUES: tuple[Tone, ...] = ("blue", "orange", "green", "pink", "yellow", "red")

THEMES: dict[str, Theme] = {
    "dark": {
        "background": "#12161f",
        "panel": "#1a202c",
        "board": "#171c27",
        "line": "#2e3748",
        "text": "#eef1f6",
        "dim": "#98a3b6",
        "blue": "#56b4e9",
        "orange": "#f0a030",
        "green": "#2fc49a",
        "yellow": "#f0e442",
        "pink": "#d98cbc",
        "red": "#f2683c",
    },
    "light": {
        "background": "#eef1f6",
        "panel": "#ffffff",
        "board": "#fafbfd",
        "line": "#c5ccd8",
        "text": "#161b26",
        "dim": "#566175",
        "blue": "#0b6aa8",
        "orange": "#a35a00",
        "green": "#00755a",
        "yellow": "#766600",
        "pink": "#a63d7d",
        "red": "#c2360c",
    },
}


def hue(number: int) -> Tone:
    """The tone for a numbered thing, such as a seat. Tones repeat, so show the number too."""
    return HUES[number % len(HUES)]


def name_of(theme: Theme) -> str:
    return next(name for name, tones in THEMES.items() if tones == theme)


def other_theme(name: str) -> str:
    return next(other for other in THEMES if other != name)
