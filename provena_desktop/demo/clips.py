"""A small made-up library, with something in every tier, on which to try the program."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from provena_desktop.demo.film import Piece, write_film
from provena_desktop.demo.footage import Aerial
from provena_desktop.demo.lettering import lettered
from provena_desktop.demo.photos import draw_photos
from provena_desktop.demo.recordings import make_recordings
from provena_desktop.media.picture import Pixels
from provena_desktop.media.writer import Encoding
from provena_desktop.model.errors import Refusal


def make_demo(folder: Path) -> None:
    """Makes the demo's clips, photos and recordings in a folder that is new or empty."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal("{0}: the demo needs a folder that is new or empty", folder)
        _draw_clips(folder)
        draw_photos(folder / "Photos")
        make_recordings(folder / "Recordings")
    except OSError as error:
        raise Refusal("{0}: {1}", folder, error.strerror) from error


class _Clip(NamedTuple):
    name: str
    pieces: Sequence[Piece]
    crf: int = 23
    size: tuple[int, int] = (640, 360)


def _draw_clips(folder: Path) -> None:
    def write(clip: _Clip) -> None:
        options = {"preset": "ultrafast", "crf": str(clip.crf), "g": "20", "deblock": "0:0"}
        write_film(folder / clip.name, clip.pieces, clip.size, Encoding(rate=20, options=options))

    islands, glacier, canyon, autumn = (Piece(Aerial(seed), 6, tunes=[seed]) for seed in range(4))
    lookout = Piece(Aerial(4, fixed_camera=True), 4, tunes=[4])
    clips = [
        _Clip("Camera/Island flight.mp4", [islands]),
        _Clip("Camera/Glacier bay.mp4", [glacier]),
        _Clip("Camera/Red canyon.mp4", [canyon]),
        _Clip("Camera/Lookout, morning.mp4", [lookout]),
        _Clip("Camera/Lookout, noon.mp4", [lookout._replace(start=300)]),
        _Clip("Exports/Island flight (small).mp4", [islands], crf=28, size=(426, 240)),
        _Clip("Exports/Glacier bay, best part.mp4", [glacier._replace(start=1.5, seconds=3.5)], crf=25),
        _Clip("Exports/Holiday reel.mp4", [autumn._replace(seconds=3), islands._replace(start=2, seconds=3)], crf=25),
        _Clip(
            "Downloads/balloons from above.mp4", [canyon._replace(start=1, seconds=4.5, edit=_reposted)], 27, (480, 270)
        ),
    ]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, clips))
    (folder / "Backup").mkdir()
    shutil.copyfile(folder / "Camera/Glacier bay.mp4", folder / "Backup/Glacier bay copy.mp4")
    shutil.copyfile(folder / "Camera/Lookout, noon.mp4", folder / "Backup/Lookout, noon.mp4")


def _reposted(pixels: Pixels, _time: float) -> Pixels:
    return lettered(pixels[:, ::-1], "Balloons from above", down=0.88, size=0.055)
