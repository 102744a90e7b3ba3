"""Comparing one track with the kept file's sound along one match, a block at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

import numpy as np

from provena_desktop.index.runs import runs_in
from provena_desktop.kinds.sound_check import reasons
from provena_desktop.kinds.sound_check.cells import AUDIBLE, FAINT, Cells, Values, best_mix, left_over, measure
from provena_desktop.kinds.sound_check.differences import FINE, ROUGH, Flags, moments
from provena_desktop.kinds.sound_check.faults import clicks, throughout
from provena_desktop.kinds.sound_check.generation import Agreement, Coding, judge
from provena_desktop.kinds.sound_check.lag import REACH, SYNC_TOLERANCE, find_lag, fits
from provena_desktop.kinds.sound_check.lines import Line
from provena_desktop.media.channels import ChannelReader, Samples, Track
from provena_desktop.model.proof import Later, SoundLoss
from provena_desktop.model.spans import Span

# Samples of all channels that are judged together, and the limits in seconds. Larger blocks take more memory.
_BLOCK_SAMPLES, _SHORTEST_BLOCK, _LONGEST_BLOCK = 3_000_000, 1.0, 8.0
# Seconds read on either side of a block, so that its first and last cells have neighbours.
_CONTEXT = 0.15
# Seconds at a track's ends that encoders lose, and that they fill with silence. Higher values miss brief sounds there.
_LOST_AT_ENDS, _SILENT_AT_ENDS = 0.05, 0.14
# The share of a block's power that the mix of the whole may leave over, beyond the block's own. Higher misses fades.
_UNSTEADY = 0.08
# Bits a second for each channel below which coding is rough. Higher values miss faint sounds in more files.
_ROUGH_BELOW = 28_000
_FULL_SCALE = 1 - 2**-15


class Outcome(NamedTuple):
    """What one line has shown."""

    losses: list[SoundLoss]
    later: Later
    is_audible: bool
    """Whether the dropped track has any sound there."""


class _Block(NamedTuple):
    span: Span
    products: Values


class Compared(NamedTuple):
    """A block in which both files have sound, for whoever would look at it more closely."""

    span: Span
    cells: Cells
    times: Values
    """Of the cells."""
    is_inner: Flags
    """For each cell, whether it is the block's own, and away from the ends of the sound."""
    dropped: Samples
    kept: Samples
    fitted: Samples
    """The kept sound, mixed to fit the dropped one."""
    packets: Values
    """The seconds into the samples at which the dropped track's packets begin."""
    rate: int
    is_rough: bool


def compare_along(
    line: Line,
    track: Track,
    others: Sequence[Track],
    on_progress: Callable[[], None],
    on_block: Callable[[Compared], None] = lambda block: None,
) -> Outcome:
    """Compares a dropped track with the channels of `others`, which may be none."""
    rate = max([track.rate, *(round(other.rate * max(1 / line.speed, 1)) for other in others)])
    with ExitStack() as stack:
        ours = stack.enter_context(closing(ChannelReader(track, rate, line.reach.start - 1, on_progress)))
        start = line.time_in_kept(line.reach.start - 1)
        theirs = [
            stack.enter_context(closing(ChannelReader(other, round(rate * line.speed), start, on_progress)))
            for other in others
        ]
        return _Stretch(line, rate, ours, theirs, on_block).compare(on_progress)


