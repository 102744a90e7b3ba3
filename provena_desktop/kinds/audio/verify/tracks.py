"""Whether a kept recording holds all of a dropped one's sound, and which of them came first."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from math import inf
from pathlib import Path

from provena_desktop.kinds.audio.verify import reasons
from provena_desktop.kinds.audio.verify.coding_noise import CodingNoise
from provena_desktop.kinds.audio.verify.mastering import Mastering
from provena_desktop.kinds.sound_check import reasons as shared
from provena_desktop.kinds.sound_check.compare import compare_tracks
from provena_desktop.kinds.sound_check.generation import MADE_FROM_LIGHTER
from provena_desktop.kinds.sound_check.lines import Line, lines_of
from provena_desktop.kinds.sound_check.stretch import Compared, Outcome, compare_along
from provena_desktop.media.channels import ChannelReader, Track, tracks_from
from provena_desktop.media.recordings.packets import StoredSound, read_stored
from provena_desktop.media.recordings.recoding import Coding
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Change, Match, all_changes
from provena_desktop.model.proof import Later, SoundFinding, SoundLoss
from provena_desktop.model.spans import Span

# Times the dropped file's bit rate below which a lossy keeper is tried as a copy of it. Higher values are slower.
_RIVAL = 2.5


class Recording:
    """One side of a pair, with its seconds counted from its first sample. Raises `Unreadable`."""

    def __init__(self, path: Path, on_progress: Callable[[], None]) -> None:
        self.stored: Mapping[int, StoredSound]
        self.stored, self.is_whole = read_stored(path, on_progress)
        if not (tracks := tracks_from(path, 0.0)):
            raise Unreadable("its sound could not be decoded")
        with closing(ChannelReader(tracks[0], tracks[0].rate, 0, on_progress)) as reader:
            self.tracks = [track._replace(origin=(reader.first or 0) / tracks[0].rate) for track in tracks]

    def coding(self, track: Track, span: Span) -> Coding:
        stored = self.stored[track.stream]
        return Coding(stored.codec, track.rate, stored.bit_rate(span), stored.is_steady)

    def has_packets_of(self, other: "Recording") -> bool:
        digests = {each.digest for each in self.stored.values()}
        return self.is_whole and other.is_whole and all(each.digest in digests for each in other.stored.values())


class Comparison:
    """Of one dropped recording with one kept. Side `a` of each match is the dropped one."""

    def __init__(
        self, dropped: Recording, kept: Recording, matches: Sequence[Match], on_progress: Callable[[], None]
    ) -> None:
        self._dropped, self._kept, self._on_progress = dropped, kept, on_progress
        self._is_level_known = Change.LEVEL in all_changes(matches)
        self._is_heard = False
        self.is_same = True
        """Whether the sounds differ by no more than rounding, wherever both have any."""
        self.finding: SoundFinding = compare_tracks(dropped.tracks, kept.tracks, lines_of(matches), self._along)
        if not self._is_heard:  # it was matched, so it is not silent: a recorder's floats keep sound at any level
            faint = (SoundLoss(reasons.FAINT, match.a.span) for match in matches)
            self.finding = SoundFinding((*self.finding.losses, *faint))

    def _along(self, line: Line, track: Track, others: Sequence[Track]) -> Outcome:
        mastering, noise = Mastering(), CodingNoise()

        def look_closer(block: Compared) -> None:
            mastering.add(block)
            noise.add(block)

        outcome = compare_along(line, track, others, self._on_progress, look_closer)
        # With no picture to keep in sync with, sound that has slipped has been cut.
        losses = [loss._replace(why=shared.OTHER) if loss.why == shared.SYNC else loss for loss in outcome.losses]
        if not outcome.is_audible or not others:
            return outcome._replace(losses=losses)
        self._is_heard = True
        self.is_same &= noise.is_same
        if own := list(mastering.losses()):
            return Outcome(own + losses, Later.NEITHER, True)
        later = outcome.later
        if track.is_lossless or later is not Later.DROPPED:
            losses += noise.retouched
        is_unmixed = [track.channels] == [other.channels for other in others]
        if is_unmixed and mastering.has_own_level and not self._is_level_known:
            losses.append(SoundLoss(reasons.LEVEL, line.span))
        source = others[0]

        def kept_coding(span: Span) -> Coding:
            return self._kept.coding(source, Span(*map(line.time_in_kept, span)))

        if track.is_lossless:
            if later is not Later.DROPPED and track.rate > max(other.rate for other in others):
                losses.append(SoundLoss(reasons.RATE, line.span))
            if later is Later.KEPT and not source.is_lossless and noise.agrees_beyond(kept_coding, MADE_FROM_LIGHTER):
                later = Later.NEITHER
        elif later is Later.DROPPED and not losses:
            coding = partial(self._dropped.coding, track)
            losses, later = noise.judge(coding)
            heavier = inf
            if is_unmixed and not source.is_lossless:
                heavier = kept_coding(line.span).bit_rate / (coding(line.span).bit_rate + 1)
            is_rival = heavier < _RIVAL
            if not losses and heavier < 1 and noise.agrees_beyond(kept_coding, MADE_FROM_LIGHTER):
                later = Later.DROPPED
            elif later is Later.DROPPED and (
                not noise.shows_direction(coding, is_rival) or (is_rival and noise.may_be_source(kept_coding))
            ):
                later = Later.NEITHER
        return Outcome(losses, later, True)
