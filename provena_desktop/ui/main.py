"""The `provena-desktop` program."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from provena_desktop import __version__


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--library",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="PROVENA_LIBRARY",
    help="The library file, if not the usual one in your data folder.",
)
@click.version_option(__version__)
def main(folders: Sequence[Path], library: Path | None) -> None:
    """Opens the window, and adds and scans FOLDERS."""
    # Each worker process imports this module, and has no use for Qt.
    from provena_desktop.ui.application import run

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run(library, folders))
