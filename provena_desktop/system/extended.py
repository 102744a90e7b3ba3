"""What a file has besides its bytes: extended attributes, or on Windows alternate streams, named with a colon first."""

import ctypes
import errno
import os
from ctypes import c_char_p, c_int, c_size_t, c_ssize_t, c_uint32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from provena_desktop.system import host, windows
from provena_desktop.system.flushing import flush_file
from provena_desktop.system.names import reachable

# Bytes of one stream that are read. A file with a larger one counts as having something that cannot be read.
_LARGEST = 256 << 20
_NONE_KEPT = errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS
_OF_ONE = c_char_p, c_char_p, c_void_p, c_size_t, c_uint32, c_int
_SIGNATURES = {
    "listxattr": (c_ssize_t, c_char_p, c_void_p, c_size_t, c_int),
    "getxattr": (c_ssize_t, *_OF_ONE),
    "setxattr": (c_int, *_OF_ONE),
}


def names_of(path: Path | str) -> list[str]:
    """None on a file system that keeps none. Raises `OSError`, as do the others."""
    try:
        if host.IS_WINDOWS:
            return windows.stream_names(str(path))
        if host.IS_MACOS:
            return [os.fsdecode(name) for name in _fetch("listxattr", (os.fsencode(path),), (0,)).split(b"\0") if name]
        return os.listxattr(path)
    except OSError as error:
        if error.errno in _NONE_KEPT:
            return []
        raise


def read(path: Path | str, name: str) -> bytes:
    if host.IS_WINDOWS:
        with _stream(path, name).open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > _LARGEST:
                raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
            return stream.read()
    if host.IS_MACOS:
        return _fetch("getxattr", (os.fsencode(path), os.fsencode(name)), (0, 0))
    return os.getxattr(path, name)


def read_all(path: Path | str) -> dict[str, bytes]:
    return {name: read(path, name) for name in names_of(path)}


def write(path: Path | str, name: str, value: bytes) -> None:
    """On Windows this changes the file's time."""
    if name.startswith(":") != host.IS_WINDOWS:  # from the journal of another system
        raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))
    if host.IS_WINDOWS:
        with _stream(path, name).open("wb") as stream:
            stream.write(value)
            flush_file(stream)
    elif host.IS_MACOS:
        _call("setxattr", os.fsencode(path), os.fsencode(name), value, len(value), 0, 0)
    else:
        os.setxattr(path, name, value)


def _stream(path: Path | str, name: str) -> Path:
    return reachable(Path(f"{path}{name}"))


@cache
def _function(name: str) -> Any:
    """Python has these calls on Linux only, and macOS's take other arguments."""
    return ctypes.CFUNCTYPE(*_SIGNATURES[name], use_errno=True)((name, _c_library()))


def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def _call(name: str, *arguments: object) -> int:
    if (result := int(_function(name)(*arguments))) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _fetch(name: str, before: tuple[bytes, ...], after: tuple[int, ...]) -> bytes:
    """Asked with no buffer, such a call gives the size."""
    if not (size := _call(name, *before, None, 0, *after)):
        return b""
    buffer = ctypes.create_string_buffer(size)
    size = _call(name, *before, buffer, size, *after)
    return buffer.raw[:size]
