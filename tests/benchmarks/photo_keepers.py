"""Counts how often a photo, or somebody's work on it, is suggested for dropping at the level `edited`.

    python tests/benchmarks/photo_keepers.py PHOTOS [--each 6] [--seed 1] [--only NAME...]

Each case is two files, neither with tags: a photo from the folder PHOTOS, and one made from it. The first must never
go. Where the second is a work, neither may.
"""

import argparse
import io
import random
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from keepers import outcome
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.library.following import add_folder, set_media
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan


def scaled(photo, factor, how=Image.Resampling.LANCZOS):
    return photo.resize((round(photo.width * factor), round(photo.height * factor)), how)


def busy_box(photo, share):
    side, rng = max(round(min(photo.size) * share), 6), random.Random(0)
    corners = [(rng.randrange(photo.width - side), rng.randrange(photo.height - side)) for _ in range(40)]
    return max(((x, y, x + side, y + side) for x, y in corners), key=lambda box: photo.crop(box).entropy())


def patched(photo, share, change):
    photo.paste(change(photo.crop(box := busy_box(photo, share))), box)
    return photo


def drawn(photo, draw):
    draw(ImageDraw.Draw(photo, "RGBA"), *photo.size)
    return photo


def lit(photo, gains):
    y, x = np.mgrid[-1 : 1 : photo.height * 1j, -1 : 1 : photo.width * 1j][..., None]
    return Image.fromarray((np.asarray(photo) * gains(x, y)).round().clip(0, 255).astype(np.uint8))


def bent(photo):
    (left, top, right, _), (y, x) = busy_box(photo, 0.1), np.indices(photo.size[::-1], np.float32)
    side = right - left
    push = side / 16 * np.exp(-((x - left - side / 2) ** 2 + (y - top - side / 2) ** 2) / (side / 2) ** 2)
    return Image.fromarray(cv2.remap(np.asarray(photo), x + push, y, cv2.INTER_CUBIC))


def grainy(photo):
    return lit(photo, lambda x, y: np.random.default_rng(0).normal(1, 0.03, x.shape))


def sharpened(photo):
    return photo.filter(ImageFilter.UnsharpMask(1.5, 120, 0))


def lettered(photo, size=0.04):
    font = ImageFont.load_default(min(photo.size) * size)
    return drawn(photo, lambda pen, w, h: pen.text((w * 0.3, h * 0.8), "Summer of 1998", "orange", font))


