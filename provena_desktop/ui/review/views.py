"""Which views show a content. This is the one place where the window tells the media apart."""

from typing import NamedTuple

from provena_desktop.kinds import medium_known
from provena_desktop.model.content import Content
from provena_desktop.model.files import File
from provena_desktop.model.groups import Group
from provena_desktop.model.match import Kind
from provena_desktop.ui.footage.explanation import FootageExplanation
from provena_desktop.ui.footage.face import FootageFace
from provena_desktop.ui.footage.loss import FootageLoss
from provena_desktop.ui.footage.sketch import FootageSketch
from provena_desktop.ui.photos.explanation import PhotoExplanation
from provena_desktop.ui.photos.face import PhotoFace
from provena_desktop.ui.photos.loss import PhotoLoss
from provena_desktop.ui.photos.sketch import PhotoSketch
from provena_desktop.ui.recordings.face import RecordingFace
from provena_desktop.ui.recordings.loss import RecordingLoss
from provena_desktop.ui.recordings.sketch import RecordingSketch

Face = FootageFace | PhotoFace | RecordingFace
"""A viewer and a list of a group's files, with their commands."""
Explanation = FootageExplanation | PhotoExplanation


class Views(NamedTuple):
    """The views that suit one medium. Those that stand in for each other have the same attributes."""

    face: type[Face]
    sketch: FootageSketch | PhotoSketch
    """Draws a group in the list."""
    loss: type[FootageLoss | PhotoLoss]
    explanation: type[Explanation]


FOOTAGE = Views(FootageFace, FootageSketch(), FootageLoss, FootageExplanation)
PHOTOS = Views(PhotoFace, PhotoSketch(), PhotoLoss, PhotoExplanation)
RECORDINGS = Views(RecordingFace, RecordingSketch(), RecordingLoss, FootageExplanation)
_BY_MEDIUM = {"video": FOOTAGE, "photo": PHOTOS, "audio": RECORDINGS}


def views_of(file: File, content: Content) -> Views:
    """By the medium, since a file that is not decoded has no facts."""
    return _BY_MEDIUM[medium_known(content.method, file.name).name]


def face_of(group: Group) -> type[Face]:
    """Files that share only sound are compared by ear, whatever their media."""
    if all(lane.kind is Kind.SOUND for lane in group.lanes[1:]):
        return RecordingFace
    return views_of(group.anchor.file, group.anchor.content).face
