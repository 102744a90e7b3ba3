"""What a library holds at one moment. Groups, suggestions and plans are all worked out from it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from provena_desktop.model import spans
from provena_desktop.model.match import Difference, Kind, Match, exact_match
from provena_desktop.model.spans import Span
from provena_desktop.model.video import File, Video

SLACK = 0.5
"""Seconds by which a match may fall short of an end."""

CROWD = 100
"""Footage that more videos share is stored as each video against one representative."""

VideoPair = tuple[int, int]
Partners = Mapping[int, Sequence[Match]]


def pair_of(one: int, other: int) -> VideoPair:
    return min(one, other), max(one, other)


class Inventory:
    def __init__(
        self,
        videos: Iterable[Video],
        files: Iterable[File],
        matches: Iterable[Match],
        dismissed: Iterable[VideoPair] = (),
        differences: Mapping[VideoPair, Sequence[Difference]] | None = None,
    ) -> None:
        self.videos = {video.id: video for video in videos}
        self.files = {file.id: file for file in files}
        self.dismissed = frozenset(dismissed)
        self.differences = dict(differences or {})
        """What the check before a move found, for each dropped video and the video that was to stay."""
        self._files_of: dict[int, list[File]] = defaultdict(list)
        rotted: dict[int, list[File]] = defaultdict(list)
        for file in self.files.values():
            if file.video is not None:
                self._files_of[file.video].append(file)
            elif file.rotted_from is not None:
                rotted[file.rotted_from].append(file)
        self.rotted_copies = dict(rotted)
        """By video, the files that held some of its footage until they were damaged on disk."""
        self._matches_of: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            a, b = match.a.video, match.b.video
            for one, other in ((a, b), (b, a)) if rotted and match.kind is Kind.COPY else ():
                if other in rotted:
                    self.rotted_copies.setdefault(one, rotted[other])
            if a in self._files_of and b in self._files_of and pair_of(a, b) not in self.dismissed:
                self._matches_of[a].append(match)
                self._matches_of[b].append(match)

    def video_of(self, file: File) -> Video:
        """A file that has not been read yet has a video of which nothing is known."""
        return Video(0, "") if file.video is None else self.videos[file.video]

    def files_of(self, video: int) -> Sequence[File]:
        return self._files_of.get(video, ())

    def has_exact_copies(self, video: int) -> bool:
        return len(self.files_of(video)) > 1 and (video, video) not in self.dismissed

    def is_representative(self, video: int) -> bool:
        """Whether a crowd of videos match it at one and the same moment."""
        matches = self._matches_of.get(video, ())
        if len(matches) < CROWD:
            return False
        own = [(match.a if match.a.video == video else match.b).span for match in matches]
        edges = sorted(edge for span in own for edge in ((span.start, 1), (span.end, -1)))
        return max(accumulate(step for _, step in edges)) >= CROWD

    def partner_ids(self, video: int) -> set[int]:
        return {side.video for match in self._matches_of.get(video, ()) for side in (match.a, match.b)} - {video}

    def partners(self, video: int, kind: Kind | None = None) -> Partners:
        """The other videos that match this one, each with its matches in order, seen from this one."""
        found: dict[int, list[Match]] = {}
        for stored in self._matches_of.get(video, ()):
            if kind is None or stored.kind is kind:
                match = stored.seen_from(video)
                found.setdefault(match.b.video, []).append(match)
        for matches in found.values():
            matches.sort(key=lambda match: (match.a.span, match.b.span))
        return found

    def copies_of(self, file: File) -> list[tuple[File, Sequence[Match]]]:
        """Every other file that holds some of this one's footage, by `exact` or `copy` matches."""
        video = self.video_of(file)
        partners = dict(self.partners(video.id, Kind.COPY))
        if self.has_exact_copies(video.id):
            partners[video.id] = [exact_match(video.id, video.facts.seconds)]
        return [
            (other, matches)
            for partner, matches in partners.items()
            for other in self.files_of(partner)
            if other.id != file.id
        ]

    def unique_spans(self, file: File) -> list[Span]:
        """The seconds of a file that are found nowhere else."""
        video = self.video_of(file)
        if self.has_exact_copies(video.id):
            return []
        matches = (match for matches in self.partners(video.id, Kind.COPY).values() for match in matches)
        return uncovered(video, (match.a.span for match in matches))

    def coverages(self, matches: Sequence[Match]) -> tuple[float, float]:
        """The share of `a` that is in `b`, and of `b` that is in `a`, for the matches of one pair."""
        a, b = self.videos[matches[0].a.video], self.videos[matches[0].b.video]
        return coverage(a, [match.a.span for match in matches]), coverage(b, [match.b.span for match in matches])


def coverage(video: Video, matched: Sequence[Span]) -> float:
    """The share of a video's seconds that these spans cover, blank seconds aside."""
    facts = video.facts
    if facts.blank and (footage := facts.footage):
        return spans.total(spans.intersect(footage, matched)) / spans.total(footage)
    return min(spans.total(matched) / facts.seconds, 1.0) if facts.seconds else 1.0


def uncovered(video: Video, matched: Iterable[Span]) -> list[Span]:
    """A video's footage outside these spans, but for the slack at their ends."""
    covered = spans.merge(matched)
    edges = {edge for span in covered for edge in span}
    return [gap for gap in spans.subtract(video.facts.footage, covered) if gap.seconds > SLACK or edges.isdisjoint(gap)]
