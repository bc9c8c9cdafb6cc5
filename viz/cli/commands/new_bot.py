"""`play new-bot` writes a working bot to edit, and says how to run it."""

import re
from pathlib import Path

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.players.starters import build_and_entry, starter_code, template
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.files import output_path, unwritable
from playhall.engine.support.launcher import play_command, public_command
from playhall.engine.support.quoting import quote_command
from playhall.engine.support.text import canonical, clean, quoted
from playhall.engine.table.trial_tables import load_trials
from playhall.viz.cli.legend import legend_of
from playhall.viz.cli.parser import Parser

COMMENT_MARKS = {".py": "#", ".js": "//", ".java": "//", ".c": "//"}


def run(arguments: list[str]) -> int:
    first = game_names()[0]
    parser = Parser(
        "new-bot",
        "Write a bot that plays at once, with a few lines to edit at the top.",
        [f"{first} mine.py", f"{first} bots/mine.java"],
    )
    parser.add_argument("game", metavar="GAME", help=", ".join(game_names()))
    parser.add_argument("file", metavar="FILE", help="A new .py, .js, .java or .c file")
    parser.add_argument("--role", help="Which side it plays, in a game that has several")
    flags = parser.read(arguments)
    game = load_game(flags.game)
    role = choose_role(game, flags.role)
    path = _checked_path(flags.file)
    _write(path, source_of(game, role, path.suffix))
    print(clean(f"Wrote {path}, a {game.title} bot. Its strategy is at the top."))
    for purpose, command in commands_for(game, role, path).items():
        print(f"\n{purpose}:\n  {command}")
    return 0


def roles_of(game: AnyGame) -> list[str]:
    return list(load_trials(game.name).rivals)


def choose_role(game: AnyGame, asked: str | None) -> str:
    """The role that `--role` names. It may be left out in a game that has only one."""
    roles = roles_of(game)
    if asked is None and len(roles) > 1:
        choices = " or ".join(f"--role {role}" for role in roles)
        raise BadInput(f"{game.title} has more than one role. Add {choices}.")
    role = roles[0] if asked is None else canonical(asked)
    if role not in roles:
        raise unknown("role", asked or "", roles)
    return role


def source_of(game: AnyGame, role: str, suffix: str, is_public: bool = False) -> str:
    """The new bot's source: its strategy, a comment on its view's fields, then the plumbing.

    A public one is for other people, and names no folder of this machine.
    """
    mark = COMMENT_MARKS[suffix]
    fields = template(f"{game.name}.fields").splitlines() or legend_of(game, role)
    legend = "\n".join(f"{mark} {line}".rstrip() for line in fields)
    heading = f"{mark} A bot for {game.title}. The rules: {_rules_command(game, is_public)}"
    return f"{heading}\n{starter_code(game.name, role, suffix, legend)}"


def _rules_command(game: AnyGame, is_public: bool) -> str:
    command = play_command("rules", game.name)
    # javac reads an escape in `C:\users`, even in a comment, and may refuse other alphabets.
    compiles = command.isascii() and "\\u" not in command
    return command if compiles and not is_public else public_command("rules", game.name)


def commands_for(game: AnyGame, role: str, path: Path) -> dict[str, str]:
    """The commands to suggest next, each under its purpose."""
    build, entry = build_and_entry(path)
    if len(roles_of(game)) > 1:
        entry = f"{role}={entry}"
    rival, opponents = load_trials(game.name).rivals[role]
    line_up = entry
    ranking = ["--compare", f"{entry},{rival}"]
    if opponents:
        line_up += f",{opponents}"
        ranking += ["--bots", opponents]
    commands = {"Compile it, now and after each edit": quote_command(build)} if build else {}
    return commands | {
        "Watch it play": play_command(game.name, "--bots", line_up, "--thoughts"),
        "Check it for faults": play_command("check-bot", game.name, entry),
        f"Rank it against {rival}": play_command("tournament", game.name, *ranking),
    }


def _checked_path(file: str) -> Path:
    path = output_path(file)
    if path.suffix not in COMMENT_MARKS:
        raise BadInput(f"{quoted(file)} names no language. End it in .py, .js, .java or .c.")
    if re.search("[,:]", str(path).removeprefix(path.drive)) or clean(file, len(file)) != file:
        raise BadInput(
            f"{quoted(file)} could not go in a list of bots. "
            "Choose a name with no comma, colon or control code."
        )
    return path


def _write(path: Path, source: str) -> None:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except FileExistsError:
        raise BadInput(f"{path} already exists, and is left alone. Choose another name.") from None
    except OSError as error:
        raise unwritable(path, error) from None
