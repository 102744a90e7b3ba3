"""Turning related shots on, and browsing their groups."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QStackedWidget

from provena_desktop.embedding.weights import DEFAULT_MODEL, HOW_TO_INSTALL
from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.review import related
from provena_desktop.library.review.related import Readiness
from provena_desktop.model.advice.related import DEFAULT_SIMILARITY, LEAST_SIMILARITY, RelatedGroup, Relations
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.ui.dialogs.model import ModelDialog
from provena_desktop.ui.related.sheet import ContactSheet, RelatedList
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.state.thumbnails import Thumbnails
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button_for, column, panel, row
from provena_desktop.ui.widgets.invitation import Invitation


class RelatedPage(QStackedWidget):
    """The page that turns related shots on, and shows their groups."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._pool = library, Pool(self, "related")
        self._searches, self._groupings = Latest(self._pool, self), Latest(library.quick, self)
        self._job, self._model = Job(), DEFAULT_MODEL
        self._relations: Relations | None = None
        self._pictures = Thumbnails(self, partial(related.shot_thumbnail, library.core))
        self._choose = action(self, self.tr("Choose a model…"), self._ask_for_model)
        self._again = action(self, self.tr("Look again"), self._start)
        self._stop = action(self, self.tr("Stop"), self._pause)
        self._is_paused = False
        self.invitation = Invitation(self._choose, self._again, self._stop)
        self.groups, self.sheet = RelatedList(self._pictures), ContactSheet(self._pictures)
        self.groups.selectionModel().currentChanged.connect(self._show_group)
        self.slider, self._amount = QSlider(Qt.Orientation.Horizontal), Line()
        self.slider.setAccessibleName(self.tr("Similarity"))
        self.slider.setRange(round(100 * LEAST_SIMILARITY), 99)
        self.slider.setValue(round(100 * DEFAULT_SIMILARITY))
        self.slider.valueChanged.connect(self._regroup)
        top = column(self._amount, self.slider, margins=(14, 0))
        side = panel("sidebar", column(top, self.groups, margins=(0, 12), grow=self.groups))
        side.setFixedWidth(340)
        hint = Line(self.tr("Related shots are never suggested for dropping. Enter opens a shot's file."), "muted")
        footer = panel(
            "footer", row(hint, button_for(self._choose), button_for(self._again), margins=(14, 8), grow=hint)
        )
        sheet = column(self.sheet, margins=(12, 12))
        middle = row(side, sheet, spacing=0, grow=sheet)
        self._result = panel("", column(middle, footer, spacing=0, grow=middle))
        self.addWidget(self.invitation)
        self.addWidget(self._result)
        library.releasing_files.connect(self._forget)
        library.closing.connect(self._close)
        self._invite()

    def showEvent(self, event: QShowEvent) -> None:
        (self.groups if self._relations else self.invitation).setFocus()
        if self._relations is None and self._pool.is_idle and not self._is_paused:
            core = self._library.core
            self._searches.run(lambda: (related.readiness(core), related.chosen_model(core)), self._follow)

    def _follow(self, state: tuple[Readiness, str | None]) -> None:
        readiness, self._model = state[0], state[1] or DEFAULT_MODEL
        if readiness is Readiness.ON:
            self._start()
        elif readiness is Readiness.NOT_INSTALLED:
            text = self.tr("This needs an optional extra. In a clone of Provena Desktop, run:\n{0}")
            self.invitation.say(self.tr("Related shots are off"), text.format(HOW_TO_INSTALL))

    def _invite(self) -> None:
        self._forget()
        text = self.tr("An image model on this machine can find the same scene from another camera, take or moment.")
        self.invitation.say(self.tr("Related shots are off"), text, self._choose)

    def _pause(self) -> None:
        self._forget()
        self._is_paused = True
        self.invitation.say(self.tr("Paused"), "", self._again, self._choose)

    def _forget(self) -> None:
        self._job.cancel()
        self._searches.forget()
        self._relations = None
        self.setCurrentWidget(self.invitation)

    def _ask_for_model(self) -> None:
        ModelDialog(self, self._library, self._model, self._start).open()

    def _start(self, model: str | None = None, may_download: bool = False) -> None:
        def tell(progress: Progress) -> None:
            if not job.is_cancelled and not self._pool.is_idle:
                self.invitation.text.setText(words.progress(progress))

        self._forget()
        self._model, self._is_paused = model or self._model, False
        self.invitation.say(self.tr("Looking for related shots…"), words.progress(None), self._stop)
        self._job = job = Job(partial(self._pool.post, tell))
        work = partial(related.find_relations, self._library.core, job, self._model, may_download)
        self._searches.run(work, self._show, self._fail)

    def _show(self, relations: Relations) -> None:
        self._relations = relations
        self.setCurrentWidget(self._result)
        self._regroup()
        if self.isVisible():
            self.groups.setFocus()

    def _regroup(self) -> None:
        similarity = self.slider.value() / 100
        self._amount.setText(self.tr("Similarity of {0} or more").format(f"{similarity:.2f}"))
        if self._relations:
            self._groupings.run(partial(self._relations.groups, similarity), self._list)

    def _list(self, groups: list[RelatedGroup]) -> None:
        self.groups.show_items(groups)
        self._show_group()

    def _show_group(self) -> None:
        self.sheet.show_group(self.groups.current or [])

    def _fail(self, error: Exception) -> None:
        self.invitation.say(self.tr("Related shots could not be found"), words.said(error), self._choose)
        if not isinstance(error, Refusal | Cancelled):
            raise error

    def _close(self) -> None:
        self._job.cancel()
        self._pool.close()
        self._pictures.pool.close()
