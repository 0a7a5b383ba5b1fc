"""Reading a corpus, whatever its format and size."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from asares.corpus.assembly import Assembler
from asares.corpus.columns import SENTENCE_SCHEMA, WORD_SCHEMA, Corpus, concatenate
from asares.corpus.formats.block import Block, Layout
from asares.corpus.formats.detection import choose_layout, evident_format, named_format
from asares.corpus.index import StoredShard, open_index, store_shard
from asares.corpus.languages import guess_language, language_code
from asares.corpus.options import ReadOptions
from asares.corpus.shards import LoadedShard, Shard, Shards
from asares.corpus.sources import BLOCK_CHARACTERS, Paths, Piece, Source, Text, find_sources

SHARD_WORDS = 250_000
_SHARDS_IN_MEMORY = 3  # the others wait in a temporary folder
_DEFAULTS = ReadOptions()


def read_corpus(paths: Paths, options: ReadOptions = _DEFAULTS) -> Corpus:
    """The whole corpus in memory. ``paths`` are files, folders, indexes, or ``-`` for standard input."""
    parts = [part.load() for part in open_corpus(paths, options).parts]
    return parts[0] if len(parts) == 1 else concatenate(parts)


def open_corpus(paths: Paths, options: ReadOptions = _DEFAULTS) -> Shards:
    """The corpus in shards of bounded size, of which only a few are in memory. There is always at least one."""
    sources = find_sources(paths)
    language = language_code(options.language) if options.language else None
    if len(sources) == 1 and sources[0].path.is_dir() and not options.where:
        return open_index(sources[0].path, language)
    reader = _Reader(options)
    parts = _keep(_cut(reader.corpora(sources)))
    reader.assembler.selection.check()
    tagsets = [tagset for tagset in reader.assembler.tagsets.values() if tagset]
    implied = {tagset.language for tagset in tagsets}
    language = (
        language or guess_language(parts[0].load().words["form"]) or (implied.pop() if len(implied) == 1 else None)
    )
    return Shards(
        [_in_language(part, language) for part in parts],
        language,
        {source.name: source.checksum() for source in sources},
        tuple(sorted(reader.formats)),
        tuple(sorted({tagset.name for tagset in tagsets})),
        bool(options.where),
    )


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self.options, self.assembler = options, Assembler(options)
        self.formats: set[str] = set()

    def corpora(self, sources: list[Source]) -> Iterator[Corpus]:
        for layout, block in _blocks(piece for source in sources for piece in self._pieces(source)):
            yield self.assembler.corpus(block, layout.parse(block, layout))

    def _pieces(self, source: Source) -> Iterator[tuple[Layout, Piece]]:
        with source.open() as file:
            text = Text(source, file, self.options.encoding)
            name = named_format(source, self.options) or evident_format(text.head)
            layout = choose_layout(name, text.head, source, self.options)
            self.formats.add(layout.format)
            for piece in text.pieces(layout.ends_sentence):
                yield layout, piece


def _blocks(pieces: Iterable[tuple[Layout, Piece]]) -> Iterator[tuple[Layout, Block]]:
    """Join the neighbouring pieces that are parsed alike."""
    current, waiting, size = None, list[Piece](), 0
    for layout, piece in pieces:
        if current and (layout != current or size + len(piece.text) > BLOCK_CHARACTERS):
            yield current, Block(waiting)
            waiting, size = [], 0
        current, size = layout, size + len(piece.text)
        waiting.append(piece)
    if current:
        yield current, Block(waiting)


def _cut(corpora: Iterable[Corpus]) -> Iterator[Corpus]:
    """Shards of as many whole sentences as fit in SHARD_WORDS, however the text was divided into files."""
    waiting, size = list[Corpus](), 0
    for corpus in corpora:
        waiting.append(corpus)
        size += len(corpus)
        while size > SHARD_WORDS:
            whole = concatenate(waiting)
            rows = np.arange(whole.sentences.height, dtype=np.int32)
            count = max(1, int(whole.sentence_of[SHARD_WORDS]))
            yield whole.take(rows[:count])
            waiting = [whole.take(rows[count:])]
            size = len(waiting[0])
    yield concatenate(waiting or [Corpus(WORD_SCHEMA.to_frame(), SENTENCE_SCHEMA.to_frame())])


def _keep(corpora: Iterable[Corpus]) -> list[Shard]:
    parts: list[Shard] = []
    folder = None
    for number, corpus in enumerate(corpora):
        parts.append(LoadedShard(corpus))
        if number >= _SHARDS_IN_MEMORY:
            folder = folder or tempfile.TemporaryDirectory(prefix="asares-")
            store_shard(parts[-1], Path(folder.name), number)
            parts[-1] = StoredShard(Path(folder.name), number, corpus.sentences.height, corpus.language, folder)
    return parts


def _in_language(part: Shard, language: str | None) -> Shard:
    if isinstance(part, StoredShard):
        return replace(part, language=language)
    return LoadedShard(replace(part.load(), language=language))
