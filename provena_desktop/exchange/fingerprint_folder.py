"""A fingerprint folder: shards that can be sent to anyone, and a private table of the names behind their IDs."""

import io
import re
import sys
import time
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from provena_desktop.exchange.columns import read_columns
from provena_desktop.exchange.places import READING, WRITING, Place, refusing
from provena_desktop.exchange.shards import Entry, read_shard, shard_bytes
from provena_desktop.exchange.tables import Table, as_typed, write_csv
from provena_desktop.model.errors import Refusal

# Bytes of the largest table of names that is accepted. It is read whole, so higher values risk more memory.
MAX_NAMES_BYTES = 1_000_000_000

# Samples at which a shard is written. Higher values give fewer, larger shards, and hold more in memory.
_SHARD_SAMPLES = 4_000_000
# Bounds on the seconds between two shards of slow work. Higher values give fewer shards, and a kill loses more.
_SHORTEST_WAIT, _LONGEST_WAIT = 2.0, 300.0


def list_shards(send: Place) -> list[Place]:
    if shards := _listed(send, r"shard_.*\.npz"):
        return shards
    raise Refusal("{0} is not a fingerprint folder: it holds no shard_*.npz file.", send)


class Videos(NamedTuple):
    """The videos of a shard as columns, since an object for each would take longer to make than to store."""

    ids: list[str]
    seconds: list[float]
    times: list[bytearray]
    hashes: list[bytearray]
    quality: list[bytearray]


def read_videos(place: Place) -> Videos:
    """Reads and checks a shard. Each video's samples come in order of time, and it lasts beyond the last."""
    ids, stated, owner, offset, hashes, quality = read_shard(place)
    if ((owner[1:] < owner[:-1]) | (owner[1:] == owner[:-1]) & (offset[1:] < offset[:-1])).any():
        order = np.lexsort((offset, owner))
        offset, hashes, quality = offset[order], hashes[order], quality[order]
    times, counts = offset.clip(0).astype("<f4"), np.bincount(owner.astype(np.intp), minlength=len(ids))
    edges = np.append(0, counts.cumsum())
    last = np.append(0.0, times)[edges[1:]]
    seconds = np.where((stated > last) | (counts == 0), stated, last + 0.25)

    def cut(samples: NDArray[Any], width: int) -> list[bytearray]:
        whole = bytearray(samples.ravel().data)
        return [whole[first:end] for first, end in pairwise((edges * width).tolist())]

    return Videos(ids.tolist(), seconds.tolist(), cut(times, 4), cut(hashes, 32), cut(quality.astype(np.uint8), 1))


def read_names(private: Place) -> dict[str, str]:
    """The names in a private folder's tables, by ID."""
    if not (tables := _listed(private, r"names.*\.csv")):
        raise Refusal("{0} is not a private folder: it holds no names_*.csv file.", private)
    return {id_: name for table in tables for id_, name in _read_table(table).items()}


def _read_table(table: Place) -> dict[str, str]:
    with refusing(table, READING), table.open() as file:
        if file.seek(0, io.SEEK_END) > MAX_NAMES_BYTES:
            raise Refusal("{0} is past the limit of {1} MB.", table, f"{MAX_NAMES_BYTES // 10**6:,}")
        file.seek(0)
        data = file.read()
    names: dict[str, str] = {}
    for number, (id_, name) in read_columns(data, ("id", "path"), table):
        if not id_ or not name:
            raise Refusal("{0}, row {1}: it needs both an id and a path.", table, number)
        if names.setdefault(as_typed(id_), as_typed(name)) != as_typed(name):
            raise Refusal("{0}, row {1}: an earlier row gives {2} another path.", table, number, id_)
    return names


def _listed(folder: Place, pattern: str, may_be_new: bool = False) -> list[Place]:
    with refusing(folder, READING):
        try:
            return [child for child in folder.children() if re.fullmatch(pattern, child.name, re.IGNORECASE)]
        except FileNotFoundError:
            if not may_be_new:
                raise
    return []


class FolderWriter:
    """Adds to one part of a folder, and never changes a shard. What was added is written on leaving, even by Ctrl-C."""

    def __init__(self, send: Place, private: Place | None, part: int = 0) -> None:
        if private and send.holds(private):
            raise Refusal("{0} lies in {1}, so the names would be sent too. Choose a folder outside it.", private, send)
        self._send, self._prefix = send, f"shard_p{part:04}_"
        self._table = private and private / f"names_p{part:04}.csv"
        shards = _listed(send, rf"{self._prefix}\d+\.npz", may_be_new=True)
        self._number = max((int(shard.name[len(self._prefix) : -4]) + 1 for shard in shards), default=0)
        self.ids = {id_ for shard in shards for id_ in read_shard(shard).ids.tolist()}
        """The IDs of the videos that this part holds."""
        tables = _listed(private, re.escape(self._table.name), may_be_new=True) if private and self._table else []
        self.names = _read_table(tables[0]) if tables else {}
        self._has_new_names = False
        self._waiting: list[Entry] = []
        self._samples = 0
        self._began = self._written = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._write()

    def add(self, entry: Entry, name: str) -> bool:
        """Adds an entry under a name, and returns whether it was new to the folder."""
        self._has_new_names |= self.names.get(entry.id) != name
        self.names[entry.id] = name
        if entry.id in self.ids:
            return False
        self.ids.add(entry.id)
        self._waiting.append(entry)
        self._samples += len(entry.packed.quality)
        if self._samples >= _SHARD_SAMPLES:
            self._write()
        return True

    def checkpoint(self) -> None:
        """Writes now and then, so that a kill loses a small share of the time spent."""
        now = time.monotonic()
        if self._waiting and now - self._written > min(max((now - self._began) / 5, _SHORTEST_WAIT), _LONGEST_WAIT):
            self._write()

    def _write(self) -> None:
        self._write_names()  # first, so that no shard ever holds an ID whose name is lost
        if self._waiting:
            shard = self._send / f"{self._prefix}{self._number:05}.npz"
            with refusing(shard, WRITING):
                shard.write(shard_bytes(self._waiting))
            self._waiting, self._samples, self._number, self._written = [], 0, self._number + 1, time.monotonic()

    def _write_names(self) -> None:
        if self._table and self._has_new_names:
            text = io.StringIO()
            write_csv(Table(("id", "path"), self.names.items()), text)
            with refusing(self._table, WRITING):
                self._table.write(text.getvalue().encode(errors=sys.getfilesystemencodeerrors()))
            self._has_new_names = False
