"""The two pictures with their controls, ready to put on a page or in a dialog."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.model.match import Difference
from provena_desktop.ui.footage.viewer.canvas import Canvas, View
from provena_desktop.ui.footage.viewer.pair import PairViewer, Thumbnail
from provena_desktop.ui.footage.viewer.transport import Transport
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Choice, button, button_for, column, row


class Viewer(PairViewer):
    """The viewer of videos."""

    def __init__(self, heading: QWidget, thumbnail: Thumbnail, caption: QWidget) -> None:
        super().__init__()
        self.canvas = canvas = Canvas(self.player, thumbnail)
        self._sound = button("")
        steps = self.tr("Previous frame"), self.tr("Next frame")
        self.transport = Transport(self.player, steps, self.player.step, self._sound)
        hear_next = action(self.transport, self.tr("Change the side that is heard"), self._hear_next, "S")
        button_for(hear_next, made=self._sound)
        self.player.changed.connect(self._name_the_sound)
        self._name_the_sound()
        self._views = Choice(self.tr("View"), [self.tr("Side by side"), self.tr("Wipe"), self.tr("Difference")])
        self._views.changed.connect(self._set_view)
        action(self, self.tr("Next view"), lambda: self._views.choose(self._views.index + 1), "V")
        self._line_up = action(self, self.tr("Line up"), lambda: None, "L")
        self._line_up.setToolTip(self.tr("Undo flips, turns and crops (L)"))
        self._line_up.setCheckable(True)
        self._line_up.toggled.connect(self._set_lined_up)
        zoom = action(self, self.tr("Zoom"), canvas.toggle_zoom, "Z")
        zoom.setToolTip(self.tr("Zoom both pictures to 100% (Z)"))
        zoom.setCheckable(True)
        canvas.zoomed.connect(zoom.setChecked)
        self.commands = self.actions()
        for text, key, move in (
            (self.tr("Pan left"), "Alt+Left", partial(canvas.pan, -0.2, 0)),
            (self.tr("Pan right"), "Alt+Right", partial(canvas.pan, 0.2, 0)),
            (self.tr("Pan up"), "Alt+Up", partial(canvas.pan, 0, -0.2)),
            (self.tr("Pan down"), "Alt+Down", partial(canvas.pan, 0, 0.2)),
            (self.tr("Move the wipe left"), ",", partial(canvas.move_wipe, -0.05)),
            (self.tr("Move the wipe right"), ".", partial(canvas.move_wipe, 0.05)),
        ):
            action(self, text, move, key)
        self.nudges = self.actions()[len(self.commands) :]
        tools = row(button_for(self._line_up, "chip"), button_for(zoom, "chip"), spacing=5)
        top = row(heading, self._views, tools, spacing=16, grow=heading)
        self.setLayout(column(column(top, caption, spacing=1), canvas, self.transport, grow=canvas))

    def start_afresh(self) -> None:
        self.canvas.set_zoom(1)

    def point_out(self, differences: Sequence[Difference]) -> None:
        self.canvas.differences = list(differences)

    def _hear_next(self) -> None:
        following: dict[tuple[int, ...], tuple[int, ...]] = {(0,): (1,), (1,): (), (): (0,)}
        self.player.hear(*following[self.player.heard])

    def _name_the_sound(self) -> None:
        sides = self.player.heard
        heard = self.tr("Sound: {0}").format("AB"[sides[0]]) if sides else self.tr("Sound off")
        self._sound.setText(self.tr("No sound device") if self.player.speaker.is_missing else heard)

    def _set_view(self, index: int) -> None:
        self.canvas.view = View(index)
        self._line_up.setChecked(self.canvas.view is not View.SIDE_BY_SIDE)
        self.canvas.update()

    def _set_lined_up(self, lines_up: bool) -> None:
        self.canvas.lines_up = lines_up
        self.canvas.update()
