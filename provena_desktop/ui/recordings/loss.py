"""Playing what a dropped recording would take with it."""

from provena_desktop.model.rules.loss_kinds import DIFFERENCE, RECORDING, SOUND
from provena_desktop.ui.footage.loss import FootageLoss
from provena_desktop.ui.recordings.viewer import WaveViewer


class RecordingLoss(FootageLoss):
    """The dropped recording above one that stays, with a playhead."""

    viewer_type = WaveViewer
    outlined = DIFFERENCE, RECORDING, SOUND
