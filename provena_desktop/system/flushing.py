"""Having what was written outlast a power cut."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import IO

from provena_desktop.system import host

_FULL_SYNC = 51  # F_FULLFSYNC
_NO_FULL_SYNC = errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY  # as on some shares
_OBTAIN_FOLDER = 0x2000  # without it, Windows opens no folder


def flush_file(file: IO[bytes]) -> None:
    file.flush()
    _flush(file.fileno())


def flush_folder(path: Path) -> None:
    """The names in it, as far as its file system allows."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDWR | _OBTAIN_FOLDER if host.IS_WINDOWS else os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    """On macOS, `fsync` gets no further than the drive's own cache."""
    if host.IS_MACOS:
        import fcntl

        try:
            fcntl.fcntl(descriptor, _FULL_SYNC)
            return
        except OSError as error:
            if error.errno not in _NO_FULL_SYNC:
                raise
    os.fsync(descriptor)
