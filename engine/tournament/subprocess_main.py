"""One process of the pool. It reads a spec and then jobs, and ends when its input does."""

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

from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import private_pipes
from playhall.engine.tournament.job import Batch
from playhall.engine.tournament.worker import Worker, run_job

_GRACE = 1.0
"""Seconds to end its bots in good order."""


def serve() -> None:
    orders, answers = private_pipes()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    inbox: SimpleQueue[Any] = SimpleQueue()
    busy = threading.Event()
    threading.Thread(target=_listen, args=(orders, inbox, busy), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        if spec := inbox.get():
            with Worker(spec) as worker:
                while job := inbox.get():
                    busy.set()
                    answer = _answer(worker, job)
                    busy.clear()
                    pickle.dump(answer, answers)
                    answers.flush()
    os._exit(0)


def _answer(worker: Worker, job: range) -> Batch | Exception:
    try:
        return run_job(worker, job)
    except BadInput as error:
        return error
    except Exception:
        return RuntimeError(f"In a worker:\n{traceback.format_exc()}")


def _listen(orders: BinaryIO, inbox: SimpleQueue[Any], busy: threading.Event) -> None:
    """The pipe closes however the parent ends, even in the middle of a long game."""
    try:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(orders))
    finally:
        inbox.put(None)
        if busy.is_set():
            _thread.interrupt_main()
        time.sleep(_GRACE)
        os._exit(0)


if __name__ == "__main__":
    serve()
