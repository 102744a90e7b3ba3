"""Whether coding alone explains how a dropped recording differs from the kept one.

The kept sound is coded afresh as the dropped file was. A real copy lies about as far from it as that fresh one does.
A file that lies much closer is the kept one's source. One that lies much further is no copy of it: something was added,
or the kept file has been through a codec of its own, as a FLAC that was made from a poor MP3 has.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.audio.verify import reasons
from provena_desktop.kinds.audio.verify.phase_lead import has_phase_lead
from provena_desktop.kinds.audio.verify.rounding import is_rounded
from provena_desktop.kinds.audio.verify.transforms import transform_of
from provena_desktop.kinds.sound_check.cells import AUDIBLE, Cells, Values, measure
from provena_desktop.kinds.sound_check.differences import nearby, windows
from provena_desktop.kinds.sound_check.generation import ROUNDING, agreed_bits, noise_floor
from provena_desktop.kinds.sound_check.lag import REACH, find_lag
from provena_desktop.kinds.sound_check.reasons import OTHER
from provena_desktop.kinds.sound_check.stretch import Compared, flagged_spans
from provena_desktop.media.recordings.recoding import Coding, recodings
from provena_desktop.model.proof import Later, SoundLoss
from provena_desktop.model.spans import Span

# A copy's agreement for each bit that it spends, over a fresh copy's. A wider range drops the copies of odder
# encoders, and in the end a file that is as good as its keeper.
_LEAST_AGREEMENT, _MOST_AGREEMENT = 0.79, 1.25
# The same, from which the dropped file is named the earlier. Lower values take a fine encoder's copy for that.
_SURELY_SOURCE = 1.5
# The share of the best fresh copy's agreement below which another is passed over. Lower values excuse added sounds.
_POOR_ENCODER = 0.78
# Decibels by which a copy's noise may pass a fresh copy's, over a block. Higher values allow a noisier keeper.
_MOST_NOISE = 4.5
# Times a fresh copy's noise from which a moment has a sound of its own, and the cells in such a moment. Lower values
# hear fainter additions, and take another encoder's habits for them.
_STANDS_OUT, _MOMENT = 12.0, 7
# The unexplained share of the power below which two sounds are the same, and that which then stands out in one cell.
_SAME, _RETOUCHED = 1e-5, 1e-4
# Samples by which a fresh copy is moved, so that its frames cannot fall on those of an earlier coding.
_OFF_GRID = 211


class _Probe(NamedTuple):
    score: float
    block: Compared


class CodingNoise:
    """Is given each block of one track in turn, and keeps the two that are worth coding afresh."""

    def __init__(self) -> None:
        self.is_same = True
        """Whether the two sounds differ only by rounding, and by a level or mix."""
        self.retouched: list[SoundLoss] = []
        """Where sound that is otherwise the same differs."""
        self._richest: _Probe | None = None
        self._oddest: _Probe | None = None

    def add(self, block: Compared) -> None:
        cells, inner = block.cells, block.is_inner
        if not inner.any():
            return
        power, rest = _in_core(cells, cells.dropped), _in_core(cells, cells.rest)
        excess = (rest - 16 * ROUNDING * len(cells.rest)) / (nearby(power) + AUDIBLE)
        is_same = bool(np.median(excess[0, inner & (power[0] >= np.median(power[0, inner]))]) < _SAME)
        self.is_same &= is_same
        if is_same:
            spans = flagged_spans((excess[0] > _RETOUCHED) & inner, block.times, cells.seconds, block.span)
            self.retouched += [SoundLoss(OTHER, span) for span in spans]
        shares = windows(excess, _MOMENT).mean(axis=-1)[0, inner]
        richness = _Probe(float(_bits(block.cells, block) * inner.sum()), block)
        self._richest = max(filter(None, (self._richest, richness)), key=lambda probe: probe.score)
        self._oddest = max(filter(None, (self._oddest, _Probe(shares.max(), block))), key=lambda probe: probe.score)

    def agrees_beyond(self, coding: Callable[[Span], Coding], times: float) -> bool:
        """Whether the sounds agree by so many times the bits of a file, as one that was decoded from it does."""
        block = self._richest.block if self._richest else None
        return bool(block and _bits(block.cells, block) > times * coding(block.span).bit_rate > 0)

    def judge(self, coding: Callable[[Span], Coding]) -> tuple[list[SoundLoss], Later]:
        """For a dropped track that is lossy, and that seems the later by its bit rate."""
        blocks = {probe.block.span: probe.block for probe in (self._richest, self._oddest) if probe}
        verdicts = [_judge_block(block, coding(span)) for span, block in blocks.items()]
        return [loss for losses, _ in verdicts for loss in losses], verdicts[0][1] if verdicts else Later.NEITHER

    def shows_direction(self, coding: Callable[[Span], Coding], is_kept_cleared: bool) -> bool:
        """Whether the dropped track's codec ran on the kept sound. The reverse would leave just as much noise."""
        if not self._richest:
            return False
        block = self._richest.block
        codec, rate, *_ = coding(block.span)
        if codec == "opus":
            return has_phase_lead(block)
        transform = transform_of(codec)
        return transform is not None and is_rounded(block, rate, transform, is_kept_cleared)

    def may_be_source(self, coding: Callable[[Span], Coding]) -> bool:
        """Whether the kept track's own `coding` would explain the difference just as well."""
        if not self._richest:
            return True
        block = self._richest.block
        cells = measure(block.fitted, block.dropped, block.rate)
        turned = block._replace(cells=cells, dropped=block.fitted, fitted=block.dropped)
        return not _judge_block(turned, coding(block.span))[0]


