"""Playing what a dropped video would take with it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QSlider, QWidget

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.match import Difference
from provena_desktop.model.rules.loss_kinds import DIFFERENCE
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.footage.viewer.pair import PairViewer, Thumbnail
from provena_desktop.ui.footage.viewer.track import anchor_track, matched_track
from provena_desktop.ui.footage.viewer.viewer import Viewer
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import column


class FootageLoss(QWidget):
    """The dropped video beside one that stays, with a playhead."""

    viewer_type: Callable[[QWidget, Thumbnail, QWidget], PairViewer] = Viewer

    def __init__(
        self,
        library: OpenLibrary,
        drop: Drop,
        facts: Facts,
        contents: Mapping[int, Content],
        captions: tuple[QWidget, QWidget],
    ) -> None:
        super().__init__()
        self._dropped = anchor_track(drop.file, facts)
        # The other seconds of a file that stays would pass for a stand-in for what is lost.
        self._kept = [
            matched_track(file, contents[matches[0].b.content].facts, matches, facts.seconds).only_matched
            for file, matches in drop.kept
        ]
        self.viewer = self.viewer_type(captions[0], library.thumbnails.get, captions[1])
        self.viewer.point_out([Difference(loss.span, loss.area) for loss in drop.losses if loss.what is DIFFERENCE])
        player = self.viewer.player
        library.closing.connect(self.stop)
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setSingleStep(100)
        slider.setPageStep(1000)
        slider.setAccessibleName(QCoreApplication.translate("lanes", "Playhead"))
        slider.setMaximum(round(facts.seconds * 1000))
        slider.actionTriggered.connect(lambda: player.seek(slider.sliderPosition() / 1000))
        player.moved.connect(lambda: None if slider.isSliderDown() else slider.setValue(round(player.time * 1000)))
        self.list_keys = self.viewer.transport.list_keys
        self.setLayout(column(self.viewer, slider, spacing=12, grow=self.viewer))

    def show_loss(self, loss: Loss) -> None:
        beside = max(self._kept, key=lambda track: bool(track.piece_at(loss.span.middle)), default=None)
        time = loss.span.start + min(loss.span.seconds / 2, 0.5)
        is_first = not self.viewer.player.tracks
        self.viewer.player.show(self._dropped, beside, time, self._dropped.extent)
        if is_first:
            self.viewer.start_afresh()

    def stop(self) -> None:
        self.viewer.stop()
