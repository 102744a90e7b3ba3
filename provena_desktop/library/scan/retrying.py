"""Trying failed files again once the program or its decoder has changed."""

import zlib
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import provena_desktop
from provena_desktop.catalog import contents, files, settings
from provena_desktop.library.library import Library


def retry_after_upgrade(library: Library) -> None:
    with library.database.read() as transaction:
        if settings.get(transaction, "read_with") == (current := reading_software()):
            return
    with library.database.write() as transaction:
        files.retry_all(transaction)
        contents.retry_all(transaction)
        settings.put(transaction, "read_with", current)


@cache
def reading_software() -> list[str]:
    """The versions of the code that reads files. A checksum of the source tells apart commits of one version."""
    checksum = 0
    for source in sorted(Path(provena_desktop.__file__).parent.rglob("*.py")):
        checksum = zlib.crc32(source.read_bytes(), checksum)
    names = [provena_desktop.__version__, f"{checksum:08x}"]
    with suppress(metadata.PackageNotFoundError):  # a bundle's decoder changes only with the bundle
        names += map(metadata.version, ("av", "numpy", "pdqhash"))
    return names
