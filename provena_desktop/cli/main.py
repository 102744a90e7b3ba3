"""The `provena` program. Each command imports what it needs, so that the others start quickly."""

import atexit
import gc
import io
import multiprocessing
import signal
import sys
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import click

from provena_desktop import __version__
from provena_desktop.model.errors import Refusal

_INTERRUPTED = 130
# New objects between two searches for cyclic garbage. At Python's 700, searching takes a tenth of the time to start,
# and more of an import. Higher values hold garbage for longer.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Program(click.Group):
    @property
    def commands(self) -> MutableMapping[str, click.Command]:
        """Loaded when they are asked for, since each worker process imports this module too."""
        from provena_desktop.cli import (
            applying,
            comparing,
            editing,
            exchanging,
            explaining,
            listings,
            marking,
            reporting,
            scanning,
        )

        modules = scanning, listings, comparing, marking, applying, explaining, editing, exchanging, reporting
        return {str(command.name): command for module in modules for command in module.COMMANDS}

    @commands.setter
    def commands(self, _: MutableMapping[str, click.Command]) -> None:
        """Click starts a group with none."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Refusal as refusal:
            from provena_desktop.cli.terminal import printable

            raise click.ClickException(printable(str(refusal))) from refusal
        except KeyboardInterrupt:
            context.exit(_INTERRUPTED)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--library",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="The library. Default: $PROVENA_LIBRARY, else a file in your data folder.",
)
@click.version_option(__version__, prog_name="provena")
@click.pass_context
def provena(context: click.Context, library: Path | None) -> None:
    """Find duplicate videos, photos and recordings, and clear them without losing any.

    \b
    Example:
      provena scan ~/Footage
      provena groups
      provena suggest
      provena apply         # shows the plan
      provena apply --yes
    """
    context.obj = library


def main() -> None:
    multiprocessing.freeze_support()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or the last search would go through every module
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.getfilesystemencodeerrors(), newline="")
    provena(prog_name="provena", windows_expand_args=False)  # brackets in a name are no pattern
