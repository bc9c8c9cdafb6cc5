"""The flags of `play review FOLDER`. They are apart so that one game's review starts quickly."""

import os

from playhall.engine.contract.options import Setting
from playhall.viz.cli.parser import Parser

USAGE = "%(prog)s FOLDER --bot NAME [flags]"
EXAMPLES = ("results --bot mine", "results --bot mine --decisions 5000", "results --replay 17")
_TEXTS = (
    ("--bot", "NAME", "Whose mistakes, by name or by entry"),
    ("--decisions", "N|all", "About how many to price; unset, half a minute's worth"),
    ("--game", "GAME", "Which, if the replays are of several games"),
    ("--replay", "N|worst|best", "Review this one game of a tournament, as if it were a FILE"),
)
_NUMBERS = (
    Setting("seed", int, 0, "Another seed draws another sample", 0),
    Setting("jobs", int, None, "Games judged at once; unset, one for each core", 1, 512),
)


def add_folder_flags(parser: Parser) -> None:
    group = parser.add_argument_group("a bot's costliest kinds of mistake, in a folder of games")
    for flag, form, about in _TEXTS:
        group.add_argument(flag, metavar=form, help=about)
    for setting in _NUMBERS:
        parser.add_setting(setting, group)


def names_folder_flag(arguments: list[str]) -> bool:
    own = [*(flag for flag, _, _ in _TEXTS), *(f"--{setting.word}" for setting in _NUMBERS)]
    return any(each.partition("=")[0] in own for each in arguments)


def is_about_folder(arguments: list[str]) -> bool:
    if names_folder_flag(arguments):
        return True
    first = next((each for each in arguments if not each.startswith("-")), None)
    return first is not None and os.path.isdir(first)  # noqa: PTH112  (a long name would raise)