class _Stretch:
    def __init__(
        self,
        line: Line,
        rate: int,
        ours: ChannelReader,
        theirs: list[ChannelReader],
        on_block: Callable[[Compared], None],
    ) -> None:
        self._on_block = on_block
        self._line, self._rate, self._ours, self._theirs = line, rate, ours, theirs
        self._shift = round(line.time_in_kept(0) * line.speed * rate)
        self._lag, self._has_lag = 0, False
        self._losses: list[SoundLoss] = []
        self._blocks: list[_Block] = []
        self._audible: list[Span] = []
        self._agreement = Agreement()

    def compare(self, on_progress: Callable[[], None]) -> Outcome:
        for start, end in self._places():
            on_progress()
            self._compare_block(start, end)
        reach = self._line.reach
        unread = [span for span in self._ours.unread if span.end > reach.start and span.start < reach.end]
        # A track that is silent throughout hides nothing: it is no more than a missing one.
        losses = [*self._losses, *self._unsteady()] if self._audible else []
        later = Later.NEITHER
        if self._audible and self._theirs:
            better, later = judge(self._agreement, _coding([self._ours]), _coding(self._theirs))
            if better and (better != reasons.OTHER or not losses):
                losses.append(SoundLoss(better, Span(self._audible[0].start, self._audible[-1].end)))
        return Outcome(losses + [SoundLoss(reasons.UNREAD, span) for span in unread], later, bool(self._audible))

    def _places(self) -> Iterator[tuple[int, int]]:
        """Blocks that cover the line's reach. They break where the match ends, and none is left very short."""
        ours, rate, line = self._ours, self._rate, self._line
        if ours.first is None:
            return
        channels = sum(reader.track.channels for reader in (ours, *self._theirs))
        length = int(np.clip(_BLOCK_SAMPLES / channels, _SHORTEST_BLOCK * rate, _LONGEST_BLOCK * rate))
        start = int(max(ours.first, line.reach.start * rate))
        while True:
            ours.hold(start - int(_CONTEXT * rate), start + 2 * length)
            last = int(min(ours.reached, line.reach.end * rate))
            if start >= last:
                return
            breaks = (round(time * rate) for time in line.span)
            stop = min((at for at in breaks if start + rate // 2 < at < last - rate // 2), default=last)
            end = stop if stop - start < 1.5 * length else start + length
            yield start, end
            start = end

    def _compare_block(self, start: int, end: int) -> None:
        rate, ours = self._rate, self._ours
        first, last = ours.first or 0, ours.reached if ours.has_ended else ours.reached + rate
        context = int(_CONTEXT * rate)
        low = int(max(start - context, first, self._line.reach.start * rate))
        high = int(min(end + context, last, self._line.reach.end * rate))
        dropped = ours.read(low, high)
        kept = self._aligned(dropped, low, high)
        dropped, kept = self._clipped_alike(dropped, kept)
        cells = measure(dropped, kept, rate)
        times = low / rate + (np.arange(cells.dropped.shape[1]) + 0.625) * cells.seconds
        span = Span(start / rate, end / rate)
        is_ours = (times > span.start - cells.seconds) & (times < span.end + cells.seconds)
        from_end = np.minimum(times - first / rate, last / rate - times)
        from_cut = np.minimum(times - self._line.reach.start, self._line.reach.end - times)
        from_end = np.minimum(from_end, from_cut)
        is_inner = is_ours & (from_end > _SILENT_AT_ENDS)
        is_audible = bool(np.any(cells.dropped[:, is_ours] > AUDIBLE))
        is_audible |= bool(np.any(cells.dropped[:, is_ours][..., cells.core].sum(axis=2) > FAINT))
        if is_audible:
            self._audible[1:] = [span]
        self._blocks.append(_Block(span, cells.products))

        is_rough = not ours.track.is_lossless and ours.bit_rate < _ROUGH_BELOW * ours.track.channels
        leeway = ROUGH if is_rough else FINE
        # An encoder loses the ends of a sound that the kept file has. Where it has none, every moment counts.
        lost = _LOST_AT_ENDS if cells.kept.sum() > cells.dropped.sum() / 2 else -1.0
        for why, flags in moments(cells, leeway):
            flags &= is_inner if why == reasons.CORRECTED else is_ours & (from_end > lost)
            self._losses += [SoundLoss(why, each) for each in flagged_spans(flags, times, cells.seconds, span)]
        if not is_audible or cells.kept.sum() < cells.dropped.sum() / 4:
            return
        fitted = cells.mix.astype(np.float32) @ kept
        packets = (np.array([at for at in ours.packets if low <= at < high]) - low) / rate
        self._on_block(Compared(span, cells, times, is_inner, dropped, kept, fitted, packets, rate, is_rough))
        for why, places in clicks(dropped, fitted, rate) if leeway is FINE else ():
            inside = places[(places > _LOST_AT_ENDS) & (places < (high - low) / rate - _LOST_AT_ENDS)] + low / rate
            self._losses += [SoundLoss(why, Span(time, time).widened(0.02)) for time in inside.tolist()]
        self._losses += [SoundLoss(why, span) for why in throughout(cells, dropped, fitted, rate, leeway)]
        if abs(self._lag) > SYNC_TOLERANCE * rate:
            self._losses.append(SoundLoss(reasons.SYNC, span))
        inner = np.flatnonzero(is_inner & (times > low / rate + 0.1) & (times < high / rate - 0.1))
        inner = inner if len(inner) else np.arange(len(times))
        top = min(reader.track.rate for reader in (ours, *self._theirs)) / 2
        self._agreement.add(cells, slice(inner[0], inner[-1] + 1), top)

    def _aligned(self, dropped: Samples, low: int, high: int) -> Samples:
        """The kept channels at the place where they best fit."""
        if not self._theirs:
            return np.zeros_like(dropped[:1])
        reach = int(REACH * self._rate)
        kept = np.vstack([each.read(low + self._shift - reach, high + self._shift + reach) for each in self._theirs])
        is_settled = self._has_lag and fits(dropped, kept[:, reach + self._lag :][:, : high - low])
        if not is_settled and np.abs(dropped).max() ** 2 > FAINT:
            self._lag = find_lag(dropped, kept, self._rate)
            self._has_lag = abs(self._lag) <= SYNC_TOLERANCE * self._rate
        return kept[:, reach + self._lag :][:, : high - low]

    def _clipped_alike(self, dropped: Samples, kept: Samples) -> tuple[Samples, Samples]:
        """A lossy file's peaks may pass full scale, where a lossless file that was decoded from it cuts them off."""
        ours, theirs = self._ours.track.is_lossless, all(each.track.is_lossless for each in self._theirs)
        if ours != theirs and _FULL_SCALE <= np.abs(dropped if ours else kept).max() <= 1:
            return dropped.clip(-1, 1), kept.clip(-1, 1)
        return dropped, kept

    def _unsteady(self) -> Iterator[SoundLoss]:
        """The blocks whose level or mix is not that of the whole."""
        channels = self._ours.track.channels
        whole = np.sum([block.products * block.span.seconds for block in self._blocks], axis=0)
        mix = best_mix(whole, channels)
        for span, products in self._blocks:
            rest = np.diag(left_over(products, mix))
            own_rest = np.diag(left_over(products, best_mix(products, channels)))
            power = np.diag(products)[:channels]
            is_unsteady = rest - 2 * own_rest > _UNSTEADY * (power + 0.01 * power.max()) + AUDIBLE
            if span.seconds > 2 * _SILENT_AT_ENDS and is_unsteady.any():
                yield SoundLoss(reasons.CORRECTED, span)


def _coding(readers: Sequence[ChannelReader]) -> Coding:
    tracks = [reader.track for reader in readers]
    return Coding(
        is_lossless=all(track.is_lossless for track in tracks),
        is_deep=all(track.is_deep for track in tracks),
        rate=min(track.rate for track in tracks),
        channels=sum(track.channels for track in tracks),
        bit_rate=min(reader.bit_rate for reader in readers) * len(readers),
    )


def flagged_spans(flags: Flags, times: Values, seconds: float, within: Span) -> Iterator[Span]:
    for first, after in runs_in(flags):
        start, end = float(times[first]) - seconds, float(times[after - 1]) + seconds
        yield Span(max(start, within.start), min(end, within.end))
