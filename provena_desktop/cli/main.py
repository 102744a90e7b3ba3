"""The `provena` program. Each command imports what it needs, so that the others start quickly."""

import io
import multiprocessing
import signal
import sys
from pathlib import Path
from typing import Any

import click

from provena_desktop import __version__
from provena_desktop.cli import applying, exchanging, explaining, listings, marking, reporting, scanning
from provena_desktop.cli.terminal import printable
from provena_desktop.model.errors import Refusal

_INTERRUPTED = 130


class _Program(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Refusal as refusal:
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
    """Find duplicate footage, to the second, and clear it without losing any.

    \b
    Example:
      provena scan ~/Footage
      provena groups
      provena suggest
      provena apply         # shows the plan
      provena apply --yes
    """
    context.obj = library


for _module in scanning, listings, marking, applying, explaining, exchanging, reporting:
    for _command in _module.COMMANDS:
        provena.add_command(_command)


def main() -> None:
    multiprocessing.freeze_support()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    provena(prog_name="provena", windows_expand_args=False)  # brackets in a name are no pattern
