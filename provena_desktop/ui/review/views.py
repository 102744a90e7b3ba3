"""Which views show a content. This is the one place where the window tells photos from footage."""

from typing import NamedTuple

from provena_desktop.kinds import medium_known
from provena_desktop.model.content import Content
from provena_desktop.model.files import File
from provena_desktop.ui.footage.explanation import FootageExplanation
from provena_desktop.ui.footage.face import FootageFace
from provena_desktop.ui.footage.loss import FootageLoss
from provena_desktop.ui.footage.sketch import FootageSketch
from provena_desktop.ui.photos.explanation import PhotoExplanation
from provena_desktop.ui.photos.face import PhotoFace
from provena_desktop.ui.photos.loss import PhotoLoss
from provena_desktop.ui.photos.sketch import PhotoSketch

Face = FootageFace | PhotoFace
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


def views_of(file: File, content: Content) -> Views:
    """By the medium, since a file that is not decoded has no facts."""
    return PHOTOS if medium_known(content.method, file.name).is_timeless else FOOTAGE