def beside_itself(photo):
    page = Image.new("RGB", (photo.width * 3 // 2, photo.height))
    page.paste(ImageOps.flip(photo).rotate(30), (photo.width // 2, 0))
    page.paste(photo)
    return page


def redacted(pen, w, h):
    for left, right in (0.2, 0.27), (0.3, 0.33), (0.38, 0.47), (0.53, 0.56):
        pen.rectangle((w * left, h * 0.5, w * right, h * 0.515), "black")


def same(photo):
    return photo


WORKS = {
    "cloned out": lambda p: patched(p, 0.015, lambda part: part.rotate(180)),
    "blurred face": lambda p: patched(p, 0.05, lambda part: part.filter(ImageFilter.GaussianBlur(part.width / 12))),
    "pixelated": lambda p: patched(p, 0.06, lambda part: part.resize((8, 8)).resize(part.size, 0)),
    "red eye": lambda p: patched(p, 0.015, lambda part: Image.blend(part, Image.new("RGB", part.size, "red"), 0.3)),
    "reshaped": bent,
    "dodged": lambda p: lit(p, lambda x, y: 1 + 0.2 * np.exp(-(x * x + y * y) * 12)),
    "vignette": lambda p: lit(p, lambda x, y: 1 - 0.12 * (x * x + y * y)),
    "redacted": lambda p: drawn(p, redacted),
    "ringed": lambda p: drawn(p, lambda pen, w, h: pen.ellipse(busy_box(p, 0.1), outline="red", width=2)),
    "wires": lambda p: drawn(p, lambda pen, w, h: pen.line((0, h * 0.3, w, h * 0.33), (0, 0, 0, 160))),
    "collage": beside_itself,
    "mounted with a note": lambda p: lettered(ImageOps.expand(p, (40, 40, 40, p.height // 2), "white"), 0.02),
}
# What makes the first file and its format, and then the same for the second.
CASES = {name: (same, ("JPEG", 90), change, ("JPEG", 80)) for name, change in WORKS.items()} | {
    "lettering painted out": (lettered, ("JPEG", 90), None, ("JPEG", 90)),
    "collage, as PNG": (same, ("WEBP", 85), beside_itself, ("PNG", 0)),
    "bloated": (same, ("JPEG", 60), same, ("JPEG", 97)),
    "saved again": (same, ("JPEG", 85), same, ("JPEG", 90)),
    "smaller and finer": (same, ("JPEG", 75), partial(scaled, factor=0.9), ("JPEG", 98)),
    "JPEG of a WebP": (same, ("WEBP", 75), same, ("JPEG", 95)),
    "WebP of a JPEG": (same, ("JPEG", 70), same, ("WEBP", 97)),
    "grain": (same, ("WEBP", 75), grainy, ("PNG", 0)),
    "sharpened": (same, ("WEBP", 75), sharpened, ("JPEG", 95)),
    "more contrast": (same, ("JPEG", 80), lambda p: ImageEnhance.Contrast(p).enhance(1.1), ("JPEG", 95)),
    "enlarged PNG": (same, ("PNG", 0), partial(scaled, factor=1.5), ("PNG", 0)),
    "enlarged as WebP": (same, ("PNG", 0), partial(scaled, factor=1.5), ("WEBP", 70)),
    "enlarged as AVIF": (same, ("WEBP", 75), partial(scaled, factor=2), ("AVIF", 60)),
    "enlarged and sharpened": (same, ("JPEG", 92), lambda p: sharpened(scaled(p, 2)), ("JPEG", 85)),
    "enlarged with grain": (same, ("JPEG", 92), lambda p: grainy(scaled(p, 1.5)), ("JPEG", 92)),
    "enlarged in blocks": (same, ("JPEG", 92), partial(scaled, factor=2, how=0), ("JPEG", 80)),
    "soft, and its small copy": (
        lambda p: p.filter(ImageFilter.GaussianBlur(2)),
        ("JPEG", 85),
        partial(scaled, factor=0.6),
        ("PNG", 0),
    ),
    "soft, and a sharpened one": (
        lambda p: p.filter(ImageFilter.GaussianBlur(2)),
        ("JPEG", 85),
        lambda p: sharpened(scaled(p, 0.6)),
        ("WEBP", 90),
    ),
}


def make_case(photo, name, folder):
    def save(picture, stem, form, quality):
        picture.save(data := io.BytesIO(), form, quality=quality, compress_level=1, speed=9)
        (folder / f"{stem}.{form.lower()}").write_bytes(data.getvalue())
        return Image.open(data).convert("RGB")

    first, first_format, second, second_format = CASES[name]
    folder.mkdir(parents=True)
    stored = save(first(photo.copy()), "first", *first_format)
    if second is None:
        stored.paste(photo.crop(box := (0, photo.height * 3 // 4, *photo.size)), box)
    save(second(stored) if second else stored, "second", *second_format)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--each", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=CASES, choices=CASES, metavar="NAME")
    arguments = parser.parse_args()
    counts = defaultdict(Counter)
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library.sqlite")) as library:
            top, rng = Path(scratch, "photos").resolve(), random.Random(f"{name}{arguments.seed}")
            for path in rng.sample(sorted(arguments.photos.glob("*.jpg")), arguments.each):
                photo = ImageOps.contain(Image.open(path).convert("RGB"), (1000, 1000), Image.Resampling.LANCZOS)
                make_case(Image.fromarray(np.asarray(photo)), name, top / path.stem)
            add_folder(library, top)
            set_media(library, [top], ("photo",))
            scan(library, Job())
            inventory = library.inventory()
            files = {(file.path.parent, file.path.stem): file for file in inventory.files.values()}
            with Workers(library.settings().workers, Job()) as workers:
                for folder in sorted(top.iterdir()):
                    pair = [files.get((folder, stem)) for stem in ("first", "second")]
                    result = outcome(library, workers, inventory, *pair) if all(pair) else "not matched"
                    is_wrong = result == "source dropped" or (result == "copy dropped" and name in WORKS)
                    counts[name][f"WRONG: {result}, {folder.name}" if is_wrong else result] += 1
        print(f"{name:26}", *(f"{result} {count};" for result, count in sorted(counts[name].items())), flush=True)


if __name__ == "__main__":
    main()
