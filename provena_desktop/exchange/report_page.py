"""The report as one HTML file that needs nothing else, and runs no script."""

from itertools import islice
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from provena_desktop import __version__
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.errors import Refusal
from provena_desktop.model.report import MOST_DRAWN, Report, shared_folder
from provena_desktop.model.spans import clock, duration

# The most rows shown: of folders, of flows between them, of most-copied clips, and of copies under each clip. Higher
# values make a longer, heavier page.
_MOST_FOLDERS, _MOST_FLOWS, _MOST_LANES = 200, 30, 8


def save_page(report: Report, precision: Precision, title: str, path: Path) -> None:
    pages = Environment(
        loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    shared = shared_folder(report)
    pages.filters |= {
        "duration": duration,
        "clock": clock,
        "percent": "{:.1%}".format,
        "count": "{:,}".format,
        "short": lambda name: name.removeprefix(shared),
    }
    folders = sorted(
        report.folders.items(), key=lambda item: (-item[1].repeated_seconds, -item[1].repeated_stills, -item[1].seconds)
    )
    page = pages.get_template("report.html").render(
        report=report,
        precision=precision,
        title=title,
        version=__version__,
        shared=shared,
        folders=folders[:_MOST_FOLDERS],
        flows=list(islice(report.flows.items(), _MOST_FLOWS)),
        clips=list(islice(report.most_copied.items(), MOST_DRAWN)),
        most_lanes=_MOST_LANES,
    )
    try:
        path.write_text(page, "utf-8", "replace")
    except OSError as error:
        raise Refusal("{0} cannot be written: {1}.", path, error.strerror) from error
