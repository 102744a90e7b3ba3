"""Pictures of a photo, for reports, for the image model, and to be sought in videos."""

from pathlib import Path

from provena_desktop.kinds.medium import Scene
from provena_desktop.kinds.photo.align.subject import Subject
from provena_desktop.kinds.photo.fingerprint.take import thumbnail_of
from provena_desktop.kinds.photo.fingerprint.views import views_of
from provena_desktop.kinds.photo.pictures import Floats, as_jpeg, resized, within
from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.profiles import converted
from provena_desktop.model.content import Fingerprinted

_STILL_PIXELS, _STILL_QUALITY = 200_000, 85


def take_still(path: Path) -> bytes:
    photo = decode_photo(path, _STILL_PIXELS)
    return as_jpeg(converted(within(photo.pixels, _STILL_PIXELS), photo.profile), _STILL_QUALITY)


def scene_of(known: Fingerprinted, side: int) -> Scene:
    """From the stored preview, so the file is not read."""
    rgb = Subject(known).rgb
    return Scene(0.0, resized(rgb, side, side), thumbnail_of(rgb))


def pictures_in(known: Fingerprinted) -> list[Floats]:
    """The preview's luma, and that of any picture inside bars or on a screen."""
    return list(views_of(Subject(known).luma).values())
