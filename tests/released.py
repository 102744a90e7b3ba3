"""Unpacks a library that a release wrote, with its footage and its quarantine.

`catalog/released/ef31d83.tar.xz` was made with that commit's commands, in /tmp/released:

    settings --votes 7 --keeper-order oldest,picture; scan; protect masters; exclude *.tmp.mp4; a minimum of 1 s
    dismiss monday.mp4 tuesday.mp4
    apply, to the quarantine `held`: bay small.mp4, bay twin.mp4, dunes from the phone.mp4 (it has a date and a place)
    mark keep canyon.mp4; mark drop canyon small.mp4, lake titled.mp4 (it has a title)
"""

import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

_MADE_IN = b"/tmp/released"
_PATHS = {"folders": ["path"], "files": ["path"], "batches": ["quarantine"], "moves": ["source", "target"]}


def unpack(top, name="ef31d83"):
    """Only the start of each stored path is changed."""
    with tarfile.open(Path(__file__).parent / f"catalog/released/{name}.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(top)
    with closing(sqlite3.connect(top / "library.sqlite")) as connection, connection:
        connection.create_function(
            "moved", 1, lambda path: path and bytes(top / path.removeprefix(_MADE_IN).decode().lstrip("/"))
        )
        for table, columns in _PATHS.items():
            connection.execute(f"UPDATE {table} SET " + ", ".join(f"{each} = moved({each})" for each in columns))
