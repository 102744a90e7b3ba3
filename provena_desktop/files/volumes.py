"""What kind of drive a path lies on."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import psutil

_NETWORK_FILE_SYSTEMS = re.compile(
    r"(fuse\.)?(9p|afp?fs|afs|ceph|cifs|davfs|glusterfs|gvfsd-fuse|lustre|nfs4?|rclone|s3fs|smb3|smbfs|sshfs|webdav)"
)
FAT = frozenset({"vfat", "msdos", "fat", "fat32", "exfat"})
"""The file systems that have no links, and no lasting inodes."""
_DISKS = Path("/sys/class/block")
_VIRTUAL_DISKS = "vd", "xvd"  # they all say that they spin


class Drive(NamedTuple):
    """A disk with all its partitions, or a share."""

    name: str
    is_slow: bool = False
    """Whether it spins or lies across a network, so that two readers at once slow each other."""


def is_on_network(path: Path) -> bool:
    """Whether a path lies on a network drive. It must be absolute, with no links in it."""
    return _is_share(path, _mount_of(path))


def drive_of(path: Path) -> Drive:
    """The drive of an absolute path with no links in it. Only Linux tells which disks spin."""
    mount = _mount_of(path)
    name = mount.device if mount else path.anchor
    if _is_share(path, mount):
        return Drive(name, is_slow=True)
    try:
        disk = (_DISKS / Path(name).resolve().name).resolve(strict=True)
        disk = disk.parent if (disk / "partition").exists() else disk
        spins = (disk / "queue/rotational").read_text().strip() == "1"
    except OSError:
        return Drive(name)
    return Drive(disk.name, spins and not disk.name.startswith(_VIRTUAL_DISKS))


def file_system_of(path: Path) -> str:
    """Its name in lower case, or nothing."""
    return str(mount.fstype).lower() if (mount := _mount_of(path)) else ""


def keeps_inodes(path: Path) -> bool:
    """Whether a file has the same inode each time that its drive is mounted."""
    return not is_on_network(path) and file_system_of(path) not in {*FAT, "fuseblk", "udf", "iso9660", "cd9660"}


def mount_points() -> list[Path]:
    """Those of disks and shares, without the system's own."""
    shares = (mount for mount in psutil.disk_partitions(all=True) if _is_share(Path(mount.mountpoint), mount))
    return sorted({Path(mount.mountpoint) for mount in (*psutil.disk_partitions(all=False), *shares)})


def _mount_of(path: Path) -> Any:
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    return next((mounts[folder] for folder in path.parents if folder in mounts), None)


def _is_share(path: Path, mount: Any) -> bool:
    if path.drive.startswith("\\\\"):  # a Windows share
        return True
    return bool(mount and (_NETWORK_FILE_SYSTEMS.fullmatch(mount.fstype) or "remote" in mount.opts.split(",")))


def is_volume_root(folder: Path) -> bool:
    """Whether a drive, a card or a disc is mounted at this folder."""
    return os.path.ismount(folder)
