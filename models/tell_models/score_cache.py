"""Scores on disk, by a hash of their text. The text itself is never stored."""

import hashlib
import io
import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

Arrays = dict[str, Any]

_LAYOUT = 2
"""Part of every key, since two releases may share the file."""
_SCHEMA = "CREATE TABLE IF NOT EXISTS scores (key BLOB UNIQUE, checksum INTEGER, data BLOB)"
_BYTES_USED = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST_QUARTER = """
    DELETE FROM scores WHERE rowid IN
    (SELECT rowid FROM scores ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM scores))
"""


@dataclass(frozen=True)
class ScoreCache:
    """Never raises: a cache that is locked, read-only or damaged only costs scoring again."""

    path: Path
    salt: str
    """Stands for all that a score depends on besides its text."""
    limit: int = 512 * 2**20
    """In bytes. This is about fifteen million tokens."""
    notices: set[str] = field(default_factory=set)

    def read(self, texts: Sequence[str]) -> dict[str, Arrays]:
        if not texts:
            return {}
        found = {}
        with suppress(sqlite3.Error), self._connect() as db:
            db.execute("BEGIN")
            for text in texts:
                rows = db.execute("SELECT checksum, data FROM scores WHERE key = ?", [self._key(text)])
                match rows.fetchone():
                    case (checksum, bytes(data)) if zlib.crc32(data) == checksum:
                        found[text] = _unpacked(data)
        return found

    def write(self, by_text: Mapping[str, Arrays]) -> None:
        with suppress(sqlite3.Error), self._connect() as db:
            for text, data in zip(by_text, map(_packed, by_text.values()), strict=True):
                db.execute("REPLACE INTO scores VALUES (?, ?, ?)", [self._key(text), zlib.crc32(data), data])
            if db.execute(_BYTES_USED).fetchone()[0] > self.limit:
                db.execute(_DROP_OLDEST_QUARTER)

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{_LAYOUT} {self.salt} {text}".encode(errors="surrogatepass")).digest()

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """One transaction on its own connection, so that any thread or process may call."""
        try:
            with closing(sqlite3.connect(self.path, timeout=10)) as db, db:
                # What a power cut damages is rebuilt, so no write needs to wait for the disk.
                db.execute("PRAGMA synchronous = OFF")
                db.execute(_SCHEMA)
                yield db
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                with suppress(OSError):
                    self.path.unlink()
                    self.notices.add("the cache of model scores was damaged, and has been started again")
            raise


def _packed(arrays: Arrays) -> bytes:
    """The names and shapes as a line of JSON, and then the numbers. This reads far faster than `np.load`."""
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    return b"".join([json.dumps(layout).encode(), b"\n", *(array.tobytes() for array in arrays.values())])


def _unpacked(packed: bytes) -> Arrays:
    data = io.BytesIO(packed)
    arrays = {name: np.empty(shape, kind) for name, kind, shape in json.loads(data.readline())}
    for array in arrays.values():
        data.readinto(array.reshape(-1).data)
    return arrays
