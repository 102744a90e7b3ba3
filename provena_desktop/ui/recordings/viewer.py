"""The two waveforms with their controls, ready to put on a page or in a dialog."""

from collections.abc import Sequence

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.model.match import Difference
from provena_desktop.model.spans import Span
from provena_desktop.ui.footage.viewer.pair import PairViewer, Thumbnail
from provena_desktop.ui.footage.viewer.transport import Transport
from provena_desktop.ui.recordings.balance import Balance
from provena_desktop.ui.recordings.canvas import WaveCanvas
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Choice, Line, button_for, column, row

_HEARD = (0,), (1,), (0, 1)
_STEP = 0.1
# Seconds that the waveforms show at first, and when zoomed.
_WIDE, _CLOSE = 12.0, 1.5
# Decibels under which two files count as equally loud.
_UNNOTICED = 0.5


class WaveViewer(PairViewer):
    """The viewer of recordings, and of any two files that share sound."""

    def __init__(self, heading: QWidget, thumbnail: Thumbnail, caption: QWidget) -> None:
        super().__init__()
        player = self.player
        player.sound_leads = True
        self.canvas = canvas = WaveCanvas(player, thumbnail)
        self.balance = Balance(self, player)
        self._heard = Choice(self.tr("The side that is heard"), [self.tr("Hear A"), self.tr("Hear B"), self.tr("Both")])
        self._heard.changed.connect(lambda index: player.hear(*_HEARD[index]))
        steps = self.tr("Back a tenth of a second"), self.tr("On a tenth of a second")
        self.transport = transport = Transport(player, steps, self._step, self._heard)
        switch = action(transport, self.tr("Change the side that is heard"), self._switch, "S")
        both = action(transport, self.tr("Hear both sides"), lambda: player.hear(0, 1), "Shift+S")
        for chip, command in zip(self._heard.buttons, (switch, switch, both), strict=True):
            chip.setToolTip(command.toolTip())
            chip.setProperty("look", "")
        match = action(self, self.tr("Match loudness"), lambda: None, "L")
        match.setToolTip(self.tr("Turn the louder side down to the other's loudness (L)"))
        match.setCheckable(True)
        match.setChecked(True)
        match.toggled.connect(self.balance.set_wanted)
        self._zoom = zoom = action(self, self.tr("Zoom"), self._toggle_zoom, "Z")
        zoom.setToolTip(self.tr("Zoom both waveforms in on the playhead (Z)"))
        zoom.setCheckable(True)
        canvas.ruler.rescaled.connect(lambda: zoom.setChecked(self._is_zoomed))
        self.commands, self.nudges = self.actions(), []
        self.level = Line(look="muted")
        top = row(heading, button_for(match, "chip"), button_for(zoom, "chip"), spacing=5, grow=heading)
        captions = column(top, row(caption, self.level, spacing=16, grow=caption), spacing=1)
        waves = column(canvas.ruler, canvas, spacing=0, grow=canvas)
        self.setLayout(column(captions, waves, transport, spacing=6, grow=waves))
        player.changed.connect(self._refresh)

    def start_afresh(self) -> None:
        self.canvas.outlines.want_none()
        self.canvas.ruler.show_span(Span(self.player.time - _WIDE / 4, self.player.time + _WIDE * 3 / 4))
        can_be_heard = [side for side, pane in enumerate(self.player.panes) if pane.track and pane.track.can_be_heard]
        self.player.hear(*can_be_heard[:1] or [0])

    def point_out(self, differences: Sequence[Difference]) -> None:
        self.canvas.point_out(differences)

    def stop(self) -> None:
        super().stop()
        self.canvas.outlines.close()
        self.balance.close()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.canvas.outlines.want_none()

    @property
    def _is_zoomed(self) -> bool:
        return self.canvas.ruler.view.seconds < min(_WIDE, self.player.extent.seconds) - 0.01

    def _toggle_zoom(self) -> None:
        ruler = self.canvas.ruler
        ruler.zoom(ruler.view.seconds / (_WIDE if self._is_zoomed else _CLOSE))

    def _step(self, steps: int) -> None:
        self.player.pause()
        self.player.seek(self.player.time + steps * _STEP)

    def _switch(self) -> None:
        self.player.hear(1 if self.player.heard == (0,) else 0)

    def _refresh(self) -> None:
        self._heard.choose(_HEARD.index(self.player.heard))
        self.level.setText(self._describe_levels())

    def _describe_levels(self) -> str:
        if self.player.speaker.is_missing:
            return self.tr("No sound device")
        if (difference := self.balance.difference) is None:
            return ""
        if abs(difference) < _UNNOTICED:
            return self.tr("Equally loud")
        return self.tr("{0} is {1} dB louder").format("AB"[difference > 0], f"{abs(difference):.1f}")
