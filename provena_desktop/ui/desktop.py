"""Paths to and from other programs. They travel as encoded URLs, since Qt's strings drop bytes that are not UTF-8."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices

from provena_desktop.model.files import File


def open_path(path: Path) -> None:
    """Opens a file in its usual program, or a folder in the file manager."""
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        # Another Qt program would load the bundle's libraries in place of its own.
        own = {name: value for name, value in os.environ.items() if name not in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH")}
        own["LD_LIBRARY_PATH"] = own.get("LD_LIBRARY_PATH_ORIG", "")
        with suppress(OSError):
            subprocess.Popen(["xdg-open", path.absolute()], env=own)
            return
    QDesktopServices.openUrl(QUrl.fromEncoded(path.absolute().as_uri().encode()))


def open_file(file: File, its_folder: bool = False) -> None:
    if file.is_at_hand:
        open_path(file.path.parent if its_folder else file.path)


def dropped_paths(data: QMimeData) -> list[Path]:
    urls = [url for url in data.urls() if url.isLocalFile()]
    if sys.platform == "win32":
        return [Path(url.toLocalFile()) for url in urls]
    return [Path(os.fsdecode(unquote_to_bytes(urlsplit(bytes(url.toEncoded().data())).path))) for url in urls]
