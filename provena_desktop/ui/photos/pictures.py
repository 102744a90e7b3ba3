"""The decoded pictures of the two sides: reduced at first, and finer as the zoom asks for it."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QImage

from provena_desktop.model.errors import Cancelled
from provena_desktop.model.files import File
from provena_desktop.model.messages import text_of
from provena_desktop.ui.photos.layers import Layers, decode_layers
from provena_desktop.ui.photos.pair import Subject
from provena_desktop.ui.state.tasks import Pool

# Pixels asked of the first decode. More takes longer to show; with fewer, a picture that is fitted is decoded twice.
_FIRST_PIXELS = 1_500_000
# Pictures that are remembered once out of view, and the most pixels in a layer of each: 130 MB in all.
_REMEMBERED, _REMEMBERED_PIXELS = 6, 4_000_000


class Pictures(QObject):
    """Decodes in the background, one decode at a time for each picture in view."""

    changed = Signal()

    def __init__(self, parent: QObject, pool: Pool) -> None:
        super().__init__(parent)
        self.pool = pool
        self.layers: dict[Subject, Layers] = {}
        self.problems: dict[Subject, str] = {}
        """Why a picture could not be decoded, or no finer than it is."""
        self._shown: Sequence[Subject] = ()
        self._earlier: OrderedDict[Subject, Layers] = OrderedDict()
        self._decoding: set[Subject] = set()

    def show(self, subjects: Sequence[Subject]) -> None:
        self._shown = subjects
        self.problems = {each: problem for each, problem in self.problems.items() if each in subjects}
        self.layers |= {each: self._earlier.pop(each) for each in subjects if each in self._earlier}
        for subject in self.layers.keys() - set(subjects):
            self._remember(subject, self.layers.pop(subject))

    def small(self, file: File, width: float) -> QImage | None:
        """The whole of a file's picture, if it happens to be decoded."""
        known = (layers for subject, layers in (self.layers | self._earlier).items() if subject.file == file)
        return next((layers.for_width(width)[0].image for layers in known), None)

    def is_decoding(self, subject: Subject) -> bool:
        return subject in self._decoding

    def want(self, subject: Subject, width: float, focus: QPointF) -> None:
        """Asks for enough pixels to draw a picture this wide, around a place that is given in shares of its frame."""
        # Only what a worker has decoded before: a file that stops its decoder would here end the program.
        is_unfit = not subject.file.is_at_hand or not subject.facts.width
        known = self.layers.get(subject)
        if is_unfit or subject in self.problems or subject in self._decoding or (known and known.suffice(width, focus)):
            return
        # Half as wide again, so that a turn of the wheel does not decode at every notch.
        pixels = round((1.5 * width) ** 2 * known.size.height() / known.size.width()) + 1 if known else _FIRST_PIXELS

        def decode() -> Layers:
            if subject not in self._shown:
                raise Cancelled
            return decode_layers(subject, pixels, focus)

        self._decoding.add(subject)
        self.pool.run(decode, partial(self._take, subject), partial(self._take, subject), self)

    def _take(self, subject: Subject, outcome: Layers | Exception) -> None:
        self._decoding.discard(subject)
        if subject not in self._shown:
            if isinstance(outcome, Layers):
                self._remember(subject, outcome)
        elif isinstance(outcome, Layers):
            self.layers[subject] = outcome
        elif not isinstance(outcome, Cancelled):
            self.problems[subject] = text_of(outcome) or type(outcome).__name__
        self.changed.emit()

    def _remember(self, subject: Subject, layers: Layers) -> None:
        self._earlier[subject] = layers.reduced(_REMEMBERED_PIXELS)
        if len(self._earlier) > _REMEMBERED:
            self._earlier.popitem(last=False)
