"""A line that counts the files that were not taken for videos, and offers to look inside them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.library import following
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import Line, button, row

_MOST_TYPES = 6


class PassedOver(QWidget):
    """The count of files that were not taken for videos, with a button to look inside them."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._text = library, Line(look="muted")
        search = partial(library.change, partial(following.set_by_content, paths=()), needs_scan=True)
        self._search = button(self.tr("Look inside them for videos"), search)
        self._search.setToolTip(self.tr("Finds videos that have no extension or a wrong one, such as recovered files"))
        self.setLayout(row(self._text, self._search, grow=self._text))
        library.reloaded.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        counts = self._library.passed_over
        commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        bare = self.tr("with no extension")
        types = [f"{figures.number(count)} {suffix or bare}" for suffix, count in commonest]
        listed = ", ".join(types[:_MOST_TYPES]) + ("…" if len(types) > _MOST_TYPES else "")
        self._text.setText(self.tr("The scan passed over {0}: {1}").format(figures.files(counts.total()), listed))
        self._search.setVisible(not all(folder.by_content for folder in self._library.folders))
        self.setVisible(bool(counts))
