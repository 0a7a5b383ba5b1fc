"""Reading a corpus, whatever its format and size."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from asares.corpus.adjustments import Adjustments
from asares.corpus.assembly import Assembler
from asares.corpus.cluster import Cluster
from asares.corpus.columns import SENTENCE_SCHEMA, WORD_SCHEMA, Corpus, concatenate
from asares.corpus.formats import conllu, docbin
from asares.corpus.formats.block import Block, Layout
from asares.corpus.formats.detection import choose_layout, evident_format, named_format, without_companions
from asares.corpus.index import in_language, keep_shards, open_index
from asares.corpus.languages import guess_language, language_code, languages_of_files
from asares.corpus.options import ReadOptions
from asares.corpus.shards import Shards, Step
from asares.corpus.sources import BLOCK_CHARACTERS, Paths, Piece, Source, Text, find_sources
from asares.corpus.tagging.documents import RAW_FORMATS, Document, tag_documents
from asares.corpus.tagging.tagger import model_folder, model_language
from asares.errors import InputError
from asares.progress import log

if TYPE_CHECKING:
    from spacy.tokens import Doc

SHARD_WORDS = 250_000
_MAIN_LANGUAGE = 0.8  # the share of the words that it must have
_DEFAULTS = ReadOptions()

Pieces = Iterator[tuple[Layout, Piece]]


def read_corpus(paths: Paths, options: ReadOptions = _DEFAULTS) -> Corpus:
    """The whole corpus in memory. ``paths`` are files, folders, indexes, or ``-`` for standard input."""
    return _whole(open_corpus(paths, options))


def open_corpus(paths: Paths, options: ReadOptions = _DEFAULTS) -> Shards:
    """The corpus in shards of bounded size, of which only a few are in memory. There is always at least one."""
    sources = without_companions(find_sources(paths))
    reader = _Reader(options)
    if len(sources) == 1 and sources[0].path.is_dir() and not options.where:
        return reader.finish(open_index(sources[0].path, reader.language))
    return reader.finish(reader.shards(reader.corpora(sources)))


def open_docs(docs: Iterable["Doc"], options: ReadOptions = _DEFAULTS) -> Shards:
    """A corpus of spaCy Docs, with their tags as they are."""
    reader = _Reader(options)
    pieces = reader.converted(Source(Path("docs"), "docs"), docs)
    return reader.finish(reader.shards(reader.parsed(pieces)))


def _whole(shards: Shards) -> Corpus:
    parts = [part.load() for part in shards.parts]
    return parts[0] if len(parts) == 1 else concatenate(parts)


class _Reader:
    """One reading of some sources, and what it finds out on the way."""

    def __init__(self, options: ReadOptions) -> None:
        self.options, self.assembler = options, Assembler(options)
        self.cluster, self.adjustments = Cluster.of(options), Adjustments(options)
        self.language = language_code(options.language) if options.language else None
        self.inputs: dict[str, str] = {}
        self.formats: set[str] = set()
        self.tagsets: set[str] = set()
        self.declared: set[str | None] = set()  # the languages of models, tagsets and indexes
        self.steps: set[tuple[Step, ...]] = set()  # those that each source has been through
        self.apparent = Counter[str]()  # words, by the language that their file seems to be in

    def corpora(self, sources: list[Source]) -> Iterator[Corpus]:
        for indexed, group in groupby(sources, lambda source: source.path.is_dir()):
            alike = list(group)
            yield from self._indexed(alike, len(sources) > 1) if indexed else self.parsed(self._pieces(alike))
            self.steps |= set() if indexed else {()}
            self.inputs |= {source.name: source.checksum() for source in alike if not indexed}

    def parsed(self, pieces: Pieces) -> Iterator[Corpus]:
        for layout, block in _blocks(pieces):
            corpus = self.assembler.corpus(block, layout.parse(block, layout))
            if not self.language:
                self.apparent.update(languages_of_files(corpus))
            yield corpus

    def converted(self, source: Source, docs: Iterable["Doc"]) -> Pieces:
        def noting_language(doc: "Doc") -> "Doc":
            self.declared.add(doc.lang_ or None)
            return doc

        self.formats.add("docbin")
        for text in docbin.docs_as_conllu(map(noting_language, docs), source.document):
            yield conllu.layout(), Piece(source, None, text)

    def shards(self, corpora: Iterable[Corpus]) -> Shards:
        parts = keep_shards(_cut(corpora), in_memory=self.cluster is None)
        self.assembler.selection.check()
        for tagset in filter(None, self.assembler.tagsets.values()):
            self.tagsets.add(tagset.name)
            self.declared.add(tagset.language)
        language = self.language or self._language(parts[0].load())
        formats, tagsets = tuple(sorted(self.formats)), tuple(sorted(self.tagsets))
        parts = [in_language(part, language) for part in parts]
        steps = self.steps.pop() if len(self.steps) == 1 else ()
        return Shards(parts, language, self.inputs, formats, tagsets, restricted=bool(self.options.where), steps=steps)

    def finish(self, shards: Shards) -> Shards:
        return self.adjustments.apply(replace(shards, cluster=self.cluster, encoding=self.options.encoding))

    def _language(self, sample: Corpus) -> str | None:
        """Function words decide where there are enough: a tagset may be borrowed from another language."""
        for language, words in self.apparent.most_common(1):
            if words >= _MAIN_LANGUAGE * self.apparent.total():
                return language
            log.warning("The files are in several languages (%s). Read each apart.", ", ".join(sorted(self.apparent)))
            return None
        declared = self.declared - {None, "xx"}
        return declared.pop() if len(declared) == 1 else guess_language(sample.words["form"])

    def _indexed(self, sources: Iterable[Source], among_others: bool) -> Iterator[Corpus]:
        for source in sources:
            index = open_index(source.path)
            self.inputs |= index.inputs
            self.steps.add(index.steps)
            self.formats.update(index.formats)
            self.tagsets.update(index.tagsets)
            for corpus in (part.load() for part in index.parts):
                if among_others and "ids" in corpus.words.columns:
                    raise InputError(
                        "an index built with --terms is read alone. Index all the files together.", source.path
                    )
                self.apparent.update({index.language: len(corpus)} if index.language else {})
                yield self.assembler.selection.apply(corpus, corpus.sentences)

    def _pieces(self, sources: Iterable[Source]) -> Pieces:
        untagged: list[Document] = []  # neighbouring texts are tagged together, to keep every core busy
        for source in sources:
            if (name := named_format(source, self.options)) == "docbin":
                yield from self._tagged(untagged)
                yield from self.converted(source, docbin.read_docs(source))
                continue
            with source.open() as file:
                text = Text(source, file, self.options.encoding)
                if not text.head.strip() and len(text.head) < 1000:
                    log.warning("%s is empty.", source)
                    continue
                name = name or evident_format(text.head)
                if name in RAW_FORMATS:
                    self.formats.add(name)
                    untagged.append(Document.read(source, text.whole(), name, self.options.encoding))
                    continue
                yield from self._tagged(untagged)
                layout = choose_layout(name, text.head, source, self.options)
                self.formats.add(layout.format)
                yield from ((layout, piece) for piece in text.pieces(layout.ends_sentence))
        yield from self._tagged(untagged)

    def _tagged(self, documents: list[Document]) -> Pieces:
        """Tag these documents, and empty the list."""
        if documents:
            for source, text in tag_documents(documents, self.options):
                yield conllu.layout(), Piece(source, None, text)
            self.declared.add(model_language(model_folder(self.options.model or "")))
            documents.clear()


def _blocks(pieces: Pieces) -> Iterator[tuple[Layout, Block]]:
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
