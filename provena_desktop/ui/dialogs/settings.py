"""What decides a match in this library, and how it is scanned."""

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from provena_desktop.model.settings import LIMITS
from provena_desktop.model.thresholds import PRESETS, Thresholds
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.controls import STRETCH, Choice, Label, form, row


class SettingsDialog(Dialog):
    """Edits the library's thresholds and its options for scanning."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        super().__init__(parent, self.tr("Library settings"))
        self._library, self._values = library, library.settings.flat()
        self.fields: dict[str, QDoubleSpinBox] = {}
        names = *map(words.preset, PRESETS), self.tr("Custom")
        self.presets = Choice(self.tr("Strictness"), names)
        matching = {
            self.tr("Pictures agree within (bits of 256)"): self._field("distance", 2),
            self.tr("Votes that a match needs"): self._field("votes", 1),
            self.tr("Least agreement of motion"): self._field("motion", 0.01),
            self.tr("Least coverage of a copy"): self._field("coverage", 0.05),
        }
        scanning = {
            self.tr("Samples a second"): self._field("rate", 1),
            self.tr("Look-alikes to decode for each video"): self._field("near_misses", 1),
            self.tr("Cores to use"): self._field("workers", 1),
            self.tr("Minutes between rescans"): self._field("rescan_minutes", 5),
        }
        self.fields["workers"].setSpecialValueText(self.tr("All"))
        self.hardware = QCheckBox(self.tr("Decode on the graphics card where it can"))
        self.hardware.setChecked(library.settings.hardware_decoding)
        self._name_preset()
        self.presets.changed.connect(self._take_preset)
        for name in Thresholds._fields:
            self.fields[name].valueChanged.connect(self._name_preset)
        self.add_cancel()
        self.save = self.add_button(self.tr("Save"), self._save, Role.AcceptRole, "primary")
        self.lay_out(
            row(Label(self.tr("Matching"), bold=True), STRETCH, self.presets),
            form(matching),
            Label(self.tr("A change here matches the library again, and decodes only near misses."), "muted"),
            Label(self.tr("Scanning"), bold=True),
            form(scanning),
            self.hardware,
            Label(self.tr("Another sampling rate decodes every file again. Your marks stay."), "muted"),
            width=500,
        )

    def _field(self, name: str, step: float) -> QDoubleSpinBox:
        field = self.fields[name] = QDoubleSpinBox(singleStep=step)
        field.setDecimals(0 if isinstance(self._values[name], int) else 2)
        field.setRange(*LIMITS[name])
        field.setValue(self._values[name])
        field.setFixedWidth(110)
        return field

    def _chosen(self) -> dict[str, float]:
        return {name: field.value() if field.decimals() else int(field.value()) for name, field in self.fields.items()}

    def _name_preset(self) -> None:
        thresholds = self._library.settings.changed(**self._chosen()).thresholds
        self.presets.choose([*PRESETS.values(), thresholds].index(thresholds))

    def _take_preset(self, place: int) -> None:
        if place < len(PRESETS):
            for name, value in list(PRESETS.values())[place]._asdict().items():
                self.fields[name].setValue(value)

    def _save(self) -> None:
        chosen = {**self._chosen(), "hardware_decoding": self.hardware.isChecked()}
        self._library.change(lambda core: core.change_settings(**chosen), needs_scan=True)
        self.accept()
