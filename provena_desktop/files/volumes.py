"""What kind of drive a path lies on."""

import os
import re
from pathlib import Path

import psutil

_NETWORK_FILE_SYSTEMS = re.compile(
    r"(fuse\.)?(9p|afp?fs|afs|ceph|cifs|davfs|glusterfs|gvfsd-fuse|lustre|nfs4?|rclone|s3fs|smb3|smbfs|sshfs|webdav)"
)


def is_on_network(path: Path) -> bool:
    """Whether a path lies on a network drive. It must be absolute, with no links in it."""
    if path.drive.startswith("\\\\"):  # a Windows share
        return True
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    mount = next((mounts[folder] for folder in path.parents if folder in mounts), None)
    if mount is None:
        return False
    return bool(_NETWORK_FILE_SYSTEMS.fullmatch(mount.fstype)) or "remote" in mount.opts.split(",")


def is_volume_root(folder: Path) -> bool:
    """Whether a drive, a card or a disc is mounted at this folder."""
    return os.path.ismount(folder)
