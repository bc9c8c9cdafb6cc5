"""`play completion`: Tab completion. The shell asks `play` itself, so it is never out of date."""

import contextlib
import io
import re

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster, registered
from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.support.errors import BadInput
from playhall.engine.support.toml_files import shipped
from playhall.viz.cli.parser import Parser
from playhall.viz.cli.router import COMMANDS, run_command

SCRIPTS = {
    "bash": """_playhall() {
    local IFS=$'\\n'
    COMPREPLY=($("${1/#\\~/$HOME}" completion --words "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _playhall play playhall""",
    "zsh": """_playhall() {
    local -a found
    found=(${(f)"$(${~words[1]} completion --words "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}
compdef _playhall play playhall""",
    "fish": """function __playhall
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    set -l found ($words[1] completion --words $words[2..] "$last" 2>/dev/null)
    string join \\n -- $found
    set -q found[1]; or __fish_complete_path "$last"
end
complete -c play -f -a '(__playhall)'
complete -c playhall -f -a '(__playhall)'""",
}
_FLAG = re.compile(r"^ +(?:-\w, )?(--[\w-]+)(?: (\S+))?", re.MULTILINE)


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["--words"]:
        *before, last = arguments[1:] or [""]
        for word in candidates(before, last):
            if word.startswith(last):
                print(word)
        return 0
    about = (
        'Print a script for Tab completion. In your start-up file: eval "$(play completion bash)"'
    )
    parser = Parser("completion", about, SCRIPTS)
    parser.add_argument("shell", choices=tuple(SCRIPTS))
    print(SCRIPTS[parser.read(arguments).shell])
    return 0


def candidates(before: list[str], last: str) -> list[str]:
    """For the word being typed. With none, the shell offers files."""
    added = [name.partition(".") for name in registered("commands")]
    if not before:
        return [*game_names(), *COMMANDS, *dict.fromkeys(verb for verb, _, _ in added)]
    seconds = {
        "demo": shipped("lessons"),
        "tournament": [*game_names(), *shipped("plans")],
        "completion": list(SCRIPTS),
        **dict.fromkeys(("rules", "bots", "new-bot", "check-bot"), game_names()),
    }.get(before[0], [word for verb, _, word in added if verb == before[0]])
    if seconds and len(before) == 1 and not last.startswith("-"):
        return seconds
    game = next((word for word in before[:2] if word in game_names()), None)
    if game and before[-1] in ("--bots", "--bot", "--compare", "--against"):
        typed = re.sub(r"(?:(?<=[0-9]x)|(?<=,)|^)(?![0-9]+x)[^,]*$", "", last, count=1)
        return [typed + bot for bot in load_roster(game).bots]
    options = settings_of(load_game(game).options_type) if game else {}
    if (option := options.get(before[-1].removeprefix("--"))) and option.suggest:
        return list(option.suggest)
    if before in (["replay"], ["review"], ["export"]) and last[:1].isdigit():
        return sorted(file.name for file in replay_folder().glob("*.jsonl*"))
    flags = _flags(before[: 1 + (before[1:2] in ([second] for second in seconds))])
    if last.startswith("-"):
        return list(flags)
    return [value for value in flags.get(before[-1], "").split("|") if value.islower()]


def _flags(command: list[str]) -> dict[str, str]:
    """Each flag in a command's help, and the form of its value."""
    shown = io.StringIO()
    with contextlib.redirect_stdout(shown), contextlib.suppress(SystemExit, BadInput):
        run_command([*command, "--help"])
    return dict(_FLAG.findall(shown.getvalue()))
