"""Made-up recordings: an album with a copy, a remaster and a compilation, and an interview with an excerpt."""

from pathlib import Path

import numpy as np

from provena_desktop.demo.sounds import RATE, music, speech
from provena_desktop.media.recordings.writer import write_recording

_SECONDS = 8


def make_recordings(folder: Path) -> None:
    harbour, lanterns, ferry = (3 * music(seed, _SECONDS) for seed in range(20, 23))
    for number, (title, sound) in enumerate((("Harbour", harbour), ("Lanterns", lanterns)), 1):
        tags = {"title": title, "album": "Evenings", "track": str(number)}
        write_recording(folder / f"Evenings/{number:02} {title}.flac", sound, RATE, tags=tags)
    write_recording(folder / "Road trip/01 Ferry.mp3", ferry, RATE, bit_rate=128_000)
    write_recording(folder / "Road trip/02 Lanterns.mp3", lanterns, RATE, bit_rate=128_000)
    write_recording(folder / "Downloads/harbour.mp3", harbour, RATE, bit_rate=128_000, tags={"title": "Harbour"})
    brighter = harbour + 4 * np.diff(harbour, prepend=0)
    write_recording(folder / "Downloads/harbour (remastered).flac", np.tanh(brighter), RATE)

    interview = speech(23, _SECONDS)
    write_recording(folder / "Interviews/Lighthouse keeper.wav", interview, RATE)
    write_recording(folder / "Interviews/Lighthouse keeper, best part.mp3", interview[:, 2 * RATE : 7 * RATE], RATE)
