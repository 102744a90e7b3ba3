"""Looking at a file without opening it. To open a cloud placeholder, or to list one, is to download it."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import IN_CLOUD
from provena_desktop.model.messages import Message
from provena_desktop.system import extended, host, windows
from provena_desktop.system.names import is_long, is_misread, literal, ordinary

AnyPath = Path | str | bytes

_ELSEWHERE = 0x1000 | 0x40000 | 0x400000  # FILE_ATTRIBUTE_OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS
_DATALESS = 0x40000000  # macOS's SF_DATALESS
_DROPBOX_STUB = "com.dropbox.placeholder"  # on an empty file, where Dropbox does not use the system's placeholders
_ICLOUD_STUB = ".icloud"  # up to macOS 13, `.a.mp4.icloud` lies in the place of `a.mp4`
_JUNCTION = 0xA0000003


class OutOfReach(OSError):
    """Something is there, and is not to be opened."""


class InCloud(OutOfReach):
    """A placeholder. `status` is its own, unless it is a stub, which does not have the file's size and time."""

    def __init__(self, status: os.stat_result | None = None) -> None:
        super().__init__(errno.EIO, IN_CLOUD)
        self.status = status


def status_of(path: AnyPath, follow: bool = False) -> os.stat_result:
    """As `os.lstat`, or with `follow` as `os.stat`. Raises `OutOfReach` for what is not to be opened."""
    if host.IS_WINDOWS and is_misread(os.fsdecode(path)):
        raise OutOfReach(errno.EIO, Message("Windows reserves its name, or takes it for another"))
    try:
        status = os.stat(path) if follow else os.lstat(path)  # noqa: PTH116
    except OSError as error:
        raise explained(error, path) from None
    if host.HAS_PLACEHOLDERS and (
        getattr(status, "st_file_attributes", 0) & _ELSEWHERE or getattr(status, "st_flags", 0) & _DATALESS
    ):
        raise InCloud(status)
    if stat.S_ISREG(status.st_mode) and _is_stub(os.fsdecode(path), status.st_size):
        raise InCloud
    return status


def explained(error: OSError, path: AnyPath) -> OSError:
    """The error, or `OutOfReach` if it says wrongly that nothing is there."""
    folder, name = os.path.split(text := os.fsdecode(path))
    if isinstance(error, FileNotFoundError) and os.path.lexists(os.path.join(folder, f".{name}{_ICLOUD_STUB}")):  # noqa: PTH118
        return InCloud()
    if host.IS_WINDOWS and is_long(text) and not isinstance(error, PermissionError) and os.path.exists(literal(text)):  # noqa: PTH110
        return OutOfReach(errno.ENAMETOOLONG, Message("its path is too long, unless Windows has long paths turned on"))
    return error


def _is_stub(path: str, size: int) -> bool:
    if path.endswith(_ICLOUD_STUB):
        return os.path.basename(path).startswith(".")  # noqa: PTH119
    try:
        return not size and any(_DROPBOX_STUB in name for name in extended.names_of(path))
    except OSError:
        return False


def shown_name(name: str) -> str:
    """The name of the file that an iCloud stub stands for. Any other stays as it is."""
    return (name.endswith(_ICLOUD_STUB) and name.startswith(".") and name[1 : -len(_ICLOUD_STUB)]) or name


def why_out_of_reach(path: AnyPath) -> str:
    """A `Message`, or nothing for what can be opened or is missing."""
    try:
        status_of(path, follow=True)
    except OSError as error:
        return error.strerror or "" if isinstance(error, OutOfReach) else ""
    return ""


def check_reach(path: AnyPath) -> None:
    """For the moment before a file is opened, since it may have become a placeholder. Raises `Unreadable`."""
    if host.HAS_PLACEHOLDERS and (cause := why_out_of_reach(path)):
        raise Unreadable(cause)


def is_there(path: AnyPath) -> bool:
    """As `os.path.lexists`, and true too of what is out of reach."""
    return os.path.lexists(path) or bool(why_out_of_reach(path))


def is_junction(path: AnyPath, status: os.stat_result) -> bool:
    """Windows' link to a folder, which it reports as a folder. A volume with no other place is mounted by one too."""
    if getattr(status, "st_reparse_tag", 0) != _JUNCTION:
        return False
    own = Path(os.fsdecode(path))
    return Path(os.path.realpath(own)) != Path(os.path.realpath(own.parent), own.name)


def is_link(path: AnyPath) -> bool:
    """Whether it is a symlink or a junction."""
    try:
        status = os.lstat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(status.st_mode) or is_junction(path, status)


def link_text(path: Path | str) -> str:
    """Where a symlink or a junction leads, as it was written. Raises `OSError`."""
    text = os.readlink(path)  # noqa: PTH115 (a Path would tidy the text)
    return ordinary(text) if host.IS_WINDOWS else text


def changed_ns(path: AnyPath, status: os.stat_result) -> int:
    """When a file last changed, even under its old date. On Windows, `st_ctime` is when it was created."""
    if not host.IS_WINDOWS:
        return status.st_ctime_ns
    with suppress(OSError):
        if not stat.S_ISLNK(status.st_mode) and (changed := windows.change_time_ns(os.fsdecode(path))) > 0:
            return changed
    return max(status.st_ctime_ns, status.st_mtime_ns)
