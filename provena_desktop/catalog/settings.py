"""Named values."""

from typing import Any

from sqlalchemy import select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import settings


def get(transaction: Transaction, name: str, default: Any = None) -> Any:
    value = transaction.scalar(select(settings.c.value).where(settings.c.name == name))
    return default if value is None else value


def put(transaction: Transaction, name: str, value: Any) -> None:
    transaction.execute(settings.insert().prefix_with("OR REPLACE"), {"name": name, "value": value})
