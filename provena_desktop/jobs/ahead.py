"""Preparing the next piece of work on a thread, while the caller is busy with this one."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_ahead(
    work: Callable[[_Item], _Result], items: Sequence[_Item], threads: int = 1
) -> Generator[_Result, None, None]:
    """The result for each item in turn. Each thread works on one further item, so few results are held at once."""
    with ThreadPoolExecutor(threads) as pool:
        running = deque(pool.submit(work, item) for item in items[:threads])
        for place in range(threads, len(items) + threads):
            running[0].result()
            running.extend(pool.submit(work, item) for item in items[place : place + 1])
            yield running.popleft().result()
