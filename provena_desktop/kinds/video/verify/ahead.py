"""Decoding on a thread, ahead of the work that needs it."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")

# Items that are handed over at once, and the most such batches that wait. More wake threads less, and take more memory.
_BATCH, _BATCHES = 8, 3


@contextmanager
def read_ahead(items: Iterator[_Item]) -> Iterator[Iterator[_Item]]:
    """The same items, and any error in its turn. On leaving, the thread has let go of whatever they come from."""
    pool = ThreadPoolExecutor(1)

    def batch() -> list[_Item]:
        return list(islice(items, _BATCH))

    def in_order() -> Iterator[_Item]:
        while ready := waiting.popleft().result():
            waiting.append(pool.submit(batch))
            yield from ready

    try:
        waiting = deque(pool.submit(batch) for _ in range(_BATCHES))
        yield in_order()
    finally:
        pool.shutdown(cancel_futures=True)
