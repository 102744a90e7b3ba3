"""Choosing the image model that finds related shots. It is downloaded only after a question."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from provena_desktop.embedding.weights import DEFAULT_MODEL, DEFAULT_MODEL_MEGABYTES
from provena_desktop.library.review import related
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Question, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import Label, button, row, text_field


class ModelDialog(Dialog):
    """Asks which image model is to find related shots."""

    def __init__(self, parent: QWidget, library: OpenLibrary, model: str, use: Callable[[str, bool], None]) -> None:
        """`use` is given the model, and whether it may be downloaded."""
        super().__init__(parent, self.tr("Choose a model"))
        self._library, self._use = library, use
        self.model = text_field(self.tr("Model"), model, DEFAULT_MODEL)
        browse = partial(choose_folder, self, self.windowTitle(), lambda folder: self.model.setText(str(folder)))
        self.add_cancel()
        self.add_button(self.tr("Use this model"), self._check, Role.AcceptRole, "primary")
        text = self.tr("Name a DINOv2 or CLIP model on Hugging Face, or a folder that holds one. Your files stay here.")
        self.lay_out(Label(text), row(self.model, button(self.tr("Choose…"), browse)), width=560)

    def _check(self) -> None:
        model = self.model.text().strip() or DEFAULT_MODEL
        self._library.background.run(partial(related.needs_download, model), partial(self._ask, model), owner=self)

    def _ask(self, model: str, needs_download: bool) -> None:
        def go() -> None:
            self.accept()
            self._use(model, needs_download)

        if not needs_download:
            go()
            return
        size = f" ({DEFAULT_MODEL_MEGABYTES} MB)" if model == DEFAULT_MODEL else ""
        text = self.tr("{0} is not on this machine. It can be fetched from Hugging Face.").format(model + size)
        Question(self, self.tr("Download the model?"), text, {self.tr("Download"): go}).open()
