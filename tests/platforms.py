"""What Windows cannot do, and what Wine cannot, as marks that skip a test and say why. None is for a fault of ours."""

import ctypes
import os
import re
import sys
from contextlib import suppress

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
NO_SYMLINKS = "Wine makes no symlinks" if IS_WINE else "this account may make no symlinks"


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows {reason}")


def not_under_wine(reason):
    return pytest.mark.skipif(IS_WINE, reason=f"Wine {reason}")


def makes_symlinks(folder):
    """Wine says that it made one."""
    with suppress(OSError):
        (folder / "link").symlink_to(folder)
    return os.path.lexists(folder / "link")


needs_pipes = not_on_windows("keeps no named pipes in folders")


def possible(name):
    """The name, less what no name on this system can hold."""
    return re.sub(r'[<>:"|?*\x00-\x1f\udc80-\udcff]', "_", name) if IS_WINDOWS else name


def native(text):
    """With this system's separator between the names of folders."""
    return text.replace("/", os.sep)
