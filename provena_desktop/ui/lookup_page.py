"""The "Look up" page: every file that holds a clip, a photo or a recording, where, and with what changed."""

from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.library import Review
from provena_desktop.library.review.lookup import Finder, Found
from provena_desktop.model import spans
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Status
from provena_desktop.model.groups import Role, Tier
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span
from provena_desktop.ui.dialogs.choosers import choose_file
from provena_desktop.ui.dialogs.timeline import offer_timeline
from provena_desktop.ui.review.chips import Chip, changes_of
from provena_desktop.ui.review.group_view import GroupView
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button, button_for, column, panel, row
from provena_desktop.ui.widgets.invitation import Invitation

translate = QCoreApplication.translate

_MOST_PLACES = 3


class _FoundRow(LaneRow):
    """Only the clip was searched for, so nothing is known of where else the other files' seconds lie."""

    @cached_property
    def unique(self) -> list[Span]:
        is_known = self.lane.role is Role.ANCHOR and self.group.tier is not Tier.SOUND
        return spans.subtract(super().unique, self.matched) if is_known else []

    @cached_property
    def chips(self) -> list[Chip]:
        if self.lane.role is Role.ANCHOR:
            rest = translate("lookup", "{0} found nowhere else").format(figures.duration(spans.total(self.unique)))
            changes = map(Chip, changes_of(self.group, self.lane))
            return [Chip(translate("lookup", "Your file")), *([Chip(rest, True)] if self.unique else []), *changes]
        places = [figures.stretch(span) for span in spans.merge(self.matched) if span.seconds]
        places = places or [figures.clock(span.start, 1) for span in self.matched]
        where = ", ".join(places[:_MOST_PLACES]) + ("…" if len(places) > _MOST_PLACES else "")
        texts = [translate("lookup", "At {0}").format(where)] if self.lane.content.facts.seconds else []
        texts += changes_of(self.group, self.lane)
        status = [] if self.file.status is Status.OK else [Chip(words.status(self.file.status), warns=True)]
        return [*map(Chip, texts), *status]


class LookupPage(QStackedWidget):
    """The page that takes a file, and shows the library's files that hold it."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._pool = Pool(self, "lookup")
        self._answers = Latest(self._pool, self)
        self._finder = Finder(library.core)
        self._job = Job()
        self._choose = action(self, self.tr("Choose a file…"), self.ask_for_clip)
        self._stop = action(self, self.tr("Stop"), self._invite)
        self.invitation, self.view = Invitation(self._choose, self._stop), GroupView(library, has_marks=False)
        hint = Line(self.tr("Drop another file here to look it up. It is never added to the library."), "muted")
        self._timeline = button(self.tr("Save as timeline…"), partial(self._offer_timeline, library))
        footer = panel(
            "footer", row(hint, self._timeline, button_for(self._choose, "primary"), margins=(14, 8), grow=hint)
        )
        self._result = panel("", column(self.view, footer, spacing=0, grow=self.view))
        self.addWidget(self.invitation)
        self.addWidget(self._result)
        library.releasing_files.connect(self._invite)
        library.closing.connect(self._close)
        self._invite()

    def ask_for_clip(self) -> None:
        choose_file(self, self.tr("Choose a clip, a photo or a recording"), self.look_up)

    def look_up(self, clip: Path) -> None:
        def tell(progress: Progress) -> None:
            if not job.is_cancelled and self.view.group is None:
                self.invitation.text.setText(words.progress(progress))

        self._say(self.tr("Looking for {0}…").format(figures.plain(clip.name)), words.progress(None), is_searching=True)
        self._job = job = Job(partial(self._pool.post, tell))
        self._answers.run(partial(self._finder.look_up, job, clip), self._show, self._fail)

    def showEvent(self, event: QShowEvent) -> None:
        self._take_focus()

    def _invite(self) -> None:
        text = self.tr("Drop one here, even an edited one, to see every file that holds it. It is not added.")
        self._say(self.tr("Look up a clip, a photo or a recording"), text)

    def _say(self, title: str, text: str, is_searching: bool = False) -> None:
        self._job.cancel()
        self._answers.forget()
        self.view.show_lanes()
        self.invitation.say(title, text, self._stop if is_searching else self._choose)
        self.setCurrentWidget(self.invitation)
        self._take_focus()

    def _show(self, found: Found) -> None:
        group, name = found.group, words.name(found.group.anchor.file)
        if len(group.lanes) == 1:
            self._say(self.tr("Found nowhere else"), self.tr("No other file holds any of {0}.").format(name))
            return
        review = Review(found.inventory, Ranking(found.inventory), [group], {})
        title = self.tr("{0} matches {1}").format(name, figures.files(len(group.lanes) - 1))
        self.view.show_lanes([_FoundRow(review, group, lane) for lane in group.lanes], title)
        self._timeline.setVisible(self.view.face is self.view.footage)
        self.setCurrentWidget(self._result)
        self._take_focus()

    def _offer_timeline(self, library: OpenLibrary) -> None:
        if group := self.view.group:
            self.view.pause()
            offer_timeline(self, library, group.anchor.file.path)

    def _fail(self, error: Exception) -> None:
        self._say(self.tr("That file could not be looked up"), words.said(error))
        if not isinstance(error, Refusal):
            raise error

    def _take_focus(self) -> None:
        if self.isVisible():
            (self.view.lanes if self.view.group else self.invitation).setFocus()

    def _close(self) -> None:
        self._job.cancel()
        self._pool.close()
