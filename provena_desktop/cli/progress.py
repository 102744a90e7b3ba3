"""Progress on standard error: a bar in a terminal, and a line now and then in a file or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from provena_desktop.cli.terminal import note
from provena_desktop.jobs.job import Job, Progress, Stage

if TYPE_CHECKING:
    from tqdm import tqdm

_BETWEEN_LINES = 30  # seconds


@contextmanager
def shown_job() -> Iterator[Job]:
    with ProgressDisplay() as display:
        yield Job(display.show)


class ProgressDisplay:
    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._next_lines: dict[object, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, progress: Progress) -> None:
        step = progress.scan_stage, progress.stage
        text = "Waiting for another process" if progress.stage is Stage.WAITING else progress.stage.capitalize()
        text += f" {progress.done:,} of {progress.total:,}" if progress.total else ""
        text += f", {timedelta(seconds=round(progress.seconds_left))} left" if progress.seconds_left else ""
        text = f"{progress.scan_stage.capitalize()} stage: {text}" if progress.scan_stage else text
        if sys.stderr.isatty():
            if self._bar is None:
                from tqdm import tqdm  # it takes a tenth of a second to load

                self._bar = tqdm(total=1.0, bar_format="{percentage:3.0f}% {bar:24} {desc}", leave=False)
            self._bar.n = min(progress.share, 1.0)
            self._bar.set_description_str(text)
        elif progress.stage is not Stage.LISTING and monotonic() >= self._next_lines.get(step, 0.0):
            self._next_lines[step] = monotonic() + _BETWEEN_LINES
            note(f"{progress.share:4.0%} {text}")

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None
