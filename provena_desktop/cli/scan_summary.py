"""What is said when a scan has ended."""

import shlex
import subprocess
import sys
from typing import TYPE_CHECKING

from provena_desktop.cli.editing import tell_of_unread_projects
from provena_desktop.cli.terminal import counted, note, say
from provena_desktop.model.stages import MAY_MISS, ScanStage, first_unfinished

if TYPE_CHECKING:
    from provena_desktop.library.library import Library
    from provena_desktop.library.scan.scanning import Scanned

_MOST_FAILURES_SHOWN = 10
_MOST_TYPES_SHOWN = 8


def tell_of_scan(library: "Library", scanned: "Scanned") -> None:
    from provena_desktop.library.logbook import log_path

    failed = library.failed_files()
    for file in failed[:_MOST_FAILURES_SHOWN]:
        note(f"{file.name}: {file.problem}")
    for folder in library.folders():
        if not (folder.online or folder.back_at):
            note(f"{folder.path} is offline: it is missing or empty. Nothing in it was forgotten.")
    tell_of_returned(library)
    tell_of_unread_projects(library)
    for drift in scanned.warnings:
        note(f"Warning: {drift.sentence} `provena calibrate` can check the settings.")
    media = {medium for folder in library.folders() for medium in folder.media}
    noun = "file" if len(media) > 1 else _noun(next(iter(media), "video"))
    news = f"{counted(scanned.decoded, noun)} decoded, {counted(scanned.matches, 'new match', 'new matches')}"
    say(f"{counted(library.count_files(), 'file')} in the library: {news}.")
    if failed:
        say(f"{counted(len(failed), 'file')} could not be read. `provena files` gives each cause.")
    if in_cloud := library.count_in_cloud():
        say(f"Left in the cloud, and listed as offline: {counted(in_cloud, 'file or folder', 'files or folders')}.")
    _tell_of_passed_over(library)
    for name, cause in scanned.faults[:_MOST_FAILURES_SHOWN]:
        note(f"{name} was not read, by {cause}")
    if scanned.faults:
        note(f"The next scan tries again. {log_path()} has the details.")
    if scanned.uncompared:
        note(f"{counted(scanned.uncompared, noun)} could not be compared. {log_path()} says why.")


def tell_of_returned(library: "Library") -> None:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    for folder in library.folders():
        if folder.back_at:
            command = join(["provena", "folders", "relink", str(folder.path), str(folder.back_at)])
            note(f"{folder.path} seems to be back, at {folder.back_at}. To follow it there: {command}")


def tell_of_rest(library: "Library") -> None:
    from provena_desktop.library.scan import coverage

    covered = coverage.covered(library)
    if stage := first_unfinished(covered):
        say(MAY_MISS[stage])
        say(f"`provena scan` goes on with {counted(covered[ScanStage.FULL].files_left, 'file')}.")


def _tell_of_passed_over(library: "Library") -> None:
    if not (passed_over := library.passed_over()):
        return
    commonest = sorted(passed_over.items(), key=lambda item: (-item[1], item[0]))
    types = [f"{count:,} {suffix or 'with no extension'}" for suffix, count in commonest[:_MOST_TYPES_SHOWN]]
    if rest := sum(count for _, count in commonest[_MOST_TYPES_SHOWN:]):
        types.append(f"{rest:,} of other types")
    say(f"Passed over {counted(passed_over.total(), 'file')}: {', '.join(types)}.")
    followed = library.folders()
    if other := library.other_media():
        named = " and ".join(counted(count, _noun(medium)) for medium, count in sorted(other.items()))
        say(f"That includes {named}. `provena scan --media all FOLDER` reads a folder for every medium.")
    if passed_over.total() > other.total() and not all(folder.by_content for folder in followed):
        sought = dict.fromkeys(f"{_noun(medium)}s" for folder in followed for medium in folder.media)
        say(f"`provena scan --by-content` looks inside them for {' and '.join(sought)}.")


def _noun(medium: str) -> str:
    return "recording" if medium == "audio" else medium
