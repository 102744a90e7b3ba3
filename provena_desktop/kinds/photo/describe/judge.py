"""Whether two registered photos are one exposure, two shots of a scene, or neither."""

import numpy as np

from provena_desktop.kinds.photo.align.geometry import shared_area
from provena_desktop.kinds.photo.describe.findings import Findings
from provena_desktop.kinds.photo.describe.surround import Surround
from provena_desktop.kinds.photo.describe.tones import unexplained_light
from provena_desktop.kinds.photo.pictures import is_blank
from provena_desktop.media.photos.photo import Capture
from provena_desktop.model.match import Rule
from provena_desktop.model.thresholds import Thresholds

# The typical and the weak likeness that a copy needs. Lower values take a stereo pair for copies.
_COPY = 0.87, 0.7
# The same where each shows a part of the scene that the other lacks, as the frames of a panorama do.
_OVERLAPPING_COPY = 0.96, 0.9
# What another shot needs: the typical likeness or that of the outline, over this share of each frame.
_ALIKE, _ALIKE_OUTLINE, _LEAST_SHARED = 0.6, 0.7, 0.5
# The most places, and the largest share of a picture, that a retouch changes. Past them, the scene has changed.
_MOST_PLACES, _MOST_CHANGED = 6, 0.08
# Levels by which the light must differ, and that the best grade must then leave, for a second exposure.
_OTHER_LIGHT, _UNEXPLAINED = 6.0, (0.75, 2.5)
# Pixels of a preview by which a frame must have moved. Less is an error of registration.
_MOVED = 0.3
# The ratio within which two notes of an exposure are one number, rounded in two ways.
_SAME_SETTING = 1.08


def judge(found: Findings, thresholds: Thresholds) -> Rule | None:
    own, other, likeness = found.own.fingerprint, found.other.fingerprint, found.likeness
    if is_blank(found.own.rgb) or is_blank(found.other.rgb):
        return Rule.SAME_EXPOSURE if _are_same_blank(found) else None
    if own.preview == other.preview and own.quality.any():
        return Rule.SAME_EXPOSURE
    # The user's setting for pictures moves what is asked of the detail too.
    eased = Thresholds().distance / max(thresholds.distance, 1)
    reaches = [
        likeness.typical >= typical ** (1 / eased) and likeness.weak >= weak ** (1 / eased)
        for typical, weak in (_COPY, _OVERLAPPING_COPY)
    ]
    shared = min(shared_area(warp).area for warp in (found.warp, np.linalg.inv(found.warp)))
    is_alike = shared >= _LEAST_SHARED and (likeness.typical >= _ALIKE or likeness.outline >= _ALIKE_OUTLINE)
    if not reaches[0] and not is_alike:
        return None
    if _are_two_shots(own.capture, other.capture):
        return Rule.CAPTURE_DIFFERS if is_alike else None
    if not reaches[0] or _has_moved(found) or (not reaches[1] and found.surrounds == (Surround.SCENE,) * 2):
        return Rule.DETAIL_DIFFERS if is_alike else None
    is_one_setting = bool(own.capture.time and own.capture.seconds and other.capture.time and other.capture.seconds)
    is_one_shot = is_one_setting and bool(own.capture.subsecond and other.capture.subsecond)
    if not is_one_setting and _has_other_light(found):
        return Rule.LIGHT_DIFFERS
    places, changed = found.differing
    if not is_one_shot and (sum(each.lettered is None for each in places) > _MOST_PLACES or changed > _MOST_CHANGED):
        return Rule.DETAIL_DIFFERS if is_alike else None
    return Rule.SAME_EXPOSURE


def _are_two_shots(a: Capture, b: Capture) -> bool:
    """Only what both say counts."""
    told = [(a.time, b.time), (a.subsecond, b.subsecond)]
    if any(one and other and not (one.startswith(other) or other.startswith(one)) for one, other in told):
        return True
    settings = (a.seconds, b.seconds), (a.aperture, b.aperture), (a.iso, b.iso)
    return any(min(pair) > 0 and max(pair) > _SAME_SETTING * min(pair) for pair in settings)


def _are_same_blank(found: Findings) -> bool:
    own, other = found.own, found.other
    (width, height), (wide, high) = sorted((own.size, other.size))
    is_same = (
        abs(height - width * high / wide) <= 1 + high / wide
        and np.ptp(np.vstack([own.rgb[0], other.rgb[0]]), axis=0).max() <= 3
    )
    is_one_shot = not _are_two_shots(own.fingerprint.capture, other.fingerprint.capture)
    return bool(is_same and is_one_shot and is_blank(own.rgb) and is_blank(other.rgb))


def _has_other_light(found: Findings) -> bool:
    """Whether the light differs in a way that no grade explains."""
    return found.tones.light > _OTHER_LIGHT and bool(
        np.greater(unexplained_light(found.overlay, found.versions), _UNEXPLAINED).all()
    )


def _has_moved(found: Findings) -> bool:
    """Whether two frames of about one size each reach past the other, as a camera leaves them and a crop does not."""
    if not 0.9 < abs(np.linalg.det(found.warp)) < 1.1:
        return False
    edges = np.linalg.inv(found.warp) @ np.array([[0, 0.5, 1], [1, 0.5, 1], [0.5, 0, 1], [0.5, 1, 1]]).T
    ends = np.stack([edges[:2].min(axis=1), edges[:2].max(axis=1) - 1]) * found.overlay.size
    return bool(((ends > _MOVED).all(axis=0) | (ends < -_MOVED).all(axis=0)).any())
