"""Asking a vision model about the borderline pairs. Nothing leaves until the user has seen what would, and where."""

from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.exchange.vision import KEY_VARIABLE
from provena_desktop.library.review import second_opinion
from provena_desktop.library.review.second_opinion import Asked, Questions
from provena_desktop.ui.dialogs.dialog import Dialog, Notice, Question, Role
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, form, text_field

_MOST_PROBLEMS = 4


class OpinionDialog(Dialog):
    """Asks for a vision model's address, and sends it borderline pairs once the user agrees."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        super().__init__(parent, self.tr("Ask for a second opinion"))
        self._library = library
        self.address, self.model = text_field("", hint="http://…/v1"), text_field("")
        self.add_cancel()
        self._go = self.add_button(self.tr("Continue…"), self._prepare, Role.AcceptRole, "primary")
        self._go.setEnabled(False)
        for field in self.address, self.model:
            field.textChanged.connect(lambda: self._go.setEnabled(bool(self.address.text() and self.model.text())))
        what = self.tr("A vision model can advise on similar and borderline pairs. It never changes a match or a mark.")
        key = self.tr("A key is taken from {0} or the system keyring, and is not stored.").format(KEY_VARIABLE)
        fields = form({self.tr("OpenAI-compatible address"): self.address, self.tr("Model"): self.model})
        self.lay_out(Label(what), fields, Label(key, "muted"), width=580)

    def _prepare(self) -> None:
        where = self.address.text().strip(), self.model.text().strip()
        work = partial(second_opinion.prepare, self._library.core, *where)
        self._library.background.run(work, self._confirm, owner=self)

    def _confirm(self, questions: Questions) -> None:
        if not questions.pairs:
            self._finish(self.tr("No borderline pair is left to ask this model about."))
            return
        text = self.tr("Pairs: {0}. Frames: {1}. They will go to {2} at {3}. No file name is sent.").format(
            figures.number(len(questions.pairs)), figures.number(questions.frames), questions.model, questions.address
        )
        Question(self, self.tr("Send these frames?"), text, {self.tr("Send"): partial(self._send, questions)}).open()

    def _send(self, questions: Questions) -> None:
        work = partial(second_opinion.ask, self._library.core, questions=questions)
        Working(self, self._library, self.windowTitle()).run(work, self._tell)

    def _tell(self, asked: Asked) -> None:
        answered = self.tr(
            "Pairs answered: {0}. The advice is shown on their lanes, and can sort and filter the groups."
        )
        problems = map(words.said, asked.problems[-_MOST_PROBLEMS:])
        self._finish("\n\n".join([answered.format(figures.number(asked.answered)), *problems]))

    def _finish(self, text: str) -> None:
        self.accept()
        Notice(self.parentWidget(), self.tr("Second opinion"), text).open()
