"""Random libraries whose videos are windows on one long recording, so that the truth is known."""

from itertools import combinations

from hypothesis import strategies as st

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import File, Stamp, Status
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.parts import Parts
from provena_desktop.model.places.surroundings import Surroundings
from provena_desktop.model.proof import Proof, SameStreams
from provena_desktop.model.rules.dossier import Dossier
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span


@st.composite
def libraries(draw):
    """Each video's window, and the videos, files and matches."""
    starts_and_lengths = draw(st.lists(st.tuples(st.integers(0, 8), st.integers(1, 8)), min_size=1, max_size=7))
    windows = {video: Span(3 * at, 3 * (at + length)) for video, (at, length) in enumerate(starts_and_lengths, 1)}
    videos = [Content(video, f"sha{video}", Facts(window.seconds, 640, 360)) for video, window in windows.items()]
    files = []
    for number, video in enumerate([*windows, *draw(st.lists(st.sampled_from(list(windows)), max_size=3))], 1):
        status = draw(st.sampled_from([Status.OK] * 5 + [Status.OFFLINE]))
        stamp, is_protected = Stamp(100 * video, draw(st.integers(0, 3)), str(number)), draw(st.integers(0, 7)) == 7
        files.append(File(number, f"/{number % 3}/{number}.mp4", video, stamp, status, protected=is_protected))
    matches = []
    for pair in combinations(windows, 2):
        start, end = max(windows[video].start for video in pair), min(windows[video].end for video in pair)
        if end > start:
            sides = (Side(video, Span(start - windows[video].start, end - windows[video].start)) for video in pair)
            matches.append(Match(*sides, draw(st.sampled_from([Rule.MOTION_AGREES] * 4 + [Rule.BORDERLINE]))))
    return windows, videos, files, matches


def reshuffled(library, chance):
    _, videos, files, matches = library
    turned = [chance.choice([match, match.swapped]) for match in matches]
    return Inventory(*(chance.sample(part, len(part)) for part in (videos, files, turned)))


class Shown:
    """Evidence that every copy has the same streams as its partner, and that no file has anything else."""

    def parts(self, file):
        return Parts(is_complete=True)

    def proof(self, pair):
        return Proof(SameStreams(True, True))

    def around(self, file):
        return Surroundings()

    def sidecar_tags(self, file):
        return ()


def dossier(inventory, sources=None):
    return Dossier(inventory, Ranking(inventory), sources or Shown())
