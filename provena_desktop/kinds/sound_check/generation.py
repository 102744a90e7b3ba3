"""Telling which of two versions of one sound is the better, and which was made from the other.

A file cannot agree with its source by more bits than it holds. So where two files agree by more bits than the lighter
one has, the heavier was made from it. Where they agree by far fewer, coding does not explain what differs.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.sound_check import reasons
from provena_desktop.kinds.sound_check.cells import AUDIBLE, Cells, Values, best_mix, left_over
from provena_desktop.model.proof import Later

# The unexplained share of the power below which two files decode to the same sound, and that allowed in a resample.
_SAME, _RESAMPLED = 1e-6, 1e-5
# The power of the rounding in 16-bit sound, with no dither.
ROUNDING = 2.0**-30 / 12
# Times the other's bit rate from which a file is the heavier. Lower values take noise in the rates for evidence.
_HEAVIER = 1.15
# Agreement, over the lighter file's bit rate, above which the heavier was made from it. Lower values lose sources.
MADE_FROM_LIGHTER = 1.25
# Agreement, over the lighter file's bit rate, below which the sound differs. Higher values keep poor encoders' copies.
_TOO_LITTLE = 0.15
# Where both files have this many bits a second for each channel, agreement below the second figure, with more than the
# third share of the power unexplained, shows that one of them has been through a worse codec, and it may be the keeper.
_AMPLE, _TOO_LITTLE_IF_AMPLE, _NOISY = 56_000, 0.35, 0.01
# The unexplained share of the power that passes whatever the bit rates, as simple sound needs few bits.
_CLOSE = 0.0003
# The share of the kept sound that the dropped one must lack to be a downmix, and the multiple of what it adds.
_DOWNMIX_SHARE, _DOWNMIX_TIMES = 0.02, 8.0


class Coding(NamedTuple):
    """How one side's sound is stored."""

    is_lossless: bool
    is_deep: bool
    rate: int
    channels: int
    bit_rate: float


@dataclass
class Agreement:
    """Sums over the blocks in which the dropped file has sound, each weighted by its length."""

    seconds: float = 0.0
    bits: float = 0.0
    power: float = 0.0
    unexplained: float = 0.0
    products: list[Values] = field(default_factory=list)

    def add(self, cells: Cells, inner: slice, top: float) -> None:
        """Adds the `inner` cells of a block. `top` is the highest frequency that both files can hold."""
        bands = cells.edges[1:] <= 0.8 * top
        dropped, rest = cells.dropped[:, inner], cells.rest[:, inner]
        if not np.any(dropped > AUDIBLE):
            return
        bits = (agreed_bits(cells)[:, inner] @ np.diff(cells.edges)).sum(axis=1) * cells.seconds
        # Channels that are much alike cost a codec little more than one of them.
        powers = np.linalg.eigvalsh(cells.products[: len(dropped), : len(dropped)])
        distinct = np.sum(powers > 1e-3 * powers[-1])
        self.bits += float(np.sort(bits)[-distinct:].sum())
        self.seconds += dropped.shape[1] * cells.seconds
        self.power += float(dropped[..., bands].sum(axis=(1, 2)).mean()) * cells.seconds
        self.unexplained += float(rest[..., bands].sum(axis=(1, 2)).mean()) * cells.seconds
        self.products = [sum(self.products, cells.products * dropped.shape[1])]


def agreed_bits(cells: Cells) -> Values:
    """For each cell, the bits a second and hertz in which the two sounds agree."""
    bits: Values = np.log2(np.maximum(cells.dropped / (cells.rest + noise_floor(cells)), 1))
    return bits


def noise_floor(cells: Cells) -> Values:
    """For each band, the power of dithered rounding to 16 bits."""
    floor: Values = 4 * ROUNDING * np.diff(cells.edges) / cells.edges[-1]
    return floor


def judge(agreement: Agreement, dropped: Coding, kept: Coding) -> tuple[str | None, Later]:
    """What the dropped file has over the kept one as a whole, if anything, and which is the later."""
    if not agreement.seconds:
        return None, Later.NEITHER
    is_downmix = _is_downmix(agreement.products[0], dropped.channels)
    noise = agreement.unexplained / agreement.seconds
    allowed = _SAME if dropped.rate == kept.rate else _RESAMPLED
    if agreement.unexplained < allowed * agreement.power + 4 * ROUNDING * agreement.seconds:
        if dropped.is_deep and kept.is_lossless and not kept.is_deep and noise > ROUNDING / 4:
            return reasons.CLEANER, Later.KEPT
        if dropped.is_lossless != kept.is_lossless and not is_downmix:
            return _judge_decoded(agreement, dropped, kept)
        return None, Later.DROPPED if is_downmix else Later.NEITHER
    if dropped.is_lossless:
        return (reasons.OTHER, Later.NEITHER) if kept.is_lossless else (reasons.LOSSLESS, Later.KEPT)

    ours = dropped.bit_rate
    theirs = kept.bit_rate * (min(dropped.channels / kept.channels, 1) if is_downmix else 1)
    theirs = float("inf") if kept.is_lossless else theirs
    agreed = agreement.bits / agreement.seconds / max(min(ours, theirs), 1)
    if agreed < _TOO_LITTLE and agreement.unexplained > _CLOSE * agreement.power:
        return reasons.OTHER, Later.NEITHER
    is_noisy = agreed < _TOO_LITTLE_IF_AMPLE and agreement.unexplained > _NOISY * agreement.power
    if is_noisy and min(ours, theirs) > _AMPLE * dropped.channels:
        return reasons.CLEANER, Later.NEITHER
    if ours > _HEAVIER * theirs:
        return (None, Later.DROPPED) if agreed > MADE_FROM_LIGHTER else (reasons.CLEANER, Later.KEPT)
    if is_downmix:
        return None, Later.DROPPED
    if theirs > _HEAVIER * ours:
        return None, Later.KEPT if agreed > MADE_FROM_LIGHTER and not kept.is_lossless else Later.DROPPED
    return None, Later.NEITHER


def _judge_decoded(agreement: Agreement, dropped: Coding, kept: Coding) -> tuple[str | None, Later]:
    """A lossless file and a lossy one that all but agree: the first was decoded from the second, if it has the bits."""
    lossy = kept if dropped.is_lossless else dropped
    is_decoded = agreement.bits / agreement.seconds > MADE_FROM_LIGHTER * lossy.bit_rate
    rounding = 0 if dropped.is_deep or kept.is_deep else 1.5 * ROUNDING * agreement.seconds
    # Very quiet sound loses less to a codec than to rounding, so there this shows nothing.
    is_decoded |= agreement.unexplained < min(_SAME / 10 * agreement.power + rounding, _SAME * agreement.power)
    if dropped.is_lossless:
        return (None, Later.DROPPED) if is_decoded else (reasons.LOSSLESS, Later.KEPT)
    return None, Later.KEPT if is_decoded else Later.DROPPED


def _is_downmix(products: Values, channels: int) -> bool:
    def lacking(products: Values, channels: int) -> float:
        rest = left_over(products, best_mix(products, channels))
        return float(np.trace(rest) / (np.trace(products[:channels, :channels]) + 1e-20))

    turned = np.roll(products, (-channels, -channels), (0, 1))
    least = max(_DOWNMIX_SHARE, _DOWNMIX_TIMES * lacking(products, channels))
    return lacking(turned, len(products) - channels) > least
