"""All that two registered previews show of each other, worked out as it is needed."""

from functools import cached_property

import numpy as np

from provena_desktop.kinds.photo.align.geometry import scale_of, size_of
from provena_desktop.kinds.photo.align.search import Fit
from provena_desktop.kinds.photo.describe.places import Place, Versions, find_places
from provena_desktop.kinds.photo.describe.surround import Surround, surround_of
from provena_desktop.kinds.photo.describe.tones import Tones, compare_tones


class Findings:
    """Each pair of values is for `own`, and then `other`."""

    def __init__(self, fit: Fit) -> None:
        self.own, self.other, self.overlay, self.likeness = fit
        self.warp = self.overlay.warp

    @cached_property
    def surrounds(self) -> tuple[Surround, Surround]:
        slack = round(scale_of(self.warp, self.overlay.size, size_of(self.other.rgb)))
        return surround_of(self.own.rgb, self.warp), surround_of(
            self.other.rgb, np.linalg.inv(self.warp), max(slack, 1)
        )

    @cached_property
    def tones(self) -> Tones:
        return compare_tones(self.overlay)

    @cached_property
    def versions(self) -> Versions:
        return self.tones.matched(self.overlay.own, self.overlay.laid)

    @cached_property
    def differing(self) -> tuple[list[Place], float]:
        """As `find_places` gives it."""
        return find_places(self.versions, self.overlay.is_shared)
