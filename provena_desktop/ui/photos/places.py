"""Asking where the two photos in a viewer differ."""

from functools import partial

from PySide6.QtCore import QObject

from provena_desktop.jobs.job import Job
from provena_desktop.library.review.differences import find_places, known_places
from provena_desktop.model.framing import Rect
from provena_desktop.model.match import Change, Kind
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.ui.photos.pair import area_of
from provena_desktop.ui.photos.viewer import PhotoViewer
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest

# Seconds that a pair must stay in view before its files are read, so that paging through groups reads none.
_LINGER = 0.3


class Places(QObject):
    """Draws what the library knows. The files are read for it only if their match says that one is retouched."""

    def __init__(self, library: OpenLibrary, viewer: PhotoViewer) -> None:
        super().__init__(viewer)
        self._library, self._viewer = library, viewer
        self._answers, self._job = Latest(library.background, self), Job()
        self._pair: Pair | None = None
        self._is_read = False
        library.closing.connect(self.stop)

    def follow(self, method: int) -> None:
        """Call it when the viewer's pair has changed, or more may be known of it. `method` is that of A."""
        subjects, _, match = self._viewer.canvas.pair
        is_copy = match is not None and match.kind is Kind.COPY and all(each.time is None for each in subjects)
        pair = Pair(subjects[0].file, subjects[1].file, [match]) if match and is_copy else None
        if pair != self._pair:
            self.stop()
            self._pair = pair
        if pair and not self._is_read:
            self._answers.run(partial(known_places, self._library.gatherer, pair), partial(self._take, pair, method))

    def stop(self) -> None:
        self._answers.forget()
        self._job.cancel()
        self._job, self._is_read = Job(), False

    def _take(self, pair: Pair, method: int, places: list[Rect] | None) -> None:
        def read(job: Job) -> list[Rect]:
            job.sleep(_LINGER)
            return find_places(job, pair, method)

        if places is not None:
            self._show(places)
        elif Change.RETOUCHED in pair.matches[0].changes:
            self._is_read = True
            # The viewer says why a file cannot be read.
            self._answers.run(partial(read, self._job), self._show, lambda _: None)

    def _show(self, places: list[Rect]) -> None:
        self._viewer.show_places(list(map(area_of, places)))
