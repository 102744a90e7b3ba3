"""The calls to Windows that Python lacks, with no policy. Each raises `OSError`, and none can be made elsewhere."""

import ctypes
import sys
from ctypes import POINTER, byref, c_int, c_int64, c_uint32, c_void_p, c_wchar, c_wchar_p, sizeof
from functools import cache
from typing import Any

_INVALID_HANDLE = c_void_p(-1).value
_READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING, _BACKUP_SEMANTICS = 0x80, 7, 3, 0x2000000
_NO_STREAMS = 1, 38, 50, 87  # the error codes for the end of the list, and for a file system that has none
_TICKS_UNTIL_1970, _TICK_NS = 116_444_736_000_000_000, 100
_DRIVE_FIXED = 3
_LONGEST_PATH = 32_768


class _Stream(ctypes.Structure):
    _fields_ = ("size", c_int64), ("name", c_wchar * 296)


class _BinContents(ctypes.Structure):
    _fields_ = ("length", c_uint32), ("size", c_int64), ("items", c_int64)


@cache
def _function(library: str, name: str, result: Any, *arguments: Any) -> Any:
    if sys.platform == "win32":
        return ctypes.WINFUNCTYPE(result, *arguments, use_last_error=True)((name, ctypes.WinDLL(library)))
    raise OSError(f"{name} is a call of Windows")


def _last_error() -> Any:
    if sys.platform == "win32":
        return ctypes.WinError(ctypes.get_last_error())
    return OSError()


def change_time_ns(path: str) -> int:
    """When anything about a file last changed. Before 1970 where no such time is kept, as on FAT."""
    signature = c_void_p, c_wchar_p, c_uint32, c_uint32, c_void_p, c_uint32, c_uint32, c_void_p
    how = _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, _BACKUP_SEMANTICS, None
    if (file := _function("kernel32", "CreateFileW", *signature)(path, *how)) == _INVALID_HANDLE:
        raise _last_error()
    try:
        basics = (c_int64 * 5)()  # the times of creation, access, writing and change, then the attributes
        ask = _function("kernel32", "GetFileInformationByHandleEx", c_int, c_void_p, c_int, c_void_p, c_uint32)
        if not ask(file, 0, basics, sizeof(basics)):
            raise _last_error()
        return (int(basics[3]) - _TICKS_UNTIL_1970) * _TICK_NS
    finally:
        _function("kernel32", "CloseHandle", c_int, c_void_p)(file)


def stream_names(path: str) -> list[str]:
    """Those of a file's alternate data streams, each with its leading colon."""
    stream, names = _Stream(), []
    first = _function("kernel32", "FindFirstStreamW", c_void_p, c_wchar_p, c_int, POINTER(_Stream), c_uint32)
    if (search := first(path, 0, byref(stream), 0)) != _INVALID_HANDLE:
        names.append(stream.name)
        while _function("kernel32", "FindNextStreamW", c_int, c_void_p, POINTER(_Stream))(search, byref(stream)):
            names.append(stream.name)
    error = _last_error()
    if names:
        _function("kernel32", "FindClose", c_int, c_void_p)(search)
    if error.winerror not in _NO_STREAMS:
        raise error
    return [name.removesuffix(":$DATA") for name in names if name != "::$DATA"]


def _text_from(name: str, given: str) -> str:
    text = ctypes.create_unicode_buffer(_LONGEST_PATH)
    if not _function("kernel32", name, c_int, c_wchar_p, c_wchar_p, c_uint32)(given, text, len(text)):
        raise _last_error()
    return text.value


def volume_root(path: str) -> str:
    return _text_from("GetVolumePathNameW", path)


def volume_id(root: str) -> str:
    """A volume's GUID, in braces."""
    return _text_from("GetVolumeNameForVolumeMountPointW", root).partition("Volume")[2].rstrip("\\")


def is_fixed(root: str) -> bool:
    """False for a card, a stick, a disc or a share."""
    return bool(_function("kernel32", "GetDriveTypeW", c_uint32, c_wchar_p)(root) == _DRIVE_FIXED)


def recycled_bytes(root: str) -> int:
    """What a volume's Recycle Bin holds. It looks at each item."""
    contents = _BinContents(sizeof(_BinContents))
    if _function("shell32", "SHQueryRecycleBinW", c_int, c_wchar_p, POINTER(_BinContents))(root, byref(contents)):
        raise OSError(f"{root} has no Recycle Bin")
    return int(contents.size)


def setting(key: str, name: str, of_machine: bool = False) -> int | None:
    """A number in the registry, of the user or of the machine. None if it is not set."""
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE if of_machine else winreg.HKEY_CURRENT_USER, key) as opened:
                value = winreg.QueryValueEx(opened, name)[0]
        except FileNotFoundError:
            return None
        if isinstance(value, int):
            return value
    raise OSError(f"{name} is not a number in the registry")
