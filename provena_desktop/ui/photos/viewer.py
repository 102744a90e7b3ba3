"""Two photos with their controls, ready to put on a page or in a dialog."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.model.match import Change
from provena_desktop.ui.photos.canvas import PhotoCanvas, PhotoView
from provena_desktop.ui.photos.loupe import Loupe
from provena_desktop.ui.photos.pair import PhotoPair
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Choice, Line, button_for, column, row

# Milliseconds for which the flicker shows each side. Below 170 it would flash more than is safe for every viewer.
_FLICKER_MS = 500
_ZOOM_STEP = 2**0.5
_PAN_STEP = 0.2


class PhotoViewer(QWidget):
    """Its owner puts `heading` beside the view buttons and any `captions` under them."""

    def __init__(self, library: OpenLibrary, heading: QWidget, *captions: QWidget) -> None:
        super().__init__()
        self.canvas = canvas = PhotoCanvas(library.decoding, library.thumbnails.get)
        self._place = -1
        self._flicker = QTimer(self, interval=_FLICKER_MS)
        self._flicker.timeout.connect(self._swap)
        names = [self.tr("Side by side"), self.tr("Wipe"), self.tr("Flicker"), self.tr("Difference")]
        self._views = Choice(self.tr("View"), names)
        self._views.changed.connect(self._set_view)
        action(self, self.tr("Next view"), lambda: self._views.choose(self._views.index + 1), "V")
        self._line_up = self._switch(self.tr("Line up"), self.tr("Undo flips, turns and crops (L)"), "L")
        self._outlines = self._switch(self.tr("Outlines"), self.tr("Draw crops and the places that differ (H)"), "H")
        self._fit = action(self, self.tr("Fit"), partial(canvas.adjust, Loupe.fit), "0")
        self._real = action(self, self.tr("Real pixels"), partial(canvas.adjust, _toggle_real_pixels), "Z")
        self._real.setToolTip(self.tr("Zoom both pictures until the finer one is at 100% (Z)"))
        self._next_place = action(self, self.tr("Next place"), partial(self.go_to_place, 1), "]")
        self.commands = self.actions()
        swap = action(self, self.tr("Show the other side"), self._swap_by_hand, "Space")
        swap.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list_keys = [swap]
        """Keys that buttons need too, so they work only in the widgets that they are added to."""
        for text, keys, move in (
            (self.tr("Previous place"), ["["], partial(self.go_to_place, -1)),
            (self.tr("Zoom in"), ["+", "="], partial(self._zoom, _ZOOM_STEP)),
            (self.tr("Zoom out"), ["-"], partial(self._zoom, 1 / _ZOOM_STEP)),
            (self.tr("Pan left"), ["Alt+Left"], partial(self._pan, -1, 0)),
            (self.tr("Pan right"), ["Alt+Right"], partial(self._pan, 1, 0)),
            (self.tr("Pan up"), ["Alt+Up"], partial(self._pan, 0, -1)),
            (self.tr("Pan down"), ["Alt+Down"], partial(self._pan, 0, 1)),
            (self.tr("Move the wipe left"), [","], partial(canvas.move_wipe, -0.05)),
            (self.tr("Move the wipe right"), ["."], partial(canvas.move_wipe, 0.05)),
        ):
            action(self, text, move, *keys)
        self.nudges = self.actions()[len(self.commands) + len(self.list_keys) :]
        for zoom in self._fit, self._real:
            zoom.setCheckable(True)
        self.status, self._place_button = Line(look="muted"), button_for(self._next_place, "chip")
        tools = (button_for(each, "chip") for each in (self._fit, self._real, self._line_up, self._outlines))
        self.tools = row(*tools, self._place_button, self.status, spacing=5, grow=self.status)
        self.tools.insertSpacing(5, 6)
        top = row(heading, self._views, spacing=16, grow=heading)
        self.setLayout(column(column(top, *captions, spacing=1), canvas, self.tools, grow=canvas))
        for signal in canvas.zoomed, canvas.pictures.changed:
            signal.connect(self._refresh)
        library.thumbnails.added.connect(canvas.update)
        library.closing.connect(self.stop)
        self._refresh()

    def show_pair(self, pair: PhotoPair) -> None:
        """The zoom and the place stay while A does."""
        is_same_a = [each.file.id for each in pair.subjects[:1]] == [s.file.id for s in self.canvas.pair.subjects[:1]]
        self.canvas.show_pair(pair)
        self.canvas.adjust(lambda loupe: None if is_same_a else loupe.fit())

    def show_places(self, places: Sequence[QRectF]) -> None:
        """Where the two differ, in shares of A."""
        if places != self.canvas.places:
            self.canvas.places, self._place = places, -1
            self.canvas.update()
            self._refresh()

    def go_to_place(self, step: int) -> None:
        """Closes in on each place in turn, and after the last shows the whole again."""
        if places := self.canvas.places:
            self._place = place = (self._place + 1 + step) % (len(places) + 1) - 1
            self.canvas.adjust(lambda loupe: loupe.fit() if place < 0 else loupe.close_in_on(places[place]))

    def stop(self) -> None:
        """Gives up the decodes that have not begun."""
        self._flicker.stop()
        self.canvas.show_pair(PhotoPair())

    def showEvent(self, event: QShowEvent) -> None:
        self._set_view(self._views.index)

    def hideEvent(self, event: QHideEvent) -> None:
        self._flicker.stop()

    def _switch(self, text: str, tip: str, key: str) -> QAction:
        made = action(self, text, self._follow_switches, key)
        made.setToolTip(tip)
        made.setCheckable(True)
        made.setChecked(True)
        return made

    def _follow_switches(self) -> None:
        self.canvas.has_outlines = self._outlines.isChecked()
        self.canvas.adjust(lambda loupe: setattr(loupe, "lines_up", self._line_up.isChecked()))

    def _set_view(self, index: int) -> None:
        self.canvas.view = view = PhotoView(index)
        if view is PhotoView.FLICKER:
            self._flicker.start()
        else:
            self._flicker.stop()
        if view is not PhotoView.SIDE_BY_SIDE:
            self._line_up.setChecked(True)
        self._follow_switches()

    def _swap(self) -> None:
        self.canvas.front = 1 - self.canvas.front
        self.canvas.update()

    def _swap_by_hand(self) -> None:
        self._views.choose(PhotoView.FLICKER)
        self._flicker.stop()
        self._swap()

    def _zoom(self, factor: float) -> None:
        self.canvas.adjust(lambda loupe: loupe.zoom_by(factor))

    def _pan(self, across: int, down: int) -> None:
        pane = self.canvas.pane(0)
        self.canvas.adjust(lambda loupe: loupe.pan(QPointF(across * pane.width(), down * pane.height()) * _PAN_STEP))

    def _refresh(self) -> None:
        canvas, loupe = self.canvas, self.canvas.loupe
        self._fit.setChecked(loupe.is_fitted)
        self._real.setChecked(_is_at_real_pixels(loupe))
        self._place_button.setVisible(bool(canvas.places))
        count, places = len(canvas.places), self.tr("{0} places differ")
        pictures, limited = canvas.pictures, self.tr("{0} cannot be shown in full: {1}")
        limits = (
            limited.format("AB"[side], words.said(pictures.problems[subject]))
            for side, subject in enumerate(canvas.pair.subjects)
            if subject in pictures.problems and subject in pictures.layers
        )
        differing = self.tr("1 place differs") if count == 1 else places.format(count) if count else ""
        match = canvas.pair.match
        rule = words.rule(match.rule) if match and not count and Change.RETOUCHED not in match.changes else ""
        status = figures.joined(*limits, differing, self._undone(loupe), rule)
        self.status.setText(status[:1].upper() + status[1:])

    def _undone(self, loupe: Loupe) -> str:
        """What lining up hides."""
        pair = self.canvas.pair
        if not loupe.is_lined_up or pair.b_onto_a is None:
            return ""
        if pair.b_onto_a.determinant() < 0:
            return self.tr("B is shown mirrored, to line up")
        is_turned = pair.b_onto_a.m11() < abs(pair.b_onto_a.m12())
        return self.tr("B is shown turned, to line up") if is_turned else ""


def _is_at_real_pixels(loupe: Loupe) -> bool:
    return not loupe.is_fitted and abs(loupe.finer_magnification - 1) < 0.005


def _toggle_real_pixels(loupe: Loupe) -> None:
    if _is_at_real_pixels(loupe):
        loupe.fit()
    else:
        loupe.zoom_to_real_pixels()
