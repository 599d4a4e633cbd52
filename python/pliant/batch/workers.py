"""Local worker processes that may die."""

import multiprocessing
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

_ATTEMPTS = 2  # A worker may have been killed through no fault of its task.


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _new_worker() -> ProcessPoolExecutor:
    # A forked child would inherit the engine's thread pool, or CUDA, without their threads.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent)


class Workers(Executor):
    """A pool of processes in which a death fails one task, where ProcessPoolExecutor would fail them all."""

    def __init__(self, count: int | None = None) -> None:
        """By default, one for each core. Each starts when it is first needed."""
        count = len(os.sched_getaffinity(0)) if count is None else count
        self._threads = ThreadPoolExecutor(count)
        self._idle: queue.SimpleQueue[ProcessPoolExecutor] = queue.SimpleQueue()
        for _ in range(count):
            self._idle.put(_new_worker())

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    def _call(self, task: Callable[[], _T]) -> _T:
        worker = self._idle.get()
        try:
            for _ in range(_ATTEMPTS):
                try:
                    return worker.submit(task).result()
                except BrokenProcessPool:
                    worker.shutdown()
                    worker = _new_worker()
        finally:
            self._idle.put(worker)
        raise RuntimeError(
            f"{_ATTEMPTS} worker processes died on it: they were killed, ran out of memory, crashed, or were "
            'started by a script that lacks `if __name__ == "__main__":`'
        )

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait, cancel_futures=cancel_futures)
        while not self._idle.empty():
            self._idle.get().shutdown(wait)
