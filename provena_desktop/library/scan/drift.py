"""Noticing when the newest files match unlike the library's earlier ones, so that its settings may not suit them."""

from collections.abc import Sequence
from enum import StrEnum
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from provena_desktop.catalog import arrivals, settings
from provena_desktop.catalog.arrivals import Arrival
from provena_desktop.library.library import Library

# Files that make a batch of "newest files"; smaller scans add up to it. More is steadier, and dilutes a change.
_BATCH = 20
# Fewest values on each side for a measure to be compared. Fewer warns sooner, on weaker evidence.
_FEWEST = 8
# Standard errors by which the two means must differ. Lower values warn of chance differences.
_STANDARD_ERRORS = 3.0


class Measure(StrEnum):
    """What is compared between the newest files and the earlier ones."""

    DISTANCE = "distance"
    DUPLICATE_SHARE = "duplicate-share"
    DISMISSALS = "dismissals"


# The least change in each measure's mean, in bits or as a share, that is reported. Lower values warn more often.
_WORTH_A_WARNING = {Measure.DISTANCE: 8.0, Measure.DUPLICATE_SHARE: 0.25, Measure.DISMISSALS: 0.15}


class Drift(NamedTuple):
    """A warning that one measure's mean differs between the earlier files and the newest."""

    measure: Measure
    earlier: float
    newest: float
    """Bits for a distance, else a share."""

    @property
    def sentence(self) -> str:
        if self.measure is Measure.DISTANCE:
            return f"The newest files' matches lie {self.newest:.0f} bits apart, against {self.earlier:.0f} before."
        if self.measure is Measure.DISMISSALS:
            return f"You dismissed {self.newest:.0%} of the newest duplicates, against {self.earlier:.0%} before."
        return f"{self.newest:.0%} of the newest files are duplicates, against {self.earlier:.0%} before."


def note_batch(library: Library) -> tuple[Drift, ...]:
    """Records a scan's new files as the newest batch, and returns the warnings on it: none if no file is new."""
    with library.database.read() as transaction:
        (start, end), last = settings.get(transaction, "newest_files", [0, 0]), arrivals.last_file(transaction)
    if last <= end:
        return ()
    with library.database.write() as transaction:
        settings.put(transaction, "newest_files", [end if end - start >= _BATCH else start, last])
    return find_drift(library)


def find_drift(library: Library) -> tuple[Drift, ...]:
    with library.database.read() as transaction:
        start, end = settings.get(transaction, "newest_files", [0, 0])
        if not start or end - start < _FEWEST:
            return ()
        earlier, newest = (_measures(arrivals.between(transaction, *ends)) for ends in ((0, start), (start, end)))
    return tuple(
        Drift(measure, fmean(earlier[measure]), fmean(newest[measure]))
        for measure, least in _WORTH_A_WARNING.items()
        if _differ(earlier[measure], newest[measure], least)
    )


def _measures(files: Sequence[Arrival]) -> dict[Measure, list[float]]:
    duplicates = [file for file in files if file.has_exact_copy or file.distance is not None]
    return {
        Measure.DISTANCE: [file.distance for file in files if file.distance is not None],
        Measure.DUPLICATE_SHARE: [1.0] * len(duplicates) + [0.0] * (len(files) - len(duplicates)),
        Measure.DISMISSALS: [float(file.is_dismissed) for file in duplicates],
    }


def _differ(earlier: list[float], newest: list[float], least: float) -> bool:
    if min(len(earlier), len(newest)) < _FEWEST:
        return False
    error = sqrt(pvariance(earlier) / len(earlier) + pvariance(newest) / len(newest))
    return abs(fmean(newest) - fmean(earlier)) > max(least, _STANDARD_ERRORS * error)
