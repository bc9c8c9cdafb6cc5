"""Made-up classes and their leagues."""

from msgspec import structs

from playhall.engine.contract.registry import load_roster
from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.league import play_league
from playhall.engine.players.entries import read_entries

SECRET = 8_675_309_123_456


def assignment_in(folder, game, top="", league="heats = 6\ngames = 2"):
    """`top` and `league` are lines of its file."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "assignment.toml"
    path.write_text(
        f'title = "A made-up assignment"\ngame = "{game}"\nseed = 1\nfault-cost = 20\n'
        f"time-limit = 20\n{top}\n"
        '[[rungs]]\ntitle = "Play by the rules"\npoints = 10\nno-faults = true\n'
        f"[league]\n{league}\n",
        "utf-8",
    )
    return read_assignment(path)


def class_of(assignment, bots):
    """By alias, an entry for each of `bots`: a shipped bot's name, a file or a Bot class."""
    roster = load_roster(assignment.game)
    return {
        f"Bot {number:03}": structs.replace(
            read_entries([bot], roster)[0], name="your-bot", role=assignment.role
        )
        for number, bot in enumerate(bots)
    }


def league_of(folder, assignment, bots, **venue):
    venue = Venue(folder, **{"seed": SECRET, "jobs": 1} | venue)
    return play_league(venue, assignment, class_of(assignment, bots), {})
