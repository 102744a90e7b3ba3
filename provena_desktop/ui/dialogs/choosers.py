"""Asking for a folder or a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    _open(parent, title, QFileDialog.FileMode.Directory, chosen).open()


def choose_file(parent: QWidget, title: str, chosen: Callable[[Path], object], kinds: str = "") -> None:
    dialog = _open(parent, title, QFileDialog.FileMode.ExistingFile, chosen)
    dialog.setNameFilter(kinds)
    dialog.open()


def choose_new_file(parent: QWidget, title: str, chosen: Callable[[Path], object], name: str) -> None:
    dialog = _open(parent, title, QFileDialog.FileMode.AnyFile, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def _open(parent: QWidget, title: str, mode: QFileDialog.FileMode, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode is QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog
