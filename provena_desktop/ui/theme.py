"""Colours and the style sheet, light and dark."""

from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    """The colours of one scheme, light or dark, named for their use."""

    page: str
    panel: str
    hover: str
    line: str
    text: str
    muted: str
    selected: str
    accent: str
    keep: str
    drop: str
    warning: str
    similar: str
    on_colour: str
    """Text on any of the five colours above."""


ICON = Path(__file__).with_name("icon.svg")
_TICK = ICON.with_name("tick.svg")

DARK = Colours(
    page="#16171b", panel="#1e2027", hover="#292c35", line="#363a45", text="#e9ebf0", muted="#9da3b0",
    selected="#25344b", accent="#5aa7ff", keep="#4cc38a", drop="#f4726d", warning="#f0b429", similar="#b49cf5",
    on_colour="#101216",
)  # fmt: skip
LIGHT = Colours(
    page="#ffffff", panel="#f3f4f7", hover="#e6e9ef", line="#ced3dc", text="#1a1d24", muted="#5a6270",
    selected="#dfebfc", accent="#1768d1", keep="#177d4d", drop="#c9352f", warning="#a36200", similar="#7250c8",
    on_colour="#ffffff",
)  # fmt: skip

_SHEET = Template("""
QToolTip { color: $text; background: $panel; border: 1px solid $line; padding: 4px; }
#topBar { background: $panel; border-bottom: 1px solid $line; }
#footer { background: $panel; border-top: 1px solid $line; }
#sidebar { background: $panel; }
#banner { background: $selected; border-bottom: 1px solid $line; }
#card { background: $panel; border: 1px solid $line; border-radius: 10px; }
#dropZone { border: 2px dashed $line; border-radius: 16px; }
QSplitter::handle { background: $line; }
QSplitter::handle:vertical { background: transparent; }
QLabel[look="muted"] { color: $muted; }
QLabel[look="warning"] { color: $warning; }
QLabel[look="good"] { color: $keep; }
QPushButton { color: $text; background: transparent; border: 1px solid $line; border-radius: 6px; padding: 6px 12px;
    outline: none; }
QPushButton:hover { background: $hover; }
QPushButton:pressed { background: $line; }
QPushButton::menu-indicator { width: 0; }
QPushButton[look="chip"] { padding: 4px 8px; color: $muted; }
QPushButton[look="tile"] { background: $panel; border-radius: 10px; }
QPushButton[look="tile"]:hover { background: $hover; }
QPushButton[look="warning"] { color: $warning; }
QPushButton[look="flat"] { padding: 3px 4px; color: $muted; border-color: transparent; }
QPushButton:checked, QPushButton[look="primary"] { color: $on_colour; background: $accent; border-color: $accent; }
QPushButton[look="danger"] { color: $on_colour; background: $drop; border-color: $drop; }
QPushButton[look="good"] { color: $on_colour; background: $keep; border-color: $keep; }
QPushButton:disabled { color: $faint; background: transparent; border-color: $hover; }
QPushButton:focus { border: 2px solid $text; padding: 5px 11px; }
QPushButton[look="chip"]:focus { padding: 3px 7px; }
QPushButton[look="flat"]:focus { padding: 2px 3px; }
QTabBar { outline: none; }
QTabBar::tab { color: $muted; background: transparent; padding: 13px 2px 10px; margin: 0 10px;
    border-bottom: 3px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:selected:focus { background: $selected; border-bottom-color: $text; }
QLineEdit#field { background: $page; border: 1px solid $line; border-radius: 6px; padding: 6px 8px; }
QLineEdit#field:focus { border: 2px solid $accent; padding: 5px 7px; }
QProgressBar { background: $line; border: none; border-radius: 3px; max-height: 6px; min-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QTableView, QListView, QPlainTextEdit { background: $page; border: 1px solid $line; border-radius: 6px;
    selection-background-color: $selected; selection-color: $text; outline: none; }
QTableView:focus, QListView:focus, QPlainTextEdit:focus { border-color: $accent; }
QTableView::item, QListView::item { padding: 4px 6px; border: none; }
QTableView::item:selected, QListView::item:selected { background: $selected; color: $text; }
QTableView#rows, QListView#rows { background: transparent; border: none; selection-background-color: transparent; }
QTableView#rows::item:selected { background: transparent; }
QHeaderView { background: transparent; }
QHeaderView::section { color: $muted; background: transparent; border: none; border-bottom: 1px solid $line;
    padding: 6px 8px; }
#details QHeaderView::section:horizontal { color: $text; font-weight: bold; padding: 5px 6px; }
#details QHeaderView::section:vertical { padding: 0 6px; border: none; }
#details QTableCornerButton::section { background: transparent; border: none; border-bottom: 1px solid $line; }
#details::corner { background: transparent; border: none; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $line; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 6px; }
QScrollBar::handle:disabled { background: transparent; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QCheckBox, QRadioButton { spacing: 8px; padding: 3px; border: 1px solid transparent; border-radius: 5px;
    outline: none; }
QCheckBox:focus, QRadioButton:focus { border-color: $text; }
QCheckBox::indicator { width: 14px; height: 14px; border: 1px solid $muted; border-radius: 3px; }
QCheckBox::indicator:checked { background: $blue; border-color: $blue; image: url("$tick"); }
QRadioButton::indicator { width: 14px; height: 14px; border: 1px solid $muted; border-radius: 8px; }
QRadioButton::indicator:checked { width: 6px; height: 6px; border: 5px solid $blue; background: white; }
QSlider { border: 1px solid transparent; border-radius: 5px; padding: 2px; }
QSlider:focus { border-color: $text; }
QSlider::groove { height: 4px; background: $line; border-radius: 2px; }
QSlider::handle { width: 14px; margin: -5px 0; background: $accent; border-radius: 7px; }
QMenuBar { background: $panel; }
QMenuBar::item:selected { background: $selected; }
QMenu { background: $panel; border: 1px solid $line; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 12px; border-radius: 4px; }
QMenu::item:selected { background: $selected; color: $text; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $line; margin: 4px 8px; }
""")


def colours() -> Colours:
    """The colours in force, for widgets that paint themselves."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    """The system's font, scaled."""
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setBold(bold)
    return scaled


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


class Theme(QObject):
    """Dresses the application, following the system until a scheme is chosen."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._chosen = Qt.ColorScheme.Unknown
        application.setStyle("Fusion")
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, scheme: Qt.ColorScheme) -> None:
        self._chosen = scheme
        self._apply()

    def _apply(self) -> None:
        follows_system = self._chosen is Qt.ColorScheme.Unknown
        scheme = self._application.styleHints().colorScheme() if follows_system else self._chosen
        chosen = DARK if scheme is Qt.ColorScheme.Dark else LIGHT
        faint = faded(chosen.muted, 0.6)
        role = QPalette.ColorRole
        palette = QPalette(QColor(chosen.panel), QColor(chosen.page))
        for colour, roles in (
            (chosen.page, (role.Window, role.Base)),
            (chosen.panel, (role.AlternateBase, role.ToolTipBase)),
            (chosen.hover, (role.Button,)),
            (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
            (chosen.muted, (role.PlaceholderText,)),
            (chosen.accent, (role.Highlight, role.Accent, role.Link)),
            (chosen.on_colour, (role.HighlightedText,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, faint)
        self._application.setPalette(palette)
        extras = {"faint": faint.name(QColor.NameFormat.HexArgb), "blue": LIGHT.accent, "tick": _TICK.as_posix()}
        self._application.setStyleSheet(_SHEET.substitute(chosen._asdict(), **extras))
