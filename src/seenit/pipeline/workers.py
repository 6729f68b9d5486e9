"""Pure functions over a stream, on every core, in order and in bounded memory."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from typing import Self, TypeVar

from seenit_ingest.errors import SeenitError

MOST_WORKERS = 8  # The one writer cannot keep up with more, and a login node is shared.
BATCHES_WORTH_A_POOL = 4

Job = TypeVar("Job")
Result = TypeVar("Result")


class Workers:
    """A process pool that starts only when there is enough work to pay for it."""

    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._count = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]

    def map(self, function: Callable[[Job], Result], batches: Iterable[Job]) -> Iterator[Result]:
        rest = iter(batches)
        first = list(islice(rest, BATCHES_WORTH_A_POOL))
        if len(first) < BATCHES_WORTH_A_POOL:
            yield from map(function, first)
            return
        self._pool = self._pool or self._start()
        running: deque[Future[Result]] = deque()
        try:
            for batch in chain(first, rest):
                running.append(self._pool.submit(function, batch))
                while running and (running[0].done() or len(running) > 3 * self._count):
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            raise SeenitError(
                "A worker process was killed, perhaps for lack of memory. Run it again to go on."
            ) from None

    def _start(self) -> Executor:
        # Unlike multiprocessing, loky neither forks our threads and open store nor reruns the caller's script.
        import loky

        self._count = min(loky.cpu_count(), MOST_WORKERS)
        pool: Executor = loky.ProcessPoolExecutor(self._count, initializer=_follow, initargs=(os.getpid(),))
        return pool


def batched(jobs: Iterable[Job], weight: Callable[[Job], int], most: int) -> Iterator[list[Job]]:
    batch, total = [], 0
    for job in jobs:
        batch.append(job)
        total += weight(job)
        if total >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, even after a SIGKILL."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(50_000)  # The work makes many short-lived objects and few cycles.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
