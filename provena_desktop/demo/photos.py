"""Made-up photos: copies, a crop, a retouch and a burst."""

import shutil
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageFilter

from provena_desktop.demo.footage import Aerial

_SIZE = 1280, 720
_BURST_BLUR = 1.4, 0.0, 0.8  # in pixels, for each frame


def take_photo(seed: int, time: float = 0.0, size: tuple[int, int] = _SIZE) -> Image.Image:
    """One exposure of a scene, with a sensor's noise of its own."""
    pixels = Aerial(seed)(time, *size)
    noise = np.random.default_rng([seed, 5, round(time * 1000)]).normal(0, 2, (*pixels.shape[:2], 1))
    return Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8))


def camera_tags(second: int) -> Image.Exif:
    tags = Image.Exif()
    tags[ExifTags.Base.Make], tags[ExifTags.Base.Model] = "Provena", "Demo camera"
    tags.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = (
        f"2024:06:01 10:{second // 60:02}:{second % 60:02}"
    )
    return tags


def draw_photos(folder: Path) -> None:
    def save(name: str, photo: Image.Image, quality: int = 92, second: int | None = None) -> Image.Image:
        """Gives the photo as it was stored, which is what a copy is made from."""
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        photo.save(path, quality=quality, exif=b"" if second is None else camera_tags(second))
        with Image.open(path) as stored:
            return stored.copy()

    lagoon = save("Camera/Lagoon.jpg", take_photo(10), second=0)
    save("Shared/Lagoon (small).jpg", lagoon.resize((640, 360), Image.Resampling.LANCZOS), 70)
    save("Edits/Lagoon, square.jpg", lagoon.crop((400, 40, 1040, 680)), 85)
    shutil.copyfile(folder / "Camera/Lagoon.jpg", folder / "Shared/Lagoon copy.jpg")

    dunes = save("Camera/Dunes.jpg", take_photo(12), second=600)
    dunes.paste(dunes.crop((200, 420, 320, 540)), (760, 240))
    save("Edits/Dunes, retouched.jpg", dunes, 90)

    for number, blur in enumerate(_BURST_BLUR, 1):
        frame = take_photo(13, 0.15 * number).filter(ImageFilter.GaussianBlur(blur))
        save(f"Camera/Take-off {number}.jpg", frame, second=1200 + number)
