"""The main program of a LocalPool process. It reads a RunSpec, and then jobs until input ends."""

import _thread
import contextlib
import os
import pickle
import signal
import threading
import time
import traceback
from queue import SimpleQueue
from typing import Any, BinaryIO

from playhall.engine.players.remote.process import MAX_EXIT_SECONDS
from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import leave_signals_to_parent, private_pipes
from playhall.engine.tournament.job import Batch
from playhall.engine.tournament.worker import Worker, run_job

_INTERRUPTED_EXIT_SECONDS = 1.0
"""How long the process gets to end its bots, if its input closes in the middle of a job."""


def serve() -> None:
    requests, answers = private_pipes()
    leave_signals_to_parent()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    inbox: SimpleQueue[Any] = SimpleQueue()
    busy = threading.Event()
    threading.Thread(target=_read_requests, args=(requests, inbox, busy), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        if spec := inbox.get():
            with Worker(spec) as worker:
                while job := inbox.get():
                    busy.set()
                    answer = _result_or_error(worker, job)
                    busy.clear()
                    pickle.dump(answer, answers)
                    answers.flush()
    os._exit(0)


def _result_or_error(worker: Worker, job: range) -> Batch | Exception:
    try:
        return run_job(worker, job)
    except BadInput as error:
        return error
    except Exception:
        return RuntimeError(f"In a worker:\n{traceback.format_exc()}")


def _read_requests(requests: BinaryIO, inbox: SimpleQueue[Any], busy: threading.Event) -> None:
    """Queue what the parent sends, and end this process when the pipe closes.

    The pipe closes however the parent ends. This thread notices, even during a long game.
    """
    try:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(requests))
    finally:
        inbox.put(None)
        if busy.is_set():
            _thread.interrupt_main(signal.SIGTERM)
        else:
            time.sleep(MAX_EXIT_SECONDS)  # bots may be saving files
        time.sleep(_INTERRUPTED_EXIT_SECONDS)
        os._exit(0)


if __name__ == "__main__":
    serve()
