"""The line that says why the selected file is the keeper, may go, or must stay."""

from functools import partial
from textwrap import wrap

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.model.errors import Cancelled
from provena_desktop.model.groups import Tier
from provena_desktop.model.rules.standing import Fate, Standing, standing_of, weighed_with
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.text import figures, move_words, words
from provena_desktop.ui.widgets.controls import Label, Line, column, set_look

# Seconds that a group must stay in view before its files are read, so that paging through groups reads none.
_LINGER = 0.3
_MOST_LINES = 4
_LOOKS = {Fate.KEEPER: "good", Fate.HELD: "warning"}


class StandingLine(QWidget):
    """Asks the rules about the selected file while it is showing, and reads the files if they need that."""

    merits_found = Signal(object)
    """By file ID, the rules by which the group's keepers won."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._pool = library, Pool(self, "standing")
        self._answers, self._job = Latest(self._pool, self), Job()
        self._row: LaneRow | None = None
        self._weighed: frozenset[int] = frozenset()
        self._line, self._in_full = Line(), Label()
        self._in_full.setMaximumHeight(_MOST_LINES * self.fontMetrics().lineSpacing())
        self.setLayout(column(self._line, self._in_full))
        self.set_in_full(False)
        library.marks_changed.connect(self._ask)
        library.closing.connect(self._close)

    @property
    def text(self) -> str:
        return self._line.text()

    def set_in_full(self, is_in_full: bool) -> None:
        """Lets a long reason take several lines."""
        self._line.setVisible(not is_in_full)
        self._in_full.setVisible(is_in_full)

    def show_file(self, row: LaneRow | None) -> None:
        if not (row and self._row and row.file.id == self._row.file.id):
            self._say("")
        self._row = row
        self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _stop(self) -> None:
        self._answers.forget()
        self._job.cancel()
        self._weighed = frozenset()

    def _close(self) -> None:
        self._stop()
        self._pool.close()

    def _ask(self) -> None:
        if (row := self._row) is None or not self.isVisible():
            self._stop()
            return
        if row.group.tier is Tier.SOUND:
            self._stop()
            self._say(words.tier_meaning(Tier.SOUND), "muted")
            return
        # What is being read for the same files is still of use, though the marks or the selection have changed.
        if (weighed := weighed_with(row.group, row.file)) != self._weighed:
            self._stop()
            self._job, self._weighed = Job(), weighed
        gatherer = self._library.gatherer
        question = partial(standing_of, group=row.group, file=row.file, marks=self._library.marks)

        def from_what_is_known() -> Standing | None:
            found = question(dossier := gatherer.dossier())
            return None if dossier.wanted_parts or dossier.wanted_proofs else found

        def by_reading(job: Job) -> Standing:
            job.sleep(_LINGER)
            return gatherer.answer(job, question)

        def take(found: Standing | None) -> None:
            if found:
                self._show(found)
            else:
                self._say(self.tr("Checking…"), "muted")
                self._answers.run(partial(by_reading, self._job), self._show, self._fail)

        if not self._pool.is_idle and not self.text:
            self._say(self.tr("Checking…"), "muted")
        self._answers.run(from_what_is_known, take, self._fail)

    def _show(self, standing: Standing) -> None:
        why = move_words.why_held(standing.held) if standing.held else ""
        self._say(f"{words.said(standing.sentence)} {why}".strip(), _LOOKS.get(standing.fate, ""))
        self.merits_found.emit(standing.merits)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self._say(self.tr("It could not be checked: {0}").format(words.said(error)), "warning")

    def _say(self, text: str, look: str = "") -> None:
        for label in (self._line, self._in_full):
            label.setText(text)
            label.setToolTip(figures.tooltip(*wrap(text, 90)))
            set_look(label, look)
