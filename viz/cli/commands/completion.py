"""`play completion` prints a shell's script for Tab completion, and answers that script's calls.

argcomplete writes the script, reads the command line and quotes the answers. This file gives it the
parser of the command being typed, and the values that each argument can take.
"""

import itertools
import os
import re
import shlex
from argparse import Action, ArgumentParser
from typing import Any

from argcomplete.completers import BaseCompleter, FilesCompleter
from argcomplete.finders import CompletionFinder
from argcomplete.lexers import split_line
from argcomplete.shell_integration import shellcode

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster, shipped_bots
from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.support.launcher import INSTALLED_NAMES, lasting_command
from playhall.engine.support.toml_files import shipped
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.router import added_commands, first_words, parser_of

# The script calls this function on Tab. It runs `play` by the name that was typed, such as
# `./play` or `~/playhall/play`, which need not be on the PATH.
FUNCTION = "__playhall"
FUNCTION_SOURCES = {
    "bash": '__playhall() { "${COMP_WORDS[0]/#\\~/$HOME}" completion --answer; }',
    "zsh": "__playhall() { ${~words[1]} completion --answer; }",
    "fish": "function __playhall; set -l line (commandline -opc)\n"
    "$line[1] completion --answer; end",
}
BOT_FLAGS = ("--bots", "--bot", "--compare", "--against")
COMMANDS_ON_REPLAYS = ("replay", "review", "export")
_NEEDS_NO_QUOTES = re.compile(r"[\w+=:,./-]*")


def run(arguments: list[str]) -> int:
    if arguments == ["--answer"]:
        _answer_script()
        return 0
    if arguments[:1] == ["--words"]:
        _answer_old_script(arguments[1:] or [""])
        return 0
    start = f"{lasting_command()} completion"
    about = (
        "Print a script for Tab completion. Put one line in your shell's start-up file:\n"
        f'  bash: eval "$({start} bash)"\n'
        f'  zsh:  eval "$({start} zsh)"\n'
        f"  fish: {start} fish | source"
    )
    parser = Parser("completion", about, FUNCTION_SOURCES)
    parser.add_argument("shell", choices=tuple(FUNCTION_SOURCES))
    shell = parser.read(arguments).shell
    print(shellcode(list(INSTALLED_NAMES), shell=shell, argcomplete_script=FUNCTION))
    print(FUNCTION_SOURCES[shell])
    return 0


def _answer_script() -> None:
    """Complete the command line that the script has put in the environment."""
    line = os.environ.get("COMP_LINE", "")
    _, _, _, words, _ = split_line(line, int(os.environ.get("COMP_POINT", "0")))
    before = words[1:]
    # bash offers files by itself when it is given nothing.
    offer_files = os.environ.get("_ARGCOMPLETE_SHELL") != "bash"
    CompletionFinder()(
        _whole_line_parser(before),
        always_complete_options=False,
        exclude=["-h"],
        default_completer=_Values(before, offer_files),
    )


def _answer_old_script(words: list[str]) -> None:
    """Answer a saved script that calls `--words`. It cannot quote, so it gets only plain words."""
    *before, last = words
    if not _NEEDS_NO_QUOTES.fullmatch(last):
        return
    finder = CompletionFinder(
        _whole_line_parser(before),
        always_complete_options=False,
        exclude=["-h"],
        default_completer=_Values(before, offer_files=False),
        append_space=False,
    )
    start = f"{shlex.join(before)} "
    for number in itertools.count():
        line = finder.rl_complete(start + last, number)
        if line is None:
            return
        word = line.removeprefix(start)
        if _NEEDS_NO_QUOTES.fullmatch(word):
            print(word)


def _second_words(command: str) -> list[str]:
    """The words that can follow `command` and decide its flags, as `new` follows `map`."""
    if command == "tournament":
        return [*game_names(), *shipped("plans")]
    if command == "host":
        return list(game_names())
    return list(added_commands(command))


def _whole_line_parser(before: list[str]) -> ArgumentParser:
    """A parser for all that follows `play`: the words that name the command, then its arguments."""
    names = ArgumentParser(add_help=False)
    names.add_argument("first_word")
    if not before:
        return names
    command = before[:1]
    if second_words := _second_words(before[0]):
        names.add_argument("second_word")
        if len(before) > 1 and before[1] in second_words:
            command = before[:2]
    parser = parser_of(command)
    return ArgumentParser(add_help=False, parents=[names, parser]) if parser else names


class _Values(BaseCompleter):
    """Offers the values of any argument, given the words `before` it on the line."""

    def __init__(self, before: list[str], offer_files: bool) -> None:
        self._command = before[0] if before else ""
        self._game = next((word for word in before[:2] if word in game_names()), None)
        self._offer_files = offer_files

    def __call__(self, *, prefix: str, action: Action, **_: Any) -> list[str]:
        if action.option_strings:
            values = self._for_flag(action, prefix)
        else:
            values = self._for_positional(action, prefix)
        values = [value for value in values if value.startswith(prefix)]
        if self._offer_files and not values:
            values = FilesCompleter()(prefix)
        # A line break or a tab in a file's name would split it into two answers.
        return [value for value in values if value.isprintable()]

    def _for_flag(self, action: Action, prefix: str) -> list[str]:
        flag = action.option_strings[0]
        if self._game:
            # A tournament's --against names a folder.
            if flag in BOT_FLAGS and (self._command, flag) != ("tournament", "--against"):
                # Keep the earlier entries of the list, and any count such as `3x`.
                typed = re.findall(r"^(?:.*,)?(?:[0-9]+x)?", prefix)[0]
                return [typed + bot for bot in shipped_bots(load_roster(self._game))]
            options = settings_of(load_game(self._game).options_type)
            if option := options.get(flag.removeprefix("--")):
                return list(option.suggest or option.choices)
        # The help gives a flag's choices in lower case, as in `dark|light`.
        choices = action.metavar.split("|") if isinstance(action.metavar, str) else []
        return [choice for choice in choices if choice.islower()]

    def _for_positional(self, action: Action, prefix: str) -> list[str]:
        if action.dest == "first_word":
            return first_words()
        if action.dest == "second_word":
            return _second_words(self._command)
        if action.dest == "game":
            return list(game_names())
        if self._command == "demo":
            return shipped("lessons")
        # A saved game's name starts with its date.
        if self._command in COMMANDS_ON_REPLAYS and action.dest == "file" and prefix[:1].isdigit():
            return sorted(file.name for file in replay_folder().glob("*.jsonl*"))
        return []
