"""The small widgets that pages are made of. Each is named for screen readers and shows text as text."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from provena_desktop.jobs.job import Progress
from provena_desktop.ui import theme
from provena_desktop.ui.text import figures

STRETCH = None
Part = QWidget | QLayout | None


def set_look(widget: QWidget, look: str) -> None:
    """Chooses among the style sheet's rules for a kind of widget."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().polish(widget)


class Label(QLabel):
    """Plain text that wraps."""

    def __init__(self, text: str = "", look: str = "", scale: float = 1.0, bold: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFont(theme.font(scale, bold))
        self.setProperty("look", look)
        self.setText(text)


class Line(Label):
    """One line of plain text, cut short where there is no room."""

    def __init__(self, text: str = "", look: str = "", scale: float = 1.0, bold: bool = False) -> None:
        super().__init__(text, look, scale, bold)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(figures.plain(text))
        self.setToolTip(figures.tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def button(text: str, pressed: Callable[[], object] | None = None, look: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the list being reviewed
    if pressed is not None:
        made.clicked.connect(lambda: pressed())
    return made


def button_for(command: QAction, look: str = "", made: QPushButton | None = None) -> QPushButton:
    """A button that stands for a command, and follows its state."""
    shown = made or button(command.text(), look=look)
    shown.clicked.connect(command.trigger)
    shown.setAccessibleName(command.text())
    shown.setToolTip(command.toolTip())
    shown.setCheckable(command.isCheckable())
    shown.setChecked(command.isChecked())
    shown.setEnabled(command.isEnabled())
    command.toggled.connect(shown.setChecked)
    command.enabledChanged.connect(shown.setEnabled)
    return shown


class Choice(QWidget):
    """A row of buttons of which one is down."""

    changed = Signal(int)

    def __init__(self, name: str, texts: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = [button(text, look="chip") for text in texts]
        self._group = QButtonGroup(self)
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._group.addButton(each, index)
        self.choose(0)
        self._group.idToggled.connect(lambda index, is_down: self.changed.emit(index) if is_down else None)
        self.setLayout(row(*self.buttons, spacing=5))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def choose(self, index: int) -> None:
        self.buttons[index % len(self.buttons)].setChecked(True)


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=hint)
    field.setObjectName("field")
    field.setAccessibleName(name)
    return field


def filter_field(name: str) -> QLineEdit:
    field = text_field(name, hint=name)
    field.setClearButtonEnabled(True)
    return field


def progress_bar(name: str) -> QProgressBar:
    bar = QProgressBar()
    bar.setAccessibleName(name)
    bar.setTextVisible(False)
    return bar


def show_progress(bar: QProgressBar, progress: Progress | None) -> None:
    bar.setMaximum(1000 if progress and progress.total else 0)
    bar.setValue(round(progress.share * 1000) if progress else 0)


def panel(name: str, layout: QLayout) -> QFrame:
    """A frame that the style sheet knows by name."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def row(*parts: Part, spacing: int = 8, margins: tuple[int, int] = (0, 0), grow: Part = None) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margins, grow)


def column(*parts: Part, spacing: int = 8, margins: tuple[int, int] = (0, 0), grow: Part = None) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margins, grow)


def _fill(layout: QBoxLayout, parts: Sequence[Part], spacing: int, margins: tuple[int, int], grow: Part) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(10)
    for name, field in fields.items():
        field.setAccessibleName(name)
        layout.addRow(name, field)
    return layout
