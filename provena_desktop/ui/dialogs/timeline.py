"""Saving the footage that a video was cut from, as a timeline that an editor opens."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from provena_desktop.exchange.timelines import SUFFIXES
from provena_desktop.library.editing.tracing import save_timeline, trace_timeline
from provena_desktop.model.groups.timeline import Cut, Timeline
from provena_desktop.ui.dialogs.choosers import choose_new_file
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import Choice, Label, row
from provena_desktop.ui.widgets.rows import Column, Table

translate = QCoreApplication.translate


def offer_timeline(parent: QWidget, library: OpenLibrary, clip: Path) -> None:
    waiting = Working(parent.window(), library, translate("timeline", "Finding the cuts"))
    waiting.run(
        partial(trace_timeline, library.core, clip=clip),
        lambda timeline: TimelineDialog(parent, library, clip, timeline).open(),
    )


class TimelineDialog(Dialog):
    """Lists the cuts that were found, and saves them in the format that the user chooses."""

    def __init__(self, parent: QWidget, library: OpenLibrary, clip: Path, timeline: Timeline) -> None:
        super().__init__(parent, self.tr("Save as timeline"))
        self._library, self._clip, self._timeline = library, clip, timeline
        rate = float(timeline.rate)
        self.table: Table[Cut] = Table(
            self.tr("Cuts"),
            [
                Column(self.tr("At"), lambda cut: figures.clock(cut.start / rate, 2), 100),
                Column(self.tr("Length"), lambda cut: figures.clock(cut.frames / rate, 2), 100),
                Column(self.tr("Source"), lambda cut: library.short_path(Path(cut.source.path))),
                Column(self.tr("From"), lambda cut: figures.clock(float(cut.source_start), 2), 100),
            ],
        )
        self.table.show_items(timeline.cuts)
        text = self.tr("The source of {0} of {1} is known. Any other part is left as a gap.")
        summary = Label(text.format(figures.percent(timeline.known_share), figures.plain(clip.name)))
        names = {".otio": "OpenTimelineIO", ".edl": "EDL", ".xml": "Final Cut Pro 7 XML"}
        self.formats = Choice(self.tr("Format"), [names[suffix] for suffix in SUFFIXES])
        self._outcome = Label(look="good")
        self.add_cancel(self.tr("Close"))
        self.add_button(self.tr("&Save…"), self._ask, Role.AcceptRole, "primary")
        formats = row(self.formats, self._outcome, spacing=14, grow=self._outcome)
        self.lay_out(summary, self.table, formats, width=820, height=480, grow=self.table)
        self.table.setFocus()

    def _ask(self) -> None:
        choose_new_file(self, self.tr("Save as timeline"), self._save, self._clip.stem + SUFFIXES[self.formats.index])

    def _save(self, path: Path) -> None:
        """The chooser has asked before replacing a file."""
        saved = self.tr("Saved {0}.").format(figures.plain(path.name))
        work = partial(save_timeline, self._timeline, path, overwrite=True)
        self._library.background.run(work, lambda _: self._outcome.setText(saved), owner=self)
