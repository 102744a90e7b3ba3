"""The two ways in which the report counts: footage by its seconds, and stills one by one."""

from provena_desktop.model.report import Figure, FolderFigure
from provena_desktop.ui.text import figures, words


class BySeconds:
    """The footage of a report."""

    medium = "video"

    def whole(self, folder: FolderFigure) -> float:
        return folder.seconds

    def repeated(self, figure: Figure) -> tuple[float, float]:
        """What is duplicate, and what is only similar."""
        return figure.duplicate_seconds, figure.similar_seconds

    def share(self, folder: FolderFigure, amount: float) -> float:
        return folder.share(amount)

    def is_in(self, figure: Figure) -> bool:
        """Also where the files could not be read, and so have no seconds."""
        files = figure.files if isinstance(figure, FolderFigure) else len(figure.file_ids)
        return files > (figure.stills if isinstance(figure, FolderFigure) else figure.repeated_stills)

    def say(self, amount: float) -> str:
        return figures.duration(amount)

    def say_repeats(self, figure: Figure) -> str:
        files = figures.files(len(figure.file_ids) - figure.repeated_stills)
        return figures.joined(files, self.say(figure.repeated_seconds))


class ByCount:
    """The stills of a report."""

    medium = "photo"

    def whole(self, folder: FolderFigure) -> float:
        return folder.stills

    def repeated(self, figure: Figure) -> tuple[float, float]:
        return figure.duplicate_stills, figure.similar_stills

    def share(self, folder: FolderFigure, amount: float) -> float:
        return amount / folder.stills if folder.stills else 0.0

    def is_in(self, figure: Figure) -> bool:
        return bool(figure.stills if isinstance(figure, FolderFigure) else figure.repeated_stills)

    def say(self, amount: float) -> str:
        return words.counted_media({self.medium: round(amount)})

    def say_repeats(self, figure: Figure) -> str:
        return self.say(figure.repeated_stills)


Measure = BySeconds | ByCount
MEASURES: tuple[Measure, ...] = BySeconds(), ByCount()
