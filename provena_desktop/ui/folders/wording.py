"""The core's sentences about two folders, with short names in place of their paths."""

import os
from collections.abc import Mapping
from pathlib import Path

from provena_desktop.model.messages import Message
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.paths import told_apart


def short_names(one: Path, other: Path) -> dict[Path, str]:
    """Their own names, unless those are the same."""
    if one.name and other.name and one.name != other.name:
        return {folder: figures.plain(folder.name) for folder in (one, other)}
    return told_apart([one, other])


def said_of(sentence: str, names: Mapping[Path, str]) -> str:
    return words.said(_shortened(sentence, names))


def _shortened(text: str, names: Mapping[Path, str]) -> str:
    if isinstance(text, Message):
        return Message(text.code, *(_shortened(each, names) for each in text.arguments))
    for folder in sorted(names, reverse=True):  # the inner one first, if one lies in the other
        if (text + os.sep).startswith(f"{folder}{os.sep}"):
            return names[folder] + text.removeprefix(str(folder))
    return text