def _judge_block(block: Compared, coding: Coding) -> tuple[list[SoundLoss], Later]:
    """The dropped sound is a copy if it is like the fresh copy of any encoder that does its job."""
    verdict, best = (list[SoundLoss](), Later.NEITHER), 0.0
    for fresh, spent in _fresh_copies(block, coding):
        best = max(best, own := _bits(fresh, block) / spent)
        if own <= _POOR_ENCODER * best:
            continue
        agreement = _bits(block.cells, block) / coding.bit_rate / own
        if agreement < _LEAST_AGREEMENT or _more_noise(block, fresh) > _MOST_NOISE:
            verdict = [SoundLoss(reasons.UNEXPLAINED, block.span)], Later.NEITHER
        elif added := list(_standing_out(block, fresh)):
            verdict = added, Later.NEITHER
        elif agreement > _MOST_AGREEMENT:
            verdict = [], Later.KEPT if agreement > _SURELY_SOURCE else Later.NEITHER
        else:
            return [], Later.DROPPED
    return verdict


def _in_core(cells: Cells, power: Values) -> Values:
    in_core: Values = power[..., cells.core].sum(axis=(0, 2))[None]
    return in_core


def _bits(cells: Cells, block: Compared) -> float:
    """A second, in the block's own cells."""
    return float((agreed_bits(cells)[:, block.is_inner] @ np.diff(cells.edges)).mean(axis=1).sum())


def _fresh_copies(block: Compared, coding: Coding) -> Iterator[tuple[Cells, float]]:
    """How the kept sound compares with each fresh copy of it, and the bit rate of that."""
    reach, length = int(REACH * block.rate), block.fitted.shape[1]
    moved = np.pad(block.fitted, ((0, 0), (_OFF_GRID, 0)))
    for fresh, spent in recodings(moved, block.rate, coding) if coding.bit_rate else ():
        around = np.pad(fresh, ((0, 0), (reach, reach + length)))[:, : length + 2 * reach]
        start = reach + find_lag(block.fitted, around, block.rate)
        yield measure(around[:, start : start + length], block.fitted, block.rate), spent


def _more_noise(block: Compared, fresh: Cells) -> float:
    """In decibels, over the cells that either coding keeps."""
    cells, floor = block.cells, noise_floor(fresh)
    weights = (np.maximum(agreed_bits(cells), agreed_bits(fresh)) > 2) * block.is_inner[:, None] * np.diff(cells.edges)
    return float((10 * np.log10((cells.rest + floor) / (fresh.rest + floor)) * weights).sum() / (weights.sum() + 1))


def _standing_out(block: Compared, fresh: Cells) -> Iterator[SoundLoss]:
    cells = block.cells
    expected = _STANDS_OUT * nearby(_in_core(fresh, fresh.rest), 2) + AUDIBLE
    is_lasting = windows(_in_core(cells, cells.rest) > expected, _MOMENT).mean(axis=-1)[0] > 0.7
    spans = flagged_spans(is_lasting & block.is_inner, block.times, cells.seconds, block.span)
    return (SoundLoss(OTHER, span) for span in spans)
