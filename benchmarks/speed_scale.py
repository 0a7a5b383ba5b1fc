"""From one book to thirteen, to twenty million words, and to two workers."""

import gzip
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import asares
from asares.corpus.index import write_shards
from asares.storage import replacing_file, replacing_folder
from benchmarks.datasets import ENGLISH_BOOKS
from benchmarks.speed_book import BOOK, learn, require_agreement
from benchmarks.speed_table import Check, Comparison
from benchmarks.speed_timing import Bench, data

LARGE = 20_000_000
_NOUN_OR_VERB = re.compile(r"^(\d+\t[^\t]*)\t([^\t]*)(?=\t(?:NOUN|VERB)\t)", re.MULTILINE)
_WORD = re.compile(r"^\d+\t", re.MULTILINE)


def thirteen_books(bench: Bench) -> Comparison:
    every = _books()
    one, many = learn(bench, "book", data(BOOK)), learn(bench, "books", *every)
    checks = [Check("Times as long", many.wall / one.wall, most=12), Check("Peak MB", many.megabytes, most=1500)]
    return Comparison({"One book": one, "Thirteen books": many}, checks)


def twenty_million(bench: Bench) -> Comparison:
    books = _books()
    copies, sizes = varied_copies(books, LARGE, bench.folder / "copies")
    small, large = learn(bench, "books", *books), learn(replace(bench, repeats=1), "large", *copies)
    few, many = sum(sizes[: len(books)]), sum(sizes)
    pairs = (
        re.search(r"of (\S+) pairs", (bench.folder / f"{name}.log").read_text("utf-8")) for name in ("books", "large")
    )
    findings = [
        Check("Time a word, against the thirteen books", large.wall / many / (small.wall / few), most=1.25),
        Check("Peak MB", large.megabytes, most=3000),
        f"Pairs of lemmas: {' and '.join(found[1] for found in pairs if found)}",
    ]
    return Comparison({f"{few:,} words": small, f"{many:,} words": large}, findings)


def two_workers(bench: Bench) -> Comparison:
    index, run = bench.folder / "index", bench.folder / "run"
    copies, _ = varied_copies(_books(), LARGE, bench.folder / "copies")
    with replacing_folder(index) as staging:
        write_shards(asares.read(copies), staging)
    asares.learn(data(BOOK)).save(run)
    alone, one, two = (bench.stage("sharded", index, run / "rules.pl", workers) for workers in range(3))
    require_agreement(alone, one, two)
    checks = [
        Check("Times faster than one worker", one.stage / two.stage, least=1.6),
        Check("Times faster than in process", alone.stage / two.stage),
    ]
    return Comparison({"In process": alone, "One worker": one, "Two workers": two}, checks)


def varied_copies(books: Sequence[Path], words: int, folder: Path) -> tuple[list[Path], list[int]]:
    """The books, and copies of them until there are enough words, with the size of each. Earlier copies are reused."""
    folder.mkdir(exist_ok=True)
    paths, sizes = list[Path](), list[int]()
    for number in count():
        copy, book = number // len(books), books[number % len(books)]
        text, path = gzip.decompress(book.read_bytes()).decode(), folder / f"{copy}-{book.name}"
        if not path.exists():
            with replacing_file(path) as temporary:
                temporary.write_bytes(gzip.compress(_varied(text, copy).encode(), compresslevel=1))
        paths.append(path)
        sizes.append(len(_WORD.findall(text)))
        if sum(sizes) >= words:
            break
    return paths, sizes


def _varied(text: str, copy: int) -> str:
    """Each copy renames another quarter of the nouns and verbs, so that nearly half of its pairs are new."""

    @cache
    def suffix(lemma: str) -> str:
        renamed = copy and zlib.crc32(lemma.lower().encode()) >> copy & 3 == 0
        return f"x{copy}" if renamed else ""

    return _NOUN_OR_VERB.sub(lambda word: f"{word[1]}{suffix(word[2])}\t{word[2]}{suffix(word[2])}", text)


def _books() -> list[Path]:
    return [data(f"corpora/{name}.conllu.gz") for name in ENGLISH_BOOKS]
