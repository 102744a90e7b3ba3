"""Printing for people: tables, progress and figures."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from unicodedata import category, east_asian_width

import click

from provena_desktop.exchange.tables import Cell, Table, write_csv, write_json
from provena_desktop.library.job import Job, Progress, Stage

if TYPE_CHECKING:
    from tqdm import tqdm

_BETWEEN_LOG_LINES = 30  # seconds, where progress goes to a file or a pipe


def printable(text: str) -> str:
    """A name cannot break a line or send the terminal a command."""
    if text.isprintable():
        return text
    shown = os.fsencode(text).decode(errors="backslashreplace")
    return "".join(ascii(letter)[1:-1] if category(letter) == "Cc" else letter for letter in shown)


def say(text: str = "") -> None:
    click.echo(printable(text))


def note(text: str) -> None:
    """On standard error, so that standard output holds data alone."""
    click.echo(printable(text), err=True)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size(count: int) -> str:
    from tqdm import tqdm

    return tqdm.format_sizeof(count, "B") if count >= 1000 else counted(count, "byte")


def show(table: Table, style: str) -> None:
    {"csv": write_csv, "json": write_json, "table": _write_aligned}[style](table, sys.stdout)
    sys.stdout.flush()


def _write_aligned(table: Table, stream: Any) -> None:
    lines = [list(table.columns), *([_cell(cell) for cell in row] for row in table.rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        stream.write("  ".join(padded).rstrip() + "\n")


def _cell(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else printable(str(cell))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


@contextmanager
def shown_job() -> Iterator[Job]:
    """A job whose progress is drawn on standard error."""
    bar = _Bar()
    try:
        yield Job(bar.show)
    finally:
        bar.close()


class _Bar:
    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._stage: Stage | None = None
        self._is_live = sys.stderr.isatty()

    def show(self, progress: Progress) -> None:
        from tqdm import tqdm

        if progress.stage is Stage.LISTING and not self._is_live:
            return
        text = "Waiting for another process" if progress.stage is Stage.WAITING else progress.stage.capitalize()
        text += f" {progress.done:,} of {progress.total:,}" if progress.total else ""
        text += f", {tqdm.format_interval(progress.seconds_left)} left" if progress.seconds_left else ""
        if self._bar is None or progress.stage is not self._stage:
            self.close()
            look = "{percentage:3.0f}% {bar:24} {desc}" if self._is_live else "{percentage:3.0f}% {desc}\n"
            pause = 0.1 if self._is_live else _BETWEEN_LOG_LINES
            self._bar = tqdm(desc=text, total=1.0, bar_format=look, leave=False, mininterval=pause, miniters=0)
            self._stage = progress.stage
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(min(progress.share, 1.0) - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None
