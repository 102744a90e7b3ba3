"""Messages to the user, as a code with arguments, so that a front end can say them in another language."""

import json
from collections.abc import Iterable
from typing import Any, Self

_STORED = '{"code":'


class Message(str):
    """Reads as English text, and remembers how it was put together.

    Its code is its English template, with `{0}` for the first argument, so one that a library has stored can be shown
    by any later release. Write the template as a literal: `packaging/messages.py` collects those for translators.
    """

    code: str
    arguments: tuple[str, ...]
    """Each is the user's own text, which is never translated, or another message."""

    def __new__(cls, code: str, *arguments: object) -> Self:
        texts = tuple(map(text_of, arguments))
        message = super().__new__(cls, code.format(*texts) if texts else code)
        message.code, message.arguments = code, texts
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.code, *self.arguments


def text_of(value: object) -> str:
    """Like `str`, but a message stays one, and so does the message of an error."""
    if isinstance(value, BaseException) and len(value.args) == 1 and isinstance(value.args[0], Message):
        return value.args[0]
    return value if isinstance(value, Message) else str(value)


def listed(texts: Iterable[str]) -> str:
    """Joins one or more texts with semicolons, keeping each translatable."""
    every = list(texts)
    half = len(every) // 2  # by halves, so that a long list does not nest deeply
    return Message("{0}; {1}", listed(every[:half]), listed(every[half:])) if half else every[0]


def to_stored(text: str) -> str:
    """Encodes a text or a message for a database column. `from_stored` gives it back."""

    def plain(each: str) -> object:
        return {"code": each.code, "arguments": list(map(plain, each.arguments))} if isinstance(each, Message) else each

    return json.dumps(plain(text)) if isinstance(text, Message) else text.encode(errors="replace").decode()


def from_stored(stored: str) -> str:
    """Decodes what `to_stored` wrote. Plain text, as the system and the first release give it, stays plain."""
    if not stored.startswith(_STORED):
        return stored
    message: Message = json.loads(stored, object_hook=lambda each: Message(each["code"], *each["arguments"]))
    return message
