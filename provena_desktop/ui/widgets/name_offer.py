"""The choice, in a plan, of giving keepers the names and places of the selected dropped files."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.naming import Namer, Renaming
from provena_desktop.model.errors import Refusal
from provena_desktop.model.rules.plan import Drop, Plan
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Line, row


class NameOffer(QWidget):
    """A box to tick, with the keeper's new path, or the reason why it cannot have one."""

    changed = Signal()

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._job = Job()
        self._namer, self._offers = Namer(library.core, self._job), Latest(library.background, self)
        self.chosen: dict[int, Renaming] = {}
        """By the ID of the dropped file."""
        self._offered: dict[int, Renaming] = {}
        self.box, self.note = QCheckBox(self.tr("Give the keeper this file's &name and place")), Line(look="muted")
        self.box.setEnabled(False)
        self.box.clicked.connect(self._choose)
        self.setLayout(row(self.box, self.note, spacing=14, grow=self.note))

    def stop(self) -> None:
        self._job.cancel()

    def follow(self, plan: Plan) -> None:
        """Forgets each choice whose drop is now held or linked, or has another keeper."""
        keepers = {drop.file.id: [keeper.id for keeper, _ in drop.kept] for drop in plan.moving if not drop.link}
        self.chosen = {file: each for file, each in self.chosen.items() if keepers.get(file) == [each.keeper.id]}

    def offer_for(self, drops: Sequence[Drop]) -> None:
        self._offered = {}
        self.box.setChecked(any(drop.file.id in self.chosen for drop in drops))
        self._offers.run(partial(self._namer.offer_all, drops, dict(self.chosen)), self._show)

    def _show(self, offers: dict[int, Renaming | Refusal]) -> None:
        self._offered = {file: offer for file, offer in offers.items() if isinstance(offer, Renaming)}
        refusals = [offer for offer in offers.values() if isinstance(offer, Refusal)]
        self.box.setEnabled(bool(self._offered))
        if not self._offered:
            self.note.setText(self.tr("Not possible: {0}").format(words.said(refusals[0])) if refusals else "")
        elif len(offers) == 1:
            (offer,) = self._offered.values()
            self.note.setText(self.tr("{0} would become {1}").format(words.name(offer.keeper), offer.target))
        else:
            self.note.setText(self.tr("Possible for {0} of those selected").format(figures.files(len(self._offered))))

    def _choose(self, is_wanted: bool) -> None:
        self.chosen = {file: each for file, each in self.chosen.items() if file not in self._offered}
        self.chosen |= self._offered if is_wanted else {}
        self.box.setChecked(is_wanted and bool(self._offered))
        self.changed.emit()
