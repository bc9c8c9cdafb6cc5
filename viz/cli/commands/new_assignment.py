"""`play new-assignment` writes an assignment to edit, with its handout, starters and autograder."""

import os
from pathlib import Path

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import game_names, load_game
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.assignment_file import FILE_NAME, read_assignment
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import output_path
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.text import clean, counted, listed
from playhall.viz.cli.commands.new_bot import choose_role, source_of
from playhall.viz.cli.parser import Parser
from playhall.viz.course import handout
from playhall.viz.course.autograder import write_autograder
from playhall.viz.course.handout import LANGUAGES, STARTER_FOLDER, write_handout
from playhall.viz.course.new_assignment import assignment_text, shipped_name
from playhall.viz.course.page import points, write_page


def run(arguments: list[str]) -> int:
    parser = Parser(
        "new-assignment",
        "Write an assignment for a class, with a handout and starters. After you edit it,\n"
        "run this again to bring the handout up to date. Your own work is never overwritten.",
        [f"{game_names()[0]} hw1"],
    )
    parser.add_argument("game", metavar="GAME", help=", ".join(game_names()))
    parser.add_argument("folder", metavar="DIR", help="A new folder, or an assignment's")
    parser.add_argument("--role", help="Which side the class plays, in a game that has several")
    flags = parser.read(arguments)
    game = load_game(flags.game)
    folder = _checked_folder(flags.folder)
    is_new = not os.path.lexists(folder / FILE_NAME)
    if is_new:
        role = choose_role(game, flags.role)
        # The assignment comes last, so that a run that was cut short is begun again.
        _write_starters(folder / STARTER_FOLDER, game, role)
        write_page(folder / FILE_NAME, assignment_text(game, role))
    assignment = read_assignment(folder)
    _check_is_same(assignment, game, flags.role)
    if not os.path.lexists(folder / STARTER_FOLDER):
        _write_starters(folder / STARTER_FOLDER, game, assignment.role)
    wrote_handout = write_handout(assignment)
    autograder = write_autograder(folder, assignment)
    _print_files(assignment, is_new, wrote_handout, autograder)
    _print_next_steps(game, assignment, is_new)
    return 0


def _checked_folder(text: str) -> Path:
    if not text.strip():
        raise BadInput("DIR is empty. Name a folder, such as hw1.")
    folder = output_path(text)
    if folder.name == FILE_NAME:
        return folder.parent
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112
        raise BadInput(f"{folder} is a file, and is left alone. Name a folder.")
    return folder


def _write_starters(folder: Path, game: AnyGame, role: str) -> None:
    for name in LANGUAGES:
        if not os.path.lexists(folder / name):
            write_page(folder / name, source_of(game, role, Path(name).suffix, is_public=True))


def _check_is_same(assignment: Assignment, game: AnyGame, asked_role: str | None) -> None:
    if assignment.game != game.name:
        its = load_game(assignment.game).title
    elif asked_role is not None and choose_role(game, asked_role) != assignment.role:
        its = f"the {assignment.role}"
    else:
        return
    raise BadInput(f"{assignment.path} is for {its}, and is left alone. Choose another folder.")


def _print_files(
    assignment: Assignment, is_new: bool, wrote_handout: bool, autograder: Path
) -> None:
    folder = assignment.path.parent
    rungs = f"{counted(len(assignment.rungs), 'rung')} and {points(assignment.out_of)} points"
    print(clean(f"{'Wrote' if is_new else 'Checked'} {assignment.title}, with {rungs}.") + "\n")
    starters = [LANGUAGES[name] for name in LANGUAGES if (folder / STARTER_FOLDER / name).exists()]
    about = {
        assignment.path: "The rungs and limits, to edit" if is_new else "Yours, and left as it is",
        folder / handout.FILE_NAME: "What students read" if is_new else "Brought up to date",
        folder / STARTER_FOLDER: f"A naive bot in {listed(starters)}" if starters else "Your own",
        autograder: "To upload, if you use Gradescope",
    }
    if not wrote_handout:
        about[folder / handout.FILE_NAME] = "NOT updated, as you edited it. Delete it for a new one"
    width = max(len(str(path)) for path in about)
    for path, words in about.items():
        print(clean(f"  {path!s:{width}}  {words}"))


def _print_next_steps(game: AnyGame, assignment: Assignment, is_new: bool) -> None:
    home = assignment.path.parent
    folder = path_argument(home.as_posix())
    if is_new and not shipped_name(game, assignment.role):
        print("\nThe rungs are made from the game's levels. Try them, and write each one's idea.")
    print("\nGive students the first three, in a folder of the same name. They hold no secret.")
    starter = path_argument((home / STARTER_FOLDER / "mine.py").as_posix())
    commands = {
        "After an edit, update the handout": play_command("new-assignment", game.name, folder),
        "Mark the starter, as a student would": play_command("grade", folder, starter),
        "Mark the class": play_command("grade", folder, "submissions.zip"),
    }
    for purpose, command in commands.items():
        print(f"\n{purpose}:\n  {command}")
