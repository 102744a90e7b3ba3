"""File names that are cut short, and can still be told apart."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF

# Characters that stay at the start of names that look alike, in each round, and before the place where they differ.
_HEADS, _RUN_UP = (6, 16), 4


def fitted_names(names: Iterable[str], font: QFont, width: float) -> dict[str, str]:
    """Each name within `width`. It loses its middle, unless that is what tells it from another."""
    elided = QFontMetricsF(font).elidedText
    texts = {name: name for name in names}
    shown = {name: elided(name, Qt.TextElideMode.ElideMiddle, width) for name in texts}
    for head in _HEADS:
        alike: dict[str, list[str]] = defaultdict(list)
        for name, text in shown.items():
            alike[text].append(name)
        for clashing in (each for each in alike.values() if len(each) > 1):
            letters = enumerate(zip(*(texts[name] for name in clashing), strict=False))
            cut = next((place for place, each in letters if len(set(each)) > 1), 0) - _RUN_UP
            for name in clashing:
                if cut > head:
                    texts[name] = f"{texts[name][:head]}…{texts[name][cut:]}"
                shown[name] = elided(texts[name], Qt.TextElideMode.ElideRight, width)
    return shown
