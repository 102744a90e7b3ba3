"""Telling a GIF that is one picture from one that moves."""

from pathlib import Path

from PIL.GifImagePlugin import GifImageFile


def is_still_gif(path: Path) -> bool:
    """False for anything that is not shown to be a GIF of one frame. No picture is decoded."""
    try:
        with GifImageFile(path) as gif:
            return not gif.is_animated
    except Exception:  # Pillow raises many kinds for a damaged file, and its reader then says what is wrong
        return False
