"""A corpus stored as Parquet shards, which every command opens without parsing it again."""

import io
import json
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.shards import LoadedShard, Shard, Shards
from asares.corpus.sources import INDEX_FILE
from asares.errors import InputError
from asares.storage import check_format

FORMAT = 1
_SHARDS_IN_MEMORY = 2
_REBUILD = "Build it again with `asares index`."


@dataclass(frozen=True)
class StoredShard:
    folder: Path
    number: int
    sentence_count: int
    language: str | None
    owner: object = None  # a temporary folder lasts as long as its shards

    def load(self) -> Corpus:
        try:
            words, sentences = (pl.read_parquet(file, glob=False) for file in _files(self.folder, self.number))
        except (OSError, pl.exceptions.PolarsError):
            raise InputError(f"shard {self.number} is missing or damaged. {_REBUILD}", self.folder) from None
        return Corpus(words.rechunk(), sentences.rechunk(), self.language)

    def __reduce__(self) -> tuple[Any, ...]:
        """A shard travels with its bytes, so that workers need no shared file system."""
        words, sentences = (file.read_bytes() for file in _files(self.folder, self.number))
        return _SentShard, (words, sentences, self.sentence_count, self.language)


@dataclass(frozen=True)
class _SentShard:
    words: bytes
    sentences: bytes
    sentence_count: int
    language: str | None

    def load(self) -> Corpus:
        words, sentences = (pl.read_parquet(io.BytesIO(data)).rechunk() for data in (self.words, self.sentences))
        return Corpus(words, sentences, self.language)


def keep_shards(corpora: Iterable[Corpus], in_memory: bool = True) -> list[Shard]:
    """The first few may stay in memory. The others wait in a temporary folder."""
    parts: list[Shard] = []
    folder = None
    for number, corpus in enumerate(corpora):
        parts.append(LoadedShard(corpus))
        if number >= _SHARDS_IN_MEMORY or not in_memory:
            folder = folder or _TemporaryFolder()
            _store(parts[-1], folder.path, number)
            parts[-1] = StoredShard(folder.path, number, corpus.sentences.height, corpus.language, folder)
    return parts


def in_language(shard: Shard, language: str | None) -> Shard:
    if isinstance(shard, StoredShard):
        return replace(shard, language=language)
    return LoadedShard(replace(shard.load(), language=language))


class _TemporaryFolder:
    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="asares-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


def _store(shard: Shard, folder: Path, number: int) -> None:
    if isinstance(shard, StoredShard):
        for source, target in zip(_files(shard.folder, shard.number), _files(folder, number), strict=True):
            shutil.copyfile(source, target)
        return
    corpus = shard.load()
    for frame, file in zip((corpus.words, corpus.sentences), _files(folder, number), strict=True):
        frame.rechunk().write_parquet(file, compression="lz4", statistics=False, row_group_size=1 << 20)


def write_shards(shards: Shards, folder: Path) -> None:
    """Write an index into a folder. The caller makes this atomic, with ``replacing_folder``."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, shard in enumerate(shards.parts):
        _store(shard, folder, number)
    manifest = {
        "format": FORMAT,
        "language": shards.language,
        "sentences": [shard.sentence_count for shard in shards.parts],
        "inputs": dict(shards.inputs),
        "formats": shards.formats,
        "tagsets": shards.tagsets,
        "steps": shards.steps,
    }
    (folder / INDEX_FILE).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def open_index(folder: Path, language: str | None = None) -> Shards:
    """Shards are loaded when they are used. ``language`` overrides the stored one."""
    path = folder / INDEX_FILE
    try:
        manifest = json.loads(path.read_bytes())
        check_format("index", manifest["format"], FORMAT, path)
        language = language or manifest["language"]
        parts = [
            StoredShard(folder, number, int(count), language) for number, count in enumerate(manifest["sentences"])
        ]
        formats, tagsets = tuple(manifest["formats"]), tuple(manifest["tagsets"])
        steps = tuple((kind, tuple(entries)) for kind, entries in manifest.get("steps", ()))
        return Shards(parts, language, dict(manifest["inputs"]), formats, tagsets, steps=steps)
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"this is not a whole index. {_REBUILD}", folder) from None


def _files(folder: Path, number: int) -> tuple[Path, Path]:
    return folder / f"{number:05}.words.parquet", folder / f"{number:05}.sentences.parquet"
