"""Sending a few frames of borderline pairs to a vision model, and keeping its advice."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from provena_desktop.catalog import judgements
from provena_desktop.exchange.vision import PROMPT_VERSION, Unanswered, VisionModel, check_address, require_installed
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library
from provena_desktop.model.advice.opinions import Opinion
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.groups import Group, pair_group
from provena_desktop.model.inventory import ContentPair, Inventory, pair_of
from provena_desktop.model.match import Kind
from provena_desktop.model.messages import Message, text_of

# The range of coverage in which a pair of copies is asked about. A wider one sends more pairs.
_BORDERLINE = 0.6, 0.8
# Where frames are taken, as shares of a pair's longest match. Each one added sends two more frames for each pair.
_MOMENTS = 0.2, 0.5, 0.8
# Unanswered questions in a row at which asking stops. More outlasts a flaky server, and waits longer on a dead one.
_MOST_FAILURES_IN_A_ROW = 5


class Questions(NamedTuple):
    """What would be sent, and where. The user sees this before anything leaves."""

    address: str
    model: str
    pairs: list[Group]

    @property
    def frames(self) -> int:
        return sum(2 if pair.anchor.content.facts.is_timeless else 2 * len(_MOMENTS) for pair in self.pairs)


class Asked(NamedTuple):
    """How many pairs the vision model answered on, and what went wrong with the others."""

    answered: int
    problems: list[str]
    """A message for each failure. Those pairs, and any that were not reached, are asked the next time."""


def opinions(library: Library) -> dict[ContentPair, Opinion]:
    """The vision model's newest opinion on each pair."""
    with library.database.read() as transaction:
        return dict(judgements.load_opinions(transaction))


def prepare(library: Library, address: str, model: str) -> Questions:
    """Lists the borderline pairs that this model has not been asked about. Sends nothing."""
    check_address(address)
    require_installed()
    with library.database.read() as transaction:
        stored = judgements.load_opinions(transaction)
    asked = {pair for pair, opinion in stored if (opinion.model, opinion.prompt) == (model, PROMPT_VERSION)}
    pairs = sorted(_borderline(library.inventory(), asked), key=lambda pair: [lane.file.name for lane in pair.lanes])
    return Questions(address, model, pairs)


def _borderline(inventory: Inventory, asked: set[ContentPair]) -> Iterator[Group]:
    at_hand = {file.content for file in inventory.files.values() if file.content and file.is_at_hand}
    at_hand = {content for content in at_hand if inventory.contents[content].facts.width}  # the model only sees
    for content in at_hand:
        for other in inventory.partner_ids(content) & at_hand:
            if content < other and (content, other) not in asked:
                group = pair_group(inventory, content, other)
                coverage = max(group.lanes[1].coverage, group.lanes[1].anchor_coverage)
                if group.kind is Kind.SIMILAR or _BORDERLINE[0] <= coverage <= _BORDERLINE[1]:
                    yield group


def ask(library: Library, job: Job, questions: Questions) -> Asked:
    """Sends each pair's frames to the vision model, and stores each answer as it comes."""
    answered, problems, failures = 0, list[str](), 0
    with closing(VisionModel(questions.address, questions.model)) as model, Workers(1, job) as workers:
        for done, group in enumerate(questions.pairs):
            job.report(Stage.ASKING, done, len(questions.pairs))
            a, b = group.lanes
            try:
                opinion = job.wait_for(partial(model.ask, _frames(workers, group)))
            except (Unanswered, Unreadable) as problem:
                problems.append(Message("{0} and {1}: {2}", a.file.name, b.file.name, problem))
                if (failures := failures + isinstance(problem, Unanswered)) == _MOST_FAILURES_IN_A_ROW:
                    return Asked(answered, [*problems, Message("Stopped after {0} failures in a row.", failures)])
                continue
            except Refusal as problem:
                return Asked(answered, [*problems, text_of(problem)])
            with library.database.write() as transaction:
                judgements.store_opinion(transaction, pair_of(a.content.id, b.content.id), opinion)
            answered, failures = answered + 1, 0
    return Asked(answered, problems)


def _frames(workers: Workers, group: Group) -> list[bytes]:
    match = max(group.lanes[1].matches, key=lambda match: match.a.span.seconds)
    sides = []
    for lane, span in zip(group.lanes, (match.a.span, match.b.span), strict=True):
        if not is_unchanged(lane.file.path, lane.file.stamp):
            raise Unreadable("a file has changed since the last scan")
        times = [span.start + moment * span.seconds for moment in _MOMENTS]
        work = partial(steps.take_stills, lane.file.path, lane.content.facts, sorted(set(times)), lane.content.method)
        sides.append(workers.call(work))
    return [frame for both in zip(*sides, strict=True) for frame in both]
