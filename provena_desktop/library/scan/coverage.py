"""How far the stages of scanning have come in a library."""

from provena_desktop.catalog import backlog
from provena_desktop.library.library import Library
from provena_desktop.model.stages import Covered, Reached, ScanStage


def covered(library: Library) -> dict[ScanStage, Covered]:
    with library.database.read() as transaction:
        return backlog.covered(transaction)


def reached(library: Library) -> dict[int, Reached]:
    """By file ID, for each file that has not been read in full."""
    with library.database.read() as transaction:
        return dict(backlog.reached(transaction))
