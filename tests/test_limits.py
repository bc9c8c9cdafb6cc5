"""docs/limits.md gives the figures that the code has."""

import re

import pytest

from benchmarks.limits import RANGES
from playhall.bots.coins import memory
from playhall.engine.contract import notes
from playhall.engine.course import (
    assignment_file,
    building_compiled,
    building_tools,
    finding,
    finding_sources,
)
from playhall.engine.course.downloads import (
    arranging,
    gathering,
    gradescope_metadata,
    layouts,
    nodes,
)
from playhall.engine.course.downloads import names as download_names
from playhall.engine.games.cops import city_file, moves
from playhall.engine.games.fruit import platter_file
from playhall.engine.games.together import torus
from playhall.engine.match import no_secrets
from playhall.engine.players import driver, entries, names, prefixes
from playhall.engine.players.remote import process, program
from playhall.engine.players.sandbox import caps
from playhall.engine.replay import file_format
from playhall.engine.room import names as room_names
from playhall.engine.room import people, sitting
from playhall.engine.support import seeds, toml_files
from playhall.engine.tournament import candidates, line_ups, schedule
from playhall.maps import city, scenery
from playhall.viz.cli import bot_flags
from playhall.viz.cli.commands import puzzle
from playhall.viz.course import gradebook, gradebook_cells
from playhall.viz.export import renderer
from playhall.viz.home import saved_settings
from playhall.viz.lesson import evaluator, games, lesson, script, slide, tournaments
from playhall.viz.report.mistakes import sample
from playhall.viz.web import protocol, replay_file, replay_frames, switchboard, throttle
from tests.support import ROOT

