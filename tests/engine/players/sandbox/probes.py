"""Bots that try one thing at their first move of Gunslinger, and say in a note how it went."""

import sys
import textwrap

from msgspec import structs

from playhall.engine.players.entries import Entry
from playhall.engine.players.freezing import freeze
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.table.seating import make_table
from tests.support import PATIENCE

SMALL = Sandbox(memory_mb=64, scratch_mb=2, processes=4, output_mb=1)
REFUSED = "refused"
# It speaks JSON Lines itself, since that starts five times as quickly as a Bot.
PROBE = """import json, os, sys, time
def attempt():
{}
said, heard = None, []
for line in sys.stdin:
    heard.append(line)
    message = json.loads(line)
    if message["type"] == "act" and said is None:
        try:
            said = str(attempt())
        except OSError as error:
            said = "refused"
            print(error, file=sys.stderr)
    if "id" in message:
        reply = dict(id=message["id"], move="hold", note=dict(text=said or ""))
        print(json.dumps(reply), flush=True)
"""


def probe(folder, body, name="probe.py", owns_folder=True):
    """The entry of a bot in `folder`, in which `body` is a function's body."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(PROBE.format(textwrap.indent(textwrap.dedent(body), "    ")))
    return entry_of(Program("cmd", (sys.executable, "-S", name), str(folder), None, owns_folder))


def entry_of(program):
    return freeze([Entry("probe", None, program=program)])[0]


def start(entries, host, seed=1):
    table = make_table("gunslinger", {"players": max(2, len(entries))}, ["g5"])
    seated = (*entries, *table.entries[len(entries) :])
    return structs.replace(table, entries=seated).start(seed, notes=True, host=host)


def play(entries, sandbox, time_limit=PATIENCE):
    with BotHost(time_limit, sandbox=sandbox) as host:
        return start(entries, host).run()


def said_in(match, seat=0):
    assert [fault for fault in match.faults if fault.seat == seat] == []
    return match.steps[0].notes[seat].text


def outside_and_inside(entry, sandbox=SMALL):
    """What the bot says without a sandbox, and then in one."""
    return said_in(play([entry], None)), said_in(play([entry], sandbox))
