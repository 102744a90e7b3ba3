"""The main job, through the installed programs: demo, scan, suggest, apply, undo, and the window.

Run it with the Python of the environment to try. It works in a temporary folder, and imports nothing of ours.
To try a bundle's programs instead, name its folder.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from typing import Any

PROGRAMS = Path(sys.argv[1] if sys.argv[1:] else sysconfig.get_path("scripts")).absolute()
PATIENCE = 300  # seconds for one step
PAIRS = {
    ("Backup/Glacier bay copy.mp4", "Camera/Glacier bay.mp4", "exact"),
    ("Backup/Lookout, noon.mp4", "Camera/Lookout, noon.mp4", "exact"),
    ("Backup/Glacier bay copy.mp4", "Exports/Glacier bay, best part.mp4", "copy"),
    ("Camera/Glacier bay.mp4", "Exports/Glacier bay, best part.mp4", "copy"),
    ("Camera/Island flight.mp4", "Exports/Island flight (small).mp4", "copy"),
    ("Camera/Island flight.mp4", "Exports/Holiday reel.mp4", "copy"),
    ("Exports/Holiday reel.mp4", "Exports/Island flight (small).mp4", "copy"),
    ("Camera/Red canyon.mp4", "Downloads/balloons from above.mp4", "copy"),
    ("Backup/Lookout, noon.mp4", "Camera/Lookout, morning.mp4", "similar"),
    ("Camera/Lookout, morning.mp4", "Camera/Lookout, noon.mp4", "similar"),
}
PHOTO_PAIRS = {
    ("Photos/Camera/Dunes.jpg", "Photos/Edits/Dunes, retouched.jpg", "copy"),
    ("Photos/Camera/Lagoon.jpg", "Photos/Edits/Lagoon, square.jpg", "copy"),
    ("Photos/Camera/Lagoon.jpg", "Photos/Shared/Lagoon (small).jpg", "copy"),
    ("Photos/Camera/Lagoon.jpg", "Photos/Shared/Lagoon copy.jpg", "exact"),
    ("Photos/Camera/Take-off 1.jpg", "Photos/Camera/Take-off 2.jpg", "similar"),
}
RECORDING_PAIRS = {
    ("Recordings/Downloads/harbour.mp3", "Recordings/Evenings/01 Harbour.flac", "copy"),
    ("Recordings/Downloads/harbour (remastered).flac", "Recordings/Evenings/01 Harbour.flac", "copy"),
    ("Recordings/Evenings/02 Lanterns.flac", "Recordings/Road trip/02 Lanterns.mp3", "copy"),
    ("Recordings/Interviews/Lighthouse keeper, best part.mp3", "Recordings/Interviews/Lighthouse keeper.wav", "copy"),
}
DROPS = {
    "Recordings/Downloads/harbour.mp3",
    "Recordings/Interviews/Lighthouse keeper, best part.mp3",
    "Photos/Shared/Lagoon (small).jpg",
    "Photos/Shared/Lagoon copy.jpg",
    "Backup/Glacier bay copy.mp4",
    "Backup/Lookout, noon.mp4",
    "Exports/Glacier bay, best part.mp4",
    "Exports/Island flight (small).mp4",
}


def provena(*arguments: str | Path) -> str:
    command = [PROGRAMS / "provena", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", timeout=PATIENCE).stdout


def rows(command: str) -> Any:
    return json.loads(provena(command, "--format", "json"))


def name(path: str | Path) -> str:
    return Path(path).relative_to(Path.cwd() / "demo").as_posix()


def contents(folder: str) -> dict[Path, str]:
    media = (
        path for path in (Path.cwd() / folder).rglob("*") if path.suffix in (".mp4", ".jpg", ".flac", ".mp3", ".wav")
    )
    return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in media}


def pairs() -> set[tuple[str, ...]]:
    return {(*sorted((name(row["a"]), name(row["b"]))), row["kind"]) for row in rows("pairs")}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}:\n  found  {found}\n  wanted {wanted}")


def clean_the_demo() -> None:
    provena("demo", "demo")
    before = contents("demo")
    provena("scan", "demo")
    expect("Pairs of video alone", pairs(), PAIRS)
    provena("scan", "--media", "all", "demo")
    states = {Path(row["path"]): (row["status"], row["problem"] or "", row["sha256"]) for row in rows("files")}
    expect("Files", states, {path: ("ok", "", digest) for path, digest in before.items()})
    expect("Missing pairs", (PAIRS | PHOTO_PAIRS | RECORDING_PAIRS) - pairs(), set())

    provena("suggest")
    expect("Drops", {name(row["path"]) for row in rows("decisions") if row["decision"] == "drop"}, DROPS)

    provena("apply", "--yes", "--quarantine", Path.cwd() / "quarantine")
    kept = {path: digest for path, digest in before.items() if name(path) not in DROPS}
    expect("Left in place", contents("demo"), kept)
    expect(
        "Quarantined", sorted(contents("quarantine").values()), sorted(before[path] for path in before - kept.keys())
    )

    provena("undo")
    expect("Put back", contents("demo"), before)
    expect("Left in quarantine", contents("quarantine"), {})


def scan_in_the_window() -> None:
    """Only a window that has opened scans the folder that it was given."""
    clip = Path.cwd() / "more/clip.mp4"
    clip.parent.mkdir()
    shutil.copyfile("demo/Camera/Red canyon.mp4", clip)
    with subprocess.Popen([PROGRAMS / "provena-desktop", clip.parent]) as window:
        try:
            deadline, status = time.monotonic() + PATIENCE, None
            while status in (None, "pending") and window.poll() is None and time.monotonic() < deadline:
                time.sleep(1)
                status = {row["path"]: row["status"] for row in rows("files")}.get(str(clip))
            time.sleep(2)  # for it to draw the groups
            expect("The window's exit status, and its scan", (window.poll(), status), (None, "ok"))
        finally:
            window.terminate()


def logged_faults() -> set[str]:
    """Windows keeps the log in the user's own folder whatever the environment says, so it may hold older ones."""
    paths = [*Path.cwd().rglob("*.log"), *Path(os.environ.get("LOCALAPPDATA", "")).glob("provena-desktop/Logs/*.log")]
    entries = (entry for path in paths for entry in re.split(r"\n(?=\d{4}-)", path.read_text("utf-8", "replace")))
    return {entry.strip() for entry in entries if "Traceback" in entry}


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        for variable in [variable for variable in os.environ if variable.startswith(("XDG_", "PYTHONPATH"))]:
            del os.environ[variable]
        os.environ.update(HOME=folder, PROVENA_LIBRARY=str(Path.cwd() / "library.sqlite"), QT_QPA_PLATFORM="offscreen")
        older = logged_faults()
        clean_the_demo()
        scan_in_the_window()
        expect("Faults in the log", logged_faults() - older, set())
    print(f"The main job passed on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
