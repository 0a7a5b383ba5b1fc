"""Tables that are worked out from a lexicon's files once, and then read from the cache."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import polars as pl

from asares.errors import AsaresError, InputError
from asares.resources import cache
from asares.storage import replacing_file

_FORMAT = 1  # part of every key, so another version's tables are never read
_loaded: dict[Path, pl.DataFrame] = {}


class Compiled:
    """The cached tables of some source files. It holds no table itself, so it pickles cheaply."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files = files
        stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        self._key = hashlib.sha256(repr((_FORMAT, stamps)).encode()).hexdigest()[:24]

    def table(self, name: str, build: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        path = cache("lexicons", self._key, f"{name}.arrow")
        if path not in _loaded:
            try:
                _loaded[path] = pl.scan_ipc(path, glob=False, hive_partitioning=False).collect()
            except (OSError, pl.exceptions.PolarsError):
                _loaded[path] = build().rechunk()
                with suppress(OSError, AsaresError), replacing_file(path) as temporary:  # a cache is optional
                    _loaded[path].write_ipc(temporary)
        return _loaded[path]

    @property
    def checksum(self) -> str:
        return str(self.table("checksum", lambda: pl.DataFrame({"sha256": [checksum(self._files)]})).item())


def checksum(files: Sequence[Path]) -> str:
    """The SHA-256 of the files' bytes, one after the other."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def read_lines(path: Path) -> pl.DataFrame:
    """A text file as the columns ``line`` and ``text``."""
    try:
        return pl.DataFrame({"text": path.read_text(encoding="utf-8-sig").split("\n")}).with_row_index("line", 1)
    except UnicodeDecodeError as error:
        raise InputError("this is not UTF-8 text. Save it as UTF-8.", path) from error
