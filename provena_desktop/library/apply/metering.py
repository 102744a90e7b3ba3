"""A batch's progress by bytes, which goes on moving while one large file is hashed, compared or copied."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, count
from pathlib import Path

from provena_desktop.files import moving
from provena_desktop.files.identity import BLOCK
from provena_desktop.jobs.job import Job, Stage


class Meter(Job):
    """Stands in for a job, and turns each look at it, by whatever is working, into a report of the whole batch."""

    def __init__(self, job: Job, sizes: Sequence[int] = ()) -> None:
        super().__init__()
        self._job, self._sizes, self._before = job, sizes, [0, *accumulate(sizes)]
        self._place, self._name, self._within = 0, "", 0.0
        self._now: Callable[[], float] = lambda: 0.0

    @property
    def is_paused(self) -> bool:
        return self._job.is_paused

    def turn_to(self, place: int, name: str) -> None:
        self._place, self._name, self._within = place, name, 0.0
        self.check()

    @contextmanager
    def step(self, portion: float, share: Callable[[], float]) -> Iterator[None]:
        """Work that counts for a portion of what is left of the file at hand. `share` tells how far it has come."""
        start, size = self._within, portion * (1 - self._within)
        self._now = lambda: start + size * min(share(), 1)
        try:
            yield
        finally:
            self._within, self._now = start + size, lambda: 0.0

    def move(self, source: Path, target: Path, size: int) -> None:
        """As `moving.move`. To another drive, each block is copied and then compared."""
        blocks, done = count(1), [0]

        def on_block() -> None:
            done[0] = next(blocks)
            self.check()

        with self.step(1, lambda: done[0] * BLOCK / (2 * size + 1)):
            moving.move(source, target, on_block)

    def check(self) -> None:
        if not self._sizes:
            self._job.check()
            return
        self._within, total = max(self._within, self._now()), self._before[-1]
        share = (self._before[self._place] + self._within * self._sizes[self._place]) / (total or 1)
        self._job.report(Stage.MOVING, self._place, len(self._sizes), share, self._name, total)

    def report(
        self, stage: Stage, done: int = 0, total: int = 0, share: float | None = None, name: str = "", size: int = 0
    ) -> None:
        if stage is Stage.WAITING:
            self._job.report(stage)
        else:
            self.check()
