"""`play grade` marks one bot, or all that a class handed in."""

import contextlib
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from playhall.engine.contract.options import Setting
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.assignment_file import FILE_NAME, read_assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.course_folder import CourseFolder
from playhall.engine.course.downloads.reading import is_one_bot, read_download
from playhall.engine.course.graded import Graded
from playhall.engine.course.grading import grade
from playhall.engine.course.rounds import plan_round, unranked_in
from playhall.engine.players.sandbox.bubblewrap import why_no_sandbox
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput, error_context
from playhall.engine.support.files import output_path, unwritable, user_path
from playhall.engine.support.launcher import install_command, play_command
from playhall.engine.support.seeds import MAX_SEED
from playhall.engine.support.text import counted
from playhall.viz.cli.output import print_json, warn
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.cli.progress import Phases
from playhall.viz.course.feedback import write_feedback
from playhall.viz.course.gradebook import Filled, Gradebook, fill_gradebook, read_gradebook
from playhall.viz.course.grades_sheet import write_grades
from playhall.viz.course.gradescope import write_results
from playhall.viz.course.printed import as_json, as_text
from playhall.viz.course.site import write_site
from playhall.viz.course.teacher_page import write_teacher_page

CLASS_FOLDER = "grades"
PRACTICE_FOLDER = "practice-results"
_SETTINGS = (
    Setting("no_sandbox", bool, False, "Run the bots with your own rights. See docs/sandbox.md"),
    Setting("seed", int, None, "In place of the secret seed, or the published one", 0, MAX_SEED),
    Setting("jobs", int, None, "Games at once; unset, one for each core", 1, 512),
    JSON,
)


def run(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    _check_flags(flags)
    assignment = read_assignment(user_path(flags.assignment))
    submissions = user_path(flags.submissions)
    is_alone = bool(flags.gradescope) or is_one_bot(submissions)
    gradebook = read_gradebook(user_path(flags.gradebook), assignment) if flags.gradebook else None
    out = output_path(flags.out or (_practice_folder(assignment) if is_alone else CLASS_FOLDER))
    try:
        with CourseFolder(out, assignment) as folder, contextlib.closing(Phases()) as phases:
            graded, filled = _grade(folder, assignment, gradebook, flags, phases)
    except KeyboardInterrupt:
        warn("Stopped. The same command carries on from here.")
        return 130
    except OSError as error:
        raise unwritable(Path(error.filename or out), error) from None
    if flags.json:
        print_json(as_json(graded, filled))
    else:
        print(as_text(graded, filled))
    return 0


def _parser() -> Parser:
    about = "Mark one bot, or all that a class handed in. See docs/course.md."
    examples = (
        "hw1 mine.py",
        "hw1 submissions.zip --gradebook canvas.csv",
        "hw1 repos --out hw1-grades",
    )
    parser = Parser("grade", about, examples)
    parser.usage = "%(prog)s ASSIGNMENT SUBMISSIONS [flags]"
    about = f"An assignment.toml or its folder, from {play_command('new-assignment')}"
    parser.add_argument("assignment", metavar="ASSIGNMENT", help=about.replace("%", "%%"))
    about = "One bot; a download from Canvas, Moodle or Gradescope; or a folder of students"
    parser.add_argument("submissions", metavar="SUBMISSIONS", help=about)
    about = f"Where it all goes, round after round; unset, {CLASS_FOLDER} or {PRACTICE_FOLDER}"
    parser.add_argument("--out", metavar="FOLDER", help=about)
    about = "Fill in a copy of this sheet, as exported from Canvas or Moodle"
    parser.add_argument("--gradebook", metavar="FILE", help=about)
    about = "Write Gradescope's results.json for one submission here"
    parser.add_argument("--gradescope", metavar="FILE", help=about)
    about = "Keep this student's bot out of the league, until it changes; may be repeated"
    parser.add_argument("--unranked", action="append", metavar="STUDENT", help=about)
    for setting in _SETTINGS:
        parser.add_setting(setting)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster")
    return parser


def _practice_folder(assignment: Assignment) -> Path:
    """A student has one for each assignment, since each may be of another game."""
    file = assignment.path.resolve()
    return Path(PRACTICE_FOLDER, file.parent.name if file.name == FILE_NAME else file.stem)


def _check_flags(flags: Namespace) -> None:
    for flag in ("out", "gradebook", "gradescope", "scheduler"):
        if getattr(flags, flag) == "":
            raise BadInput(f"--{flag} is empty. Give it a value, or leave it out.")
    if flags.scheduler and (flags.jobs or 1) > 1:
        raise BadInput("--scheduler and --jobs each say where to play. Keep one.")
    if flags.scheduler and not find_spec("distributed"):
        raise BadInput(f"--scheduler needs Dask. Install it with: {install_command('cluster')}")


def _grade(
    folder: CourseFolder,
    assignment: Assignment,
    gradebook: Gradebook | None,
    flags: Namespace,
    phases: Phases,
) -> tuple[Graded, Filled | None]:
    submissions = user_path(flags.submissions)
    download = read_download(submissions, folder.path, one_bot=bool(flags.gradescope))
    plan = plan_round(folder, assignment, download, flags.seed)
    if flags.gradescope and len(plan.entrants) > 1:
        raise BadInput(
            "--gradescope writes the results of one submission, and this would grade a class.\n"
            "Name one student's file or folder, and an --out of its own. Or use --gradebook."
        )
    with error_context("--unranked"):
        unranked = unranked_in(plan, folder.course, flags.unranked)
    sandbox = None if flags.no_sandbox else _sandbox(assignment, len(plan.entrants))
    sandbox = sandbox and sandbox.hiding(folder.path, submissions, *filter(None, [flags.gradebook]))
    if not download.is_one_bot:
        found = counted(len(download.submissions), "submission")
        warn(f"Round {plan.number}: {found}, read as {download.layout}.")
    elif len(plan.entrants) > 1:
        (own,) = [each.submission for each in plan.entrants if each.handed_in == plan.number]
        warn(f"Round {plan.number}: the class as it was, with this as the bot of {own.student}.")
    for remark in (*download.remarks, *plan.remarks):
        warn(remark)
    venue = Venue(folder.path, plan.seed, sandbox, flags.jobs, flags.scheduler, warn, phases.update)
    graded = grade(folder, assignment, plan, venue, unranked)
    write_grades(graded)
    if flags.gradescope:
        write_results(output_path(flags.gradescope), graded)
    filled = fill_gradebook(gradebook, graded) if gradebook else None
    write_feedback(graded, venue)
    write_site(graded)
    write_teacher_page(graded, filled)
    return graded, filled


def _sandbox(assignment: Assignment, students: int) -> Sandbox | None:
    """The sandbox, if there is one here. One bot may do without, as it is the user's own."""
    why = why_no_sandbox()
    if why is None:
        return Sandbox(assignment.memory_mb)
    if students > 1:
        raise BadInput(
            f"{why}\n"
            "Without the sandbox, every student's code runs with your own rights. It can read and "
            "change your files, the classmates' bots, the secret seed and the marks.\n"
            "Grade on Linux, as in WSL or a container. Or add --no-sandbox, to take that risk."
        )
    warn("There is no sandbox here, so the bot runs with your own rights. See docs/sandbox.md.")
    return None
