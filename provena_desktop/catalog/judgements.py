"""What the user said of sampled matches, and what a vision model said of borderline ones."""

from collections.abc import Iterable

from sqlalchemy import select, tuple_

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import opinions, verdicts
from provena_desktop.model.advice.opinions import Answer, Opinion
from provena_desktop.model.inventory import ContentPair


def load_verdicts(transaction: Transaction) -> dict[ContentPair, bool]:
    return {(a, b): is_confirmed for a, b, is_confirmed in transaction.execute(select(verdicts))}


def store_verdict(transaction: Transaction, pair: ContentPair, is_confirmed: bool) -> None:
    transaction.execute(verdicts.insert().prefix_with("OR REPLACE").values((*pair, is_confirmed)))


def forget_rejections(transaction: Transaction, pairs: Iterable[ContentPair]) -> None:
    for a, b in pairs:
        transaction.execute(verdicts.delete().where(tuple_(*verdicts.c) == (a, b, False)))


def load_opinions(transaction: Transaction) -> list[tuple[ContentPair, Opinion]]:
    """Every opinion with its pair, the newest last."""
    rows = transaction.execute(select(opinions).order_by(opinions.c.id))
    return [((a, b), Opinion(model, prompt, Answer(answer), reason)) for _, a, b, model, prompt, answer, reason in rows]


def store_opinion(transaction: Transaction, pair: ContentPair, opinion: Opinion) -> None:
    transaction.execute(opinions.insert(), {"a": pair[0], "b": pair[1], **opinion._asdict()})
