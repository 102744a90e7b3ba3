"""Printing for people: tables and figures."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO
from unicodedata import category, east_asian_width

import click

from provena_desktop.exchange.tables import Cell, Table, write_csv, write_json
from provena_desktop.model.errors import Refusal


def printable(text: str) -> str:
    """A name cannot break a line or send the terminal a command."""
    if text.isprintable():
        return text
    shown = os.fsencode(text).decode(errors="backslashreplace")
    return "".join(ascii(letter)[1:-1] if category(letter) == "Cc" else letter for letter in shown)


def say(text: str = "") -> None:
    with _printing():
        click.echo(printable(text))


@contextmanager
def _printing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # as after `| head`, which click ends quietly
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError(errno.EPIPE, error.strerror) from error
        # Python would try to write what is left once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Refusal(f"The output cannot be written: {error.strerror}.") from error


def note(text: str) -> None:
    """On standard error, so that standard output holds data alone."""
    click.echo(printable(text), err=True)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size(count: int) -> str:
    from tqdm import tqdm  # it takes a tenth of a second to load

    return tqdm.format_sizeof(count, "B") if count >= 1000 else counted(count, "byte")


def show(table: Table, style: str) -> None:
    with _printing():
        {"csv": write_csv, "json": write_json, "table": _write_aligned}[style](table, sys.stdout)
        sys.stdout.flush()


def _write_aligned(table: Table, stream: TextIO) -> None:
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
