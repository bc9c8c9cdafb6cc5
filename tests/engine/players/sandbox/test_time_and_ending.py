"""A sandboxed bot is timed, paused and ended like any other, even if it tries to slip away."""

import subprocess
import sys
import threading
import time

import psutil
import pytest

from playhall.engine.players.remote.host import BotHost
from tests.engine.players.sandbox.probes import SMALL, play, probe, said_in, start
from tests.support import PATIENCE, ROOT, eventually, is_running, needs_sandbox

pytestmark = needs_sandbox

# Its child leaves the session if it can, and works for at most a minute.
SLIPS_AWAY = """
if os.fork() == 0:
    os.setsid()
    while time.process_time() < 60:
        pass
    os._exit(0)
"""


def processes_of(parent, name="probe.py"):
    children = psutil.Process(parent).children(recursive=True)
    return [each for each in children if is_running(each.pid) and name in each.cmdline()]


@pytest.mark.parametrize("body", ["while True: pass", f"{SLIPS_AWAY}os.wait()"])
def test_its_processor_time_is_counted(tmp_path, body):
    entry = probe(tmp_path, f"if message['view']['round'] > 1: return\n{body}")
    fault = play([entry], SMALL, time_limit=0.2).faults[0]
    assert fault.message == "no move after 0.2 s of processor time."


def test_it_is_paused_between_turns_and_ended_with_its_host(tmp_path):
    with BotHost(PATIENCE, sandbox=SMALL) as host:
        start([probe(tmp_path, SLIPS_AWAY)], host).step()
        processes = processes_of(None)
        assert len(processes) == 4  # two are bubblewrap's
        eventually(lambda: all(each.status() == psutil.STATUS_STOPPED for each in processes))
    eventually(lambda: not any(is_running(each.pid) for each in processes))


def test_it_outlives_the_thread_that_started_it(tmp_path):
    with BotHost(PATIENCE, sandbox=SMALL) as host:
        driver = start([probe(tmp_path, "return 'here'")], host)
        starter = threading.Thread(target=driver.warm_up)
        starter.start()
        starter.join()
        time.sleep(0.05)
        assert said_in(driver.run()) == "here"


def test_it_is_paused_when_playhall_is_and_ends_when_playhall_is_killed(tmp_path):
    body = f"{SLIPS_AWAY}os.wait()"
    script = f"""
from pathlib import Path
from tests.engine.players.sandbox.probes import SMALL, play, probe
play([probe(Path({str(tmp_path)!r}), {body!r})], SMALL)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as playhall:
        try:
            eventually(lambda: len(processes_of(playhall.pid)) == 4)
            processes = processes_of(playhall.pid)
            psutil.Process(playhall.pid).suspend()
            eventually(lambda: all(each.status() == psutil.STATUS_STOPPED for each in processes))
        finally:
            playhall.kill()
    eventually(lambda: not any(is_running(each.pid) for each in processes))


def test_no_thread_or_descriptor_is_left_behind(tmp_path):
    entry, us = probe(tmp_path, "return 1"), psutil.Process()
    threads, descriptors = threading.active_count(), us.num_fds()
    for _ in range(3):
        play([entry], SMALL)
    eventually(lambda: threading.active_count() <= threads and us.num_fds() <= descriptors)
