"""Which of two photos is the later generation."""

from provena_desktop.kinds.photo.verify.full_size import FullSize
from provena_desktop.model.proof import Later


def later_of(pair: FullSize) -> Later:
    return Later.NEITHER
