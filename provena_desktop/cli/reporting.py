"""Commands that sum a library up, and that ask a model about it."""

from pathlib import Path

import click

from provena_desktop.cli.options import PATH, NumberRange, format_option, open_library
from provena_desktop.cli.progress import shown_job
from provena_desktop.cli.terminal import counted, note, say, show, size
from provena_desktop.model.advice.related import DEFAULT_SIMILARITY, LEAST_SIMILARITY
from provena_desktop.model.errors import Refusal
from provena_desktop.model.spans import duration


@click.command()
@click.option("--html", type=PATH, metavar="FILE", help="Also write a page with charts and timelines.")
@click.option(
    "--by", type=click.Choice(["folder", "change", "flow", "clip"], False), default="folder", help="What each row is."
)
@format_option
def report(html: Path | None, by: str, style: str) -> None:
    """Say how much of the library is duplicate.

    Example: provena report --html report.html
    """
    from provena_desktop.library.reports import reporting
    from provena_desktop.library.reports.report_tables import REPORT_TABLES

    library = open_library()
    made = reporting.report(library)
    if html:
        reporting.save_html(library, made, html)
    show(REPORT_TABLES[by](made), style)
    total, tell = made.total, say if style == "table" else note
    of_footage = (
        f"Of {duration(total.seconds)}, {total.share(total.duplicate_seconds):.1%} is duplicate, and "
        f"{total.share(total.repeated_seconds):.1%} is duplicate or near-duplicate. "
    )
    of_stills = (
        f"Of {counted(total.stills, 'photo')}, {counted(total.duplicate_stills, 'is a copy', 'are copies')}, "
        f"and {counted(total.similar_stills, 'more is', 'more are')} similar to another. "
    )
    told = (of_footage if total.seconds or not total.stills else "") + (of_stills if total.stills else "")
    tell(f"{told}{size(total.reclaimable_bytes)} can be freed.")
    if total.unread_files:
        tell(f"That leaves out {counted(total.unread_files, 'file')} not read: failed, waiting, short or passed over.")
    if (precision := reporting.precision(library)).checked:
        tell(precision.sentence)


@click.command()
@click.option("--model", metavar="NAME|FOLDER", help="A DINOv2 or CLIP model. The library remembers it.")
@click.option("--download", is_flag=True, help="Fetch the model from Hugging Face, if it is not on this machine.")
@click.option(
    "--similarity",
    type=NumberRange(LEAST_SIMILARITY, 1),
    default=DEFAULT_SIMILARITY,
    show_default=True,
    help="How alike a shot and its group's first must be.",
)
@format_option
def related(model: str | None, download: bool, similarity: float, style: str) -> None:
    """List groups of related shots: one scene from another camera, take or moment.

    Example: provena related --download --similarity 0.7
    """
    from provena_desktop.library.reports.report_tables import related_table
    from provena_desktop.library.review.related import find_relations

    library = open_library()
    with shown_job() as job:
        relations = find_relations(library, job, model, download)
    show(related_table(relations.groups(similarity)), style)


@click.command()
@click.option("--address", metavar="URL", help="An OpenAI-compatible API. There is no default.")
@click.option("--model", metavar="NAME", help="A vision model there.")
@click.option("--yes", is_flag=True, help="Send the frames.")
@format_option
def opinion(address: str | None, model: str | None, yes: bool, style: str) -> None:
    """Ask a vision model about borderline pairs, or list what it advised.

    Without --yes, this says what would be sent. A key comes from $PROVENA_VISION_KEY, or the system keyring.

    Example: provena opinion --address http://localhost:11434/v1 --model qwen2.5vl --yes
    """
    from provena_desktop.library.reports.report_tables import opinion_table
    from provena_desktop.library.review import second_opinion

    if bool(address) != bool(model) or (yes and not address):
        raise click.UsageError("Give both --address and --model.")
    library, problems = open_library(), []
    if address and model:
        questions = second_opinion.prepare(library, address, model)
        amount = f"{counted(questions.frames, 'frame')} of {counted(len(questions.pairs), 'pair')}"
        note(f"{'Sending' if yes else 'With --yes, this would send'} {amount} to {model} at {address}.")
        if not yes:
            return
        with shown_job() as job:
            problems = second_opinion.ask(library, job, questions).problems
    show(opinion_table(library.inventory(), second_opinion.opinions(library)), style)
    for problem in problems:
        note(problem)
    if problems:
        raise Refusal("Some pairs have no answer. Run this again to ask about those alone.")


COMMANDS = report, related, opinion
