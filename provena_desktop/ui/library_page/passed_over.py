"""A line that counts the files that a scan passed over, and offers to include them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.library import following
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Line, button, row

_MOST_TYPES = 6


class PassedOver(QWidget):
    """The count of files that a scan passed over, with buttons to read other media and to look inside the rest."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._text = library, Line(look="muted")
        search = partial(library.change, partial(following.set_by_content, paths=()), needs_scan=True)
        self._search = button(self.tr("Look inside them"), search)
        self._search.setToolTip(self.tr("Finds media that have no extension or a wrong one, such as recovered files"))
        self._include = button("", library.include_every_medium)
        self.setLayout(row(self._text, self._include, self._search, grow=self._text))
        library.reloaded.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        counts = self._library.summary.passed_over
        commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        bare = self.tr("with no extension")
        types = [f"{figures.number(count)} {suffix or bare}" for suffix, count in commonest]
        listed = ", ".join(types[:_MOST_TYPES]) + ("…" if len(types) > _MOST_TYPES else "")
        self._text.setText(self.tr("The scan passed over {0}: {1}").format(figures.files(counts.total()), listed))
        other = self._library.summary.other_media
        is_searched = all(folder.by_content for folder in self._library.folders)
        self._include.setText(self.tr("Include {0}").format(words.counted_media(other)))
        self._include.setVisible(bool(other))
        self._search.setVisible(counts.total() > sum(other.values()) and not is_searched)
        self.setVisible(bool(counts))
