"""Scenes and edits that are hard to match, or hard to tell apart, and short ways to compare clips of them."""

from itertools import count

import numpy as np
from clips import footage, lettered, resized

from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.compare import compare
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.model.match import Kind
from provena_desktop.model.thresholds import Thresholds

_IDS = count(1)


def subject(path):
    reading = take_fingerprint(path)
    return Subject(next(_IDS), reading.facts, Fingerprint.unpack(reading.fingerprint))


def imported(video):
    whole = video.fingerprint
    return Subject(video.content, video.facts, Fingerprint(whole.times, whole.hashes, whole.quality))


def matches(a, b):
    return compare(a, b, Thresholds())


def the_copy(a, b):
    (match,) = matches(a, b)
    assert match.kind is Kind.COPY
    return match


def ends(match):
    return [*match.a.span, *match.b.span]


def colour_bars(time, width, height):
    colours = np.array([[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1]], np.uint8) * 191
    picture = np.tile(colours[np.arange(width) * 7 // width], (height, 1, 1))
    picture[height * 2 // 3 :] = picture[height * 2 // 3 :, ::-1] // 2
    return picture


def interview(seed):
    """One chair and one camera. Each seed is another sitting, in which the same person sways otherwise."""
    paces, phases = np.random.default_rng(seed).uniform((1, 0), (4, 6), (6, 2)).T

    def picture(time, width, height):
        sway = np.sin(paces * time + phases).reshape(3, 2).sum(axis=1) * 0.015
        y, x = np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
        pixels = footage(40)(0, width, height)
        pixels[np.hypot((x - 0.5 - sway[0] / 2) * 5, (y - 1) * 2.2) < 1] = (30, 40, 90)
        pixels[np.hypot((x - 0.5 - sway[0] - sway[1] / 2) * 14, (y - 0.42 - sway[2]) * 6) < 1] = (225, 170, 140)
        return pixels

    return picture


def _words(random, length):
    return "".join(random.choice(list("ABCDEFGHIKLMNOPRSTUW   "), length))


def slide_talk(seed):
    """One template, with a new slide every two seconds. Each seed has other words."""

    def picture(time, width, height):
        random = np.random.default_rng([seed, int(time // 2)])
        pixels = np.full((height, width, 3), (20, 50, 110), np.uint8)
        pixels[: height // 4] = footage(41)(0, width, height)[: height // 4]
        pixels[:, : width // 8] = (230, 160, 30)
        for down in 0.4, 0.6, 0.8:
            pixels = lettered(pixels, _words(random, 16), across=0.56, down=down, size=0.07, band=False)
        return pixels

    return picture


def screen_recording(seed):
    """One program's window, in which a pointer wanders and a line is typed."""
    random = np.random.default_rng(seed)
    words, paces = _words(random, 40), random.uniform(0.5, 1.5, 2)

    def picture(time, width, height):
        pixels = np.full((height, width, 3), 40, np.uint8)
        pixels[: height // 8], pixels[height // 8 :, : width // 4] = 200, 110
        pixels[height // 2 :, width * 3 // 4 :] = footage(42)(0, width, height)[height // 2 :, width * 3 // 4 :]
        x, y = ((0.5 + 0.4 * np.sin(paces * time + seed)) * (width, height)).astype(int)
        pixels[y : y + 8, x : x + 6] = 255
        return lettered(pixels, words[: int(time * 3)].ljust(20), across=0.6, down=0.3, size=0.05, band=False)

    return picture


def toned(change):
    """An edit that maps each level, from 0 to 1."""
    levels = (np.clip(change(np.arange(256) / 255), 0, 1) * 255).round().astype(np.uint8)
    return lambda pixels, time: levels[pixels]


def cropped(across, down, left=0.5, top=0.5):
    def edit(pixels, time):
        height, width = pixels.shape[:2]
        rows, columns = round(height * down / 2) * 2, round(width * across / 2) * 2
        y, x = round((height - rows) * top), round((width - columns) * left)
        return pixels[y : y + rows, x : x + columns]

    return edit


def barred(width, height, fill=lambda pixels, width, height: np.zeros((height, width, 3), np.uint8)):
    """An edit that fits the picture into the middle of another frame."""

    def edit(pixels, time):
        scale = min(width / pixels.shape[1], height / pixels.shape[0])
        rows, columns = round(pixels.shape[0] * scale), round(pixels.shape[1] * scale)
        frame, y, x = fill(pixels, width, height).copy(), (height - rows) // 2, (width - columns) // 2
        frame[y : y + rows, x : x + columns] = resized(pixels, columns, rows)
        return frame

    return edit


def blurred(pixels, width, height):
    """The middle of a wide picture, enlarged and blurred to fill a tall frame."""
    middle = cropped(width / height * pixels.shape[0] / pixels.shape[1], 1)(pixels, 0)
    return resized(resized(middle, 8, 14), width, height)


def greyed(pixels, time):
    return (pixels @ np.array([0.299, 0.587, 0.114], np.float32)).astype(np.uint8)[..., None].repeat(3, axis=2)


def noisy(pixels, time):
    grain = np.random.default_rng(round(time * 1000)).integers(-12, 13, (*pixels.shape[:2], 1), np.int16)
    return (pixels + grain).clip(0, 255).astype(np.uint8)


def mirrored(pixels, time):
    return pixels[:, ::-1]


def several(*edits):
    def edit(pixels, time):
        for each in edits:
            pixels = each(pixels, time)
        return pixels

    return edit
