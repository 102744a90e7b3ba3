"""Playing what a dropped recording would take with it."""

from provena_desktop.model.match import Difference
from provena_desktop.model.rules.losses import Loss
from provena_desktop.ui.footage.loss import FootageLoss
from provena_desktop.ui.recordings.viewer import WaveViewer


class RecordingLoss(FootageLoss):
    """The dropped recording above one that stays, with the lost seconds outlined."""

    viewer_type = WaveViewer

    def show_loss(self, loss: Loss) -> None:
        self.viewer.point_out([Difference(loss.span)])
        super().show_loss(loss)
