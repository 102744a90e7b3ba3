"""What the index of sounds holds of a recording."""

from provena_desktop.index.sounds.landmarks import Landmarks
from provena_desktop.kinds.audio.fingerprint.fingerprint import Fingerprint
from provena_desktop.model.content import Packed


def landmarks(packed: Packed) -> Landmarks:
    """Raises `DamagedFingerprint` unless the fingerprint is whole."""
    return Fingerprint.unpack(packed).landmarks
