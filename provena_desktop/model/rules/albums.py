"""No suggestion picks a hole in an album. Its tracks go together, for the tracks of one other folder, or not at all."""

from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path

from provena_desktop.model.files import File
from provena_desktop.model.places.albums import Album
from provena_desktop.model.rules.dossier import Dossier


class Albums:
    """What the albums of one dossier allow."""

    def __init__(self, dossier: Dossier) -> None:
        self._dossier = dossier
        self._is_copied_in = cache(self._look_for_copies)

    def at_stake(self, file: File, kept: File) -> Album:
        """The tracks that must all go, if this file is to. A second copy in the album's own folder leaves no hole."""
        return frozenset() if kept.path.parent == file.path.parent else self._dossier.sources.around(file).album

    def could_go(self, file: File, kept: File) -> bool:
        """Whether each track has a copy in the keeper's folder."""
        return self._is_copied_in(self.at_stake(file, kept), kept.path.parent)

    def leaves_hole(self, file: File, kept: File, leaving: Container[int]) -> bool:
        tracks = map(self._dossier.inventory.file_at, self.at_stake(file, kept))
        return not all(track and track.id in leaving for track in tracks)

    def tracks_with(self, file: File) -> Iterator[int]:
        """The IDs of its album's files."""
        tracks = map(self._dossier.inventory.file_at, self._dossier.sources.around(file).album)
        return (track.id for track in tracks if track)

    def _look_for_copies(self, album: Album, folder: Path) -> bool:
        inventory = self._dossier.inventory
        return all(
            track and any(copy.path.parent == folder for copy, _ in inventory.copies_of(track))
            for track in map(inventory.file_at, album)
        )
