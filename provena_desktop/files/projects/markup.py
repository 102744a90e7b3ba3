"""Reading untrusted XML, bare or packed, in bounded time and memory."""

import gzip
import zipfile
from collections.abc import Collection, Iterator
from typing import IO, NamedTuple, NoReturn
from xml.parsers import expat

from provena_desktop.model.errors import Unreadable

MOST_BYTES = 512_000_000
"""Of one project, once it is unpacked. A feature film's has a few hundred million."""
_BLOCK = 1 << 20
# Bytes of one tag or comment, which the parser must hold whole, and the depth of nesting, which costs memory too.
_LONGEST_TAG, _DEEPEST = 32 << 20, 2000
_LONGEST_TEXT = 1 << 16  # of one element; no path is as long


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    text: str


def check_size(size: int, most: int | None = None) -> None:
    if size > (most := most or MOST_BYTES):
        raise Unreadable("it holds more than {0} MB", most // 1_000_000)


def elements(file: IO[bytes], tags: Collection[str]) -> Iterator[Element]:
    """Those with these tags, each as it ends. What comes before a fault is given before `Unreadable` is raised."""
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if not is_packed:
        yield from _parsed(file, tags)
        return
    with gzip.GzipFile(fileobj=file) as unpacked:
        # A gzip's own statement of its size cannot be trusted, and counting is much quicker than parsing.
        try:
            while unpacked.read(_BLOCK):
                check_size(unpacked.tell())
        except EOFError:
            pass  # it is met again, after all that can be read
        unpacked.rewind()
        yield from _parsed(unpacked, tags)


def zipped_elements(file: IO[bytes], tags: Collection[str]) -> Iterator[Element]:
    """The same, for all the XML files of a zip."""
    with zipfile.ZipFile(file) as archive:
        members = [each for each in archive.infolist() if each.filename.lower().endswith(".xml")]
        check_size(sum(each.file_size for each in members))
        # Only these two methods are unpacked in pieces, and no further than the stated size.
        if not members or any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
            raise Unreadable("it is not in the format that its name says")
        for member in members:
            with archive.open(member) as unpacked:
                yield from _parsed(unpacked, tags)


def _parsed(file: IO[bytes] | gzip.GzipFile, tags: Collection[str]) -> Iterator[Element]:
    # Without namespaces, the parser accepts the `::` in Resolve's tags. It opens no other file unless it is told how.
    parser, ended, texts = expat.ParserCreate(), list[Element](), list[str]()
    begun: list[dict[str, str] | None] = [None]

    def start(tag: str, attributes: dict[str, str]) -> None:
        begun.append(attributes if tag in tags else None)
        texts.clear()
        if len(begun) > _DEEPEST:
            raise Unreadable("it is damaged: {0}", f"<{tag}>")

    def note(text: str) -> None:
        if begun[-1] is not None and sum(map(len, texts)) < _LONGEST_TEXT:
            texts.append(text)

    def end(tag: str) -> None:
        if (attributes := begun.pop()) is not None:
            ended.append(Element(tag, attributes, "".join(texts).strip()))

    parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, note, end
    parser.EntityDeclHandler, parser.buffer_text = _refuse_entity, True
    done, is_over = 0, False
    while not is_over:
        block = file.read1(_BLOCK) if isinstance(file, gzip.GzipFile) else file.read(_BLOCK)
        done, is_over = done + len(block), not block
        check_size(done - parser.CurrentByteIndex, _LONGEST_TAG)
        try:
            parser.Parse(block, is_over)
        except expat.ExpatError as error:
            yield from ended
            raise Unreadable("it is damaged: {0}", error) from error
        yield from ended
        ended.clear()


def _refuse_entity(*_: object) -> NoReturn:
    raise Unreadable("it declares XML entities, which are never expanded")
