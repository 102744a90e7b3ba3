"""Listing everything that a photo's file holds."""

from collections.abc import Callable
from pathlib import Path

from provena_desktop.model.parts import Parts


def list_photo_parts(path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
    return Parts((), in_full)