ROWS = re.findall(
    r"^\| ([^|*]+) \| (\d[^|]*) \|", (ROOT / "docs/limits.md").read_text("utf-8"), re.M
)
STATED = {
    what: [
        float(figure) if "." in figure else int(figure)
        for figure in re.findall(r"\d+(?:\.\d+)?", limit.replace(",", ""))
    ]
    for what, limit in ROWS
}
CONSTANTS = {
    "A side of `together --board`": [torus.LONGEST_SIDE],
    "`--seed`": [seeds.MAX_SEED],
    "A list of bots": [entries.MAX_SEATS],
    "A move in Cops & Robbers": [moves.MOST_CLAUSES],
    "A formula": [evaluator.MAX_SECONDS, evaluator.MAX_SIZE],
    "A platter": [platter_file.MAX_BYTES],
    "A plan, a lesson or an assignment": [toml_files.MAX_BYTES],
    "A learner's memory": [memory.MAX_BYTES],
    "`settings.json`": [saved_settings.MAX_BYTES],
    "A map": [city_file.MAX_BYTES],
    "A city, after repairs": [city.MAX_CORNERS, city.MAX_STREETS],
    "Parks and water in an imported city": [scenery.MOST_AREAS],
    "A replay": [file_format.MAX_FILE],
    "A zipped replay": [file_format.MAX_UNZIPPED],
    "A line of a replay": [file_format.MAX_LINE],
    "Blank lines in a row in a replay": [file_format.MAX_BLANKS],
    "A line from a bot": [process.MAX_LINE],
    "A bot's faults in a game": [driver.MAX_FAULTS],
    "A fault's message": [driver.MAX_MESSAGE],
    "A name given to an entry": [prefixes.MAX_LABEL],
    "Any other name shown for an entry": [names.MAX_NAME],
    "A note's text, and each reason": [notes.MAX_TEXT],
    "A note's gauges and reasons": [notes.MAX_GAUGES, notes.MAX_REASONS],
    "A note's heat, and its path": [notes.MAX_PLACES, notes.MAX_NAME],
    "What bots print, shown as they play": [bot_flags.MOST_ECHOED],
    "Between two turns of a seat, in a game with no sampler": [
        no_secrets.MOST_STEPS,
        no_secrets.MOST_TRIES,
    ],
    "A bot's files, in a tournament": [program.MAX_BYTES],
    "A sandboxed bot's memory": [caps.Sandbox().memory_mb],
    "A sandboxed bot's scratch space": [caps.Sandbox().scratch_mb, caps.MAX_SCRATCH_FILES],
    "A sandboxed bot's processes": [caps.Sandbox().processes, caps.MAX_THREADS],
    "What a sandboxed bot prints in a turn": [caps.Sandbox().output_mb],
    "A sandboxed process's open files": [caps.MAX_OPEN_FILES],
    "The data files that are copied for a sandboxed bot": [program.MAX_BYTES],
    "`review --decisions`": [1, sample.MOST_DECISIONS],
    "`puzzle --count`": [1, puzzle.MOST],
    "Candidates": [candidates.MAX_CANDIDATES],
    "Tables": [line_ups.MAX_TABLES],
    "Games in all": [schedule.MAX_GAMES],
    "An assignment's rungs": [assignment_file.MAX_RUNGS],
    "A rung's `games` and `most-games`": [assignment_file.LEAST_GAMES, assignment_file.MAX_GAMES],
    "A league's `heats`": [assignment_file.MAX_HEATS],
    "Students in a download": [layouts.MAX_STUDENTS],
    "The list of files in a download's zip": [layouts.MAX_INDEX],
    "Gradescope's metadata": [gradescope_metadata.MAX_BYTES],
    "A submission": [gathering.MAX_FILES, gathering.MAX_BYTES],
    "Things looked at in one submission or folder": [nodes.MAX_LISTED],
    "Zips in a submission": [
        gathering.MAX_ZIPS,
        gathering.MAX_ZIP_BYTES,
        gathering.MAX_ZIP_INDEXES,
    ],
    "A path in a submission": [gathering.MAX_DEPTH, arranging.MAX_PATH],
    "A student's or a file's name": [download_names.MAX_NAME],
    "Source that is searched for a bot": [finding_sources.MOST_READ, finding.MOST_READ_IN_ALL],
    "Compiling a submission": [building_tools.MAX_SECONDS, building_compiled.MAX_BYTES],
    "A gradebook": [gradebook_cells.MAX_BYTES, gradebook_cells.MAX_CELLS, gradebook.ROWS_SEARCHED],
    "Scenes": [script.MAX_SCENES],
    "A caption": [lesson.MAX_BOARD_CAPTION, lesson.MAX_CARD_TEXT],
    "Bars in a chart": [slide.MAX_BARS],
    "Questions to discuss": [script.MAX_QUESTIONS],
    "Steps that `at` and `until` look ahead": [games.MAX_STEPS],
    "Games in a lesson's tournament": [tournaments.MAX_GAMES],
    "People in a room": [people.MAX_PEOPLE],
    "A typed name": [room_names.MAX_NAME],
    "Copies of users' bots that play at once": [sitting.MAX_PROGRAMS],
    "A message from a page": [protocol.MAX_MESSAGE_BYTES, protocol.MAX_ACTIONS],
    "Messages from one person": [throttle.PERSON_RATE, throttle.PERSON_BURST],
    "Messages from everyone": [throttle.ROOM_RATE],
    "Wrong codes": [throttle.WRONG_BURST, throttle.WRONG_RATE],
    "Pages open at once": [switchboard.MAX_PAGES],
    "An export to HTML": [replay_file.MAX_MOMENTS, replay_file.MAX_BYTES],
    "Thoughts in an export to HTML": [replay_frames.MOST_NOTES],
    "`export --size`": [*renderer.LEAST_SIZE, *renderer.MOST_SIZE],
}


def test_every_row_has_the_codes_figures():
    assert {what: STATED[what] for what in STATED if what not in RANGES} == CONSTANTS


@pytest.mark.parametrize("what", RANGES)
def test_a_flag_is_refused_with_the_range_in_its_row(what, cli):
    least, most = STATED[what]
    status, _, err = cli(*RANGES[what].split(), most + 1)
    assert status == 2
    assert f"from {least:,} to {most:,}," in err
