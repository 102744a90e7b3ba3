"""The core's refusals and causes in the user's language. It has no Qt, and stores them, so they arrive in English."""

import re
from typing import Any

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication

from provena_desktop.ui import figures

TEMPLATES: tuple[Any, ...] = (
    QT_TRANSLATE_NOOP("causes", "the file is empty"),
    QT_TRANSLATE_NOOP("causes", "not a video in a known format ({0})"),
    QT_TRANSLATE_NOOP("causes", "sound only, with no video"),
    QT_TRANSLATE_NOOP("causes", "holds no video"),
    QT_TRANSLATE_NOOP("causes", "no decoder for its video format"),
    QT_TRANSLATE_NOOP("causes", "no picture in it could be decoded"),
    QT_TRANSLATE_NOOP("causes", "frames of {0} are past the limit of {1}"),
    QT_TRANSLATE_NOOP("causes", "longer than the limit of {0} hours"),
    QT_TRANSLATE_NOOP("causes", "a folder that cannot be read"),
    QT_TRANSLATE_NOOP("causes", "a pipe or a device, not a file"),
    QT_TRANSLATE_NOOP("causes", "reading it made no progress, and was stopped"),
    QT_TRANSLATE_NOOP("causes", "the decoder crashed"),
    QT_TRANSLATE_NOOP("causes", "it has changed or gone"),
    QT_TRANSLATE_NOOP("causes", "you cancelled"),
    QT_TRANSLATE_NOOP("causes", "the file that was to stay went with it, so it is back"),
    QT_TRANSLATE_NOOP("causes", "the batch was undone before its turn"),
    QT_TRANSLATE_NOOP("causes", "it is missing from the quarantine, or has changed"),
    QT_TRANSLATE_NOOP("causes", "it is not in {0} now"),
    QT_TRANSLATE_NOOP("causes", "another file has taken its name"),
    QT_TRANSLATE_NOOP("causes", "its drive is offline"),
    QT_TRANSLATE_NOOP("causes", "{0} is missing or has changed"),
    QT_TRANSLATE_NOOP("causes", "a file changed while it was being compared"),
    QT_TRANSLATE_NOOP("causes", "another file has that name"),
    QT_TRANSLATE_NOOP("causes", "the copy differs from the file"),
    QT_TRANSLATE_NOOP("causes", "decoding stops at {0} s, before the match ends"),
    QT_TRANSLATE_NOOP("causes", "{0} is another program's database, not a library."),
    QT_TRANSLATE_NOOP("causes", "{0} is damaged, or is not a library ({1})."),
    QT_TRANSLATE_NOOP("causes", "The library {0} cannot be used: {1}."),
    QT_TRANSLATE_NOOP("causes", "The library {0} cannot be opened: {1}."),
    QT_TRANSLATE_NOOP("causes", "{0} was written by a newer release of Provena Desktop. Upgrade to open it."),
    QT_TRANSLATE_NOOP("causes", "{0} cannot be read: {1}."),
    QT_TRANSLATE_NOOP("causes", "{0} cannot be written: {1}."),
    QT_TRANSLATE_NOOP("causes", "{0} is not a folder."),
    QT_TRANSLATE_NOOP("causes", "{0} does not exist."),
    QT_TRANSLATE_NOOP("causes", "{0} is in a trash or a quarantine, which is never scanned."),
    QT_TRANSLATE_NOOP("causes", "{0} is missing, empty or in a trash, so {1} was not relinked."),
    QT_TRANSLATE_NOOP("causes", "{0} lies in {1}, which is followed already."),
    QT_TRANSLATE_NOOP("causes", "{0} is in a protected folder, so it cannot be dropped."),
    QT_TRANSLATE_NOOP("causes", "There are no known pairs to calibrate with."),
    QT_TRANSLATE_NOOP("causes", "{0}, row {1}: a and b must each name a file."),
    QT_TRANSLATE_NOOP("causes", "{0} is not a fingerprint folder: it holds no shard_*.npz file."),
    QT_TRANSLATE_NOOP("causes", "{0} is not a private folder: it holds no names_*.csv file."),
    QT_TRANSLATE_NOOP("causes", "{0} lies in {1}, so the names would be sent too. Choose a folder outside it."),
    QT_TRANSLATE_NOOP("causes", "The library {0} holds no fingerprints yet. Scan a folder first."),
    QT_TRANSLATE_NOOP("causes", "The model {0} cannot be downloaded: {1}"),
    QT_TRANSLATE_NOOP("causes", "{0} is not a web address, such as {1}."),
    QT_TRANSLATE_NOOP("causes", "{0} cannot be reached."),
    QT_TRANSLATE_NOOP("causes", "{0} did not answer within {1} seconds."),
    QT_TRANSLATE_NOOP("causes", "{0} has a rate limit, which was reached. Ask again later."),
    QT_TRANSLATE_NOOP("causes", "{0} gave a malformed answer."),
    QT_TRANSLATE_NOOP("causes", "it is in a protected folder"),
    QT_TRANSLATE_NOOP("causes", "it cannot be reached"),
    QT_TRANSLATE_NOOP("causes", "it changed after it was marked, so it has lost its mark"),
    QT_TRANSLATE_NOOP("causes", "it is no longer marked drop"),
    QT_TRANSLATE_NOOP("causes", "it could not be checked ({0})"),
    QT_TRANSLATE_NOOP("causes", "it could not be moved ({0})"),
    QT_TRANSLATE_NOOP("causes", "A second opinion needs an optional extra: {0}"),
    QT_TRANSLATE_NOOP("causes", "{0} refused: {1}"),
    QT_TRANSLATE_NOOP("causes", "Stopped after {0} failures in a row."),
    QT_TRANSLATE_NOOP("causes", "a file has changed since the last scan"),
    QT_TRANSLATE_NOOP("causes", "{0} is neither a folder nor a model's name, such as {1}."),
    QT_TRANSLATE_NOOP("causes", "it has {0}"),
    QT_TRANSLATE_NOOP("causes", "{0}; {1}"),
    QT_TRANSLATE_NOOP("causes", "{0}, {1} across and {2} down"),
    QT_TRANSLATE_NOOP("causes", "{0} at {1}–{2}"),
    QT_TRANSLATE_NOOP("causes", "footage that no file that stays holds"),
    QT_TRANSLATE_NOOP("causes", "a sharper picture than any file that stays"),
    QT_TRANSLATE_NOOP("causes", "picture that is cropped or covered in the files that stay"),
    QT_TRANSLATE_NOOP("causes", "colour or range that the files that stay lack"),
    QT_TRANSLATE_NOOP("causes", "more frames a second than the files that stay"),
    QT_TRANSLATE_NOOP("causes", "a whole picture where the file that stays is damaged"),
    QT_TRANSLATE_NOOP("causes", "sound that the files that stay lack"),
    QT_TRANSLATE_NOOP("causes", "subtitles that the files that stay lack"),
    QT_TRANSLATE_NOOP("causes", "a picture that differs from the file that stays"),
)
_PATTERNS = {re.compile(re.sub(r"\\{\d\\}", "(.+)", re.escape(template))): template for template in TEMPLATES}


def cause(message: object) -> str:
    """One line. A message that has no template, such as the system's own, stays as it is."""
    text = figures.plain(str(message))
    for pattern, template in _PATTERNS.items():
        if found := pattern.fullmatch(text):
            return QCoreApplication.translate("causes", template).format(*map(cause, found.groups()))
    return text
