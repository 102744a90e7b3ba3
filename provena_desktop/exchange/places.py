"""A file or folder that is local, or behind a URL that fsspec knows."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import unquote, urlsplit

import fsspec

from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.system.flushing import flush_file
from provena_desktop.system.status import is_link, status_of, why_out_of_reach

# Bytes in one range request. Higher values mean fewer requests, but waste more, as zip members lie far apart.
_BLOCK = 1 << 20

READING, WRITING = Message("{0} cannot be read: {1}."), Message("{0} cannot be written: {1}.")


class Place(NamedTuple):
    """The address of a file or folder, local or remote, with the means to list, read and write it."""

    address: str
    """An absolute path or a URL."""

    @classmethod
    def of(cls, text: str | Path) -> "Place":
        return cls(str(text) if "://" in str(text) else os.path.realpath(os.path.expanduser(text)))  # noqa: PTH111

    def __str__(self) -> str:
        """The address without a web address's password or query, which may be a key."""
        if not self.is_web:
            return self.address
        parts = urlsplit(self.address)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{unquote(parts.path)}"

    def __truediv__(self, name: str) -> "Place":
        return Place(f"{self.address.rstrip('/')}/{name}")

    @property
    def is_local(self) -> bool:
        return "://" not in self.address

    @property
    def is_web(self) -> bool:
        return self.address.startswith(("http://", "https://"))

    @property
    def name(self) -> str:
        return Path(str(self)).name

    def holds(self, other: "Place") -> bool:
        return Path(str(other)).is_relative_to(str(self))

    def children(self) -> list["Place"]:
        """What lies directly in this folder. Raises `FileNotFoundError` if there is no such folder."""
        store, path = self._store()
        return sorted(self._sibling(store, found) for found in store.ls(path, detail=False))

    def descendants(self, passed_over: dict[str, str]) -> list["Place"]:
        """Every file below this folder. Each folder that is not entered goes into `passed_over`, with the cause."""
        if not self.is_local:
            store, path = self._store()
            return sorted(self._sibling(store, found) for found in store.find(path))

        def note(error: OSError) -> None:
            passed_over[error.filename] = cause_of(error)

        found = []
        for top, folders, names in os.walk(self.address, onerror=note):
            for name in list(folders):
                inner = Path(top, name)
                if cause := "a link to a folder, which is not followed" if is_link(inner) else why_out_of_reach(inner):
                    passed_over[str(inner)] = cause
                    folders.remove(name)
            found += [Place(str(Path(top, name))) for name in names]
        return sorted(found)

    def open(self) -> IO[bytes]:
        store, path = self._store()
        if self.is_local:
            status_of(self.address, follow=True)
        file: IO[bytes] = store.open(path, "rb", block_size=_BLOCK)
        return file

    def write(self, data: bytes) -> None:
        """Writes all of the data or none of it, whenever the process is killed."""
        store, path = self._store(to_write=True)
        if not self.is_local:
            store.pipe_file(path, data)
            return
        partial = Path(path).with_name(f".{self.name}.partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            flush_file(file)
        partial.replace(path)

    @property
    def lacks_credentials(self) -> bool:
        """Whether this is on S3, and none of AWS's usual sources has any."""
        if not self.address.startswith(("s3://", "s3a://")):
            return False
        from botocore.exceptions import NoCredentialsError  # type: ignore[import-untyped]

        try:
            self._parsed()[0].url("bucket/key")  # signing sends nothing, and the store looks for credentials once
        except NoCredentialsError:
            return True
        return False

    def _store(self, to_write: bool = False) -> tuple[Any, str]:
        if self.is_local:
            return fsspec.filesystem("file"), self.address
        return self._parsed(anon=True) if not to_write and self.lacks_credentials else self._parsed()

    def _parsed(self, **options: bool) -> tuple[Any, str]:
        protocol = self.address.partition("://")[0]
        if "::" in protocol:  # such as simplecache::s3://
            store, path = fsspec.url_to_fs(self.address, use_listings_cache=False)
            return store, path
        # `url_to_fs` would take a `::` in a name for a chain of stores.
        kind = fsspec.get_filesystem_class(protocol)
        store = kind(**kind._get_kwargs_from_urls(self.address), **options, use_listings_cache=False)
        return store, kind._strip_protocol(self.address)

    def _sibling(self, store: Any, path: str) -> "Place":
        return Place(path if self.is_local or self.is_web else store.unstrip_protocol(path))


@contextmanager
def refusing(place: Place, action: Message) -> Iterator[None]:
    """Turns any store's own error into a `Refusal` that names the place and the cause."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, Unreadable):
            raise
        said = Message(action.code, place, error if isinstance(error, Unreadable) else cause_of(error))
        if isinstance(error, PermissionError) and place.lacks_credentials:
            said = Message("{0} It is not public, and no AWS credentials were found.", said)
        raise Refusal(said) from error


def cause_of(error: BaseException) -> str:
    if isinstance(error, FileNotFoundError):
        # fsspec reports every failed web request so.
        return cause_of(error.__cause__) if error.__cause__ else "it does not exist"
    return str(getattr(error, "strerror", None) or getattr(error, "message", None) or error or type(error).__name__)
