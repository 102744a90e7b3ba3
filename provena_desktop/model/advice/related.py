"""Related shots: the same scene from another camera, take or moment. They are shown, and never lead to a drop."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from provena_desktop.model.files import File

# Similarity to its anchor, up to 1, that a shot needs to join a group. Lower values give larger, looser groups.
DEFAULT_SIMILARITY = 0.75
# The lowest similarity that the user can choose. Lower values keep more neighbours for each shot.
LEAST_SIMILARITY = 0.5


class Shot(NamedTuple):
    """One shot of a video, represented by a single frame."""

    file: File
    content: int
    time: float
    """The time, in seconds, of the frame that stands for it."""


class Neighbour(NamedTuple):
    """A shot that resembles another, and how closely."""

    shot: int
    """Its place among the shots."""
    similarity: float


RelatedGroup = list[tuple[Shot, float]]
"""The anchor first, each shot with its similarity to that. No two are of one video, or of videos that are copies."""


class Relations(NamedTuple):
    """Every shot with its nearest neighbours, from which groups are made at any similarity."""

    shots: Sequence[Shot]
    neighbours: Sequence[Sequence[Neighbour]]
    """For each shot, the most similar first."""
    are_copies: Callable[[int, int], bool]
    """Whether two contents, given by ID, are copies. A content is a copy of itself."""

    def groups(self, least_similarity: float = DEFAULT_SIMILARITY) -> list[RelatedGroup]:
        """Groups of related shots, the largest first. Every shot is like its anchor, so groups do not chain."""
        groups: list[RelatedGroup] = []
        contents_of_groups: dict[int, list[set[int]]] = {}
        for group in sorted(self._around_anchors(least_similarity), key=len, reverse=True):
            contents = {shot.content for shot, _ in group}
            # Two videos that share a scene in many shots make one group.
            if len(group) > 1 and not any(
                contents <= other for other in contents_of_groups.get(group[0][0].content, ())
            ):
                groups.append(group)
                for content in contents:
                    contents_of_groups.setdefault(content, []).append(contents)
        return groups

    def _around_anchors(self, least_similarity: float) -> Iterator[RelatedGroup]:
        close = [[other for other in near if other.similarity >= least_similarity] for near in self.neighbours]
        taken: set[int] = set()
        for anchor in sorted(range(len(close)), key=lambda shot: -sum(other.similarity for other in close[shot])):
            if anchor in taken:
                continue
            taken.add(anchor)
            group = [(self.shots[anchor], 1.0)]
            for place, similarity in close[anchor]:
                shot = self.shots[place]
                if place not in taken and not any(self.are_copies(shot.content, other.content) for other, _ in group):
                    group.append((shot, similarity))
                taken.add(place)
            yield group
