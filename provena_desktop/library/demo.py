"""A small made-up library, with something in every tier, on which to try the program."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from provena_desktop.library.demo_film import Piece, write_film
from provena_desktop.library.demo_footage import Aerial
from provena_desktop.library.demo_lettering import lettered
from provena_desktop.media.picture import Pixels
from provena_desktop.media.writer import Encoding
from provena_desktop.model.errors import Refusal


def make_demo(folder: Path) -> None:
    """Draws the demo's clips in a folder that is new or empty."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder}: the demo needs a folder that is new or empty")
        _draw_clips(folder)
    except OSError as error:
        raise Refusal(f"{folder}: {error.strerror}") from error


def _draw_clips(folder: Path) -> None:
    def write(name: str, pieces: Sequence[Piece], size: tuple[int, int] = (640, 360), crf: int = 22) -> None:
        options = {"preset": "ultrafast", "crf": str(crf), "g": "24", "deblock": "0:0"}
        write_film(folder / name, pieces, size, Encoding(rate=24, options=options))

    islands, glacier, canyon, autumn = (Piece(Aerial(seed), 8, tunes=[seed]) for seed in range(4))
    lookout = Piece(Aerial(4, fixed_camera=True), 5, tunes=[4])

    write("Camera/Island flight.mp4", [islands])
    write("Camera/Glacier bay.mp4", [glacier])
    write("Camera/Red canyon.mp4", [canyon])
    write("Camera/Lookout, morning.mp4", [lookout])
    write("Camera/Lookout, noon.mp4", [lookout._replace(start=300)])
    write("Exports/Island flight (small).mp4", [islands], size=(426, 240), crf=28)
    write("Exports/Glacier bay, best part.mp4", [glacier._replace(start=2, seconds=4.5)], crf=25)
    write("Exports/Holiday reel.mp4", [autumn._replace(seconds=4), islands._replace(start=3, seconds=4)], crf=25)
    write("Downloads/balloons from above.mp4", [canyon._replace(start=1, seconds=6, edit=_reposted)], crf=27)
    (folder / "Backup").mkdir()
    shutil.copyfile(folder / "Camera/Glacier bay.mp4", folder / "Backup/Glacier bay copy.mp4")


def _reposted(pixels: Pixels, _time: float) -> Pixels:
    return lettered(pixels[:, ::-1], "Balloons from above", down=0.88, size=0.055)
