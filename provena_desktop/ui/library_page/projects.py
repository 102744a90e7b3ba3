"""The library's projects, and what the selected one uses."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from provena_desktop.library.projects.using import current_uses, forget_project, name_project
from provena_desktop.model.places.projects import Project, Reference
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.choosers import choose_file
from provena_desktop.ui.dialogs.unused import ask_for_unused
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Line, button, column, row
from provena_desktop.ui.widgets.rows import Column, Table


class Projects(QWidget):
    """Two tables side by side, with the buttons that add and forget a project."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._wanted = library, ""
        self.table: Table[Project] = Table(
            self.tr("Projects"),
            [
                Column(self.tr("Project"), lambda project: project.path.name, 210, lambda project: [str(project.path)]),
                Column(self.tr("Folder"), lambda project: library.short_path(project.path.parent), 160),
                Column(self.tr("State"), self._state, warns=lambda project: bool(project.problem)),
            ],
            self.tr("No projects or playlists were found in the library's folders. Add one that lies elsewhere."),
        )
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.references: Table[Reference] = Table(
            self.tr("What the project uses"),
            [
                Column(self.tr("It refers to"), lambda reference: reference.text),
                Column(self.tr("Which is"), self._found, tip=_paths, warns=lambda reference: not reference.paths),
            ],
        )
        self._problem = Line(look="warning")
        self._forget = button(self.tr("Forget"), self._forget_current)
        self._forget.setToolTip(self.tr("For a project that you added. One in the library's folders always counts."))
        tools = row(
            button(self.tr("Add a project…"), partial(choose_file, self, self.tr("Add a project"), self._add)),
            self._forget,
            button(self.tr("Look again"), self._look_again),
            button(self.tr("Find unused footage…"), partial(ask_for_unused, self, library)),
            spacing=6,
        )
        note = Line(self.tr("A file that a project uses is never suggested. No project is ever written to."), "muted")
        tables = row(self.table, self.references, spacing=12)
        self.setLayout(column(row(note, tools, spacing=16, grow=note), tables, self._problem, grow=tables))
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.activated.connect(self._open_folder)
        library.reloaded.connect(self._reload)
        self._reload()

    def narrow(self, text: str) -> None:
        """Lists only the projects that have this in their paths."""
        self._wanted = text.casefold()
        self._reload()

    def _state(self, project: Project) -> str:
        if project.problem:
            return self.tr("Could not be read")
        used = {path for reference in project.references for path in reference.paths}
        missing = sum(not reference.paths for reference in project.references)
        return figures.joined(
            self.tr("Uses {0}").format(figures.files(len(used))),
            self.tr("{0} not found").format(figures.number(missing)) if missing else "",
        )

    def _found(self, reference: Reference) -> str:
        if len(paths := reference.paths) > 1:
            return self.tr("{0}, such as {1}").format(figures.files(len(paths)), self._library.short_path(paths[0]))
        return self._library.short_path(paths[0]) if paths else self.tr("Not found")

    def _reload(self) -> None:
        wanted = (each for each in self._library.uses.projects if self._wanted in str(each.path).casefold())
        projects = sorted(wanted, key=lambda project: not project.problem)
        if projects != self.table.items:
            self.table.show_items(projects)
        self._show_current()

    def _show_current(self) -> None:
        project = self.table.current
        if (references := project.references if project else ()) != self.references.items:
            self.references.show_items(references, 0)
        self.references.when_empty = self.tr("It is not known what it uses.") if project and project.problem else ""
        self.references.viewport().update()
        self._forget.setEnabled(bool(project and project.is_named))
        self._problem.setText(words.unread_project(project) if project and project.problem else "")

    def _add(self, path: Path) -> None:
        work = partial(name_project, self._library.core, given=path)
        Working(self.window(), self._library, self.tr("Reading the project")).run(work)

    def _forget_current(self) -> None:
        if project := self.table.current:
            self._library.change(partial(forget_project, given=project.path))

    def _look_again(self) -> None:
        work = partial(current_uses, self._library.core)
        Working(self.window(), self._library, self.tr("Looking for projects")).run(work)

    def _open_folder(self) -> None:
        if project := self.table.current:
            desktop.open_path(project.path.parent)


def _paths(reference: Reference) -> list[str]:
    return list(map(str, reference.paths[:20]))
