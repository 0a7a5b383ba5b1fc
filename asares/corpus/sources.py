"""The files of a corpus: finding them, and reading their text in blocks of bounded size."""

import bz2
import gzip
import hashlib
import io
import lzma
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import IO, Any, cast

from asares.errors import AsaresError, InputError

MAX_SENTENCE_WORDS = 2_000
MAX_LINE_CHARACTERS = 10_000_000
BLOCK_CHARACTERS = 4_000_000
HEAD_CHARACTERS = 200_000
INDEX_FILE = "index.json"

OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.GzipFile, compresslevel=6, mtime=0),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
# A pipe has no name, so the first bytes tell the compression.
_SIGNATURES: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_NOT_CORPUS = re.compile(
    r"(?i:readme|licen[cs]e|(?-i:COPYING|SOURCE|CHANGELOG))(\.\w+)?|Thumbs\.db|desktop\.ini|.*\.(ann|conf)|.*~"
)
_BINARY = {
    "%PDF-": "a PDF file. Extract its text first, for example with pdftotext.",
    "PK\x03\x04": "a zip archive or an office document. Unpack it, or save it as plain text.",
    "{\\rtf": "an RTF document. Save it as plain text.",
    "x\udc9c": "not text. If it is a spaCy DocBin, add --format docbin.",
}

Paths = str | PathLike[str] | Sequence[str | PathLike[str]]


@dataclass(frozen=True)
class Source:
    """A file or an index. Its name, which results show, is no longer than it takes to tell it from the others."""

    path: Path
    name: str
    in_folder: bool = False  # found there, and not named by the user

    def __str__(self) -> str:
        return "standard input" if self.is_stdin else str(self.path)

    @property
    def is_stdin(self) -> bool:
        return str(self.path) == "-"

    @property
    def plain_name(self) -> Path:
        """The name without a compression suffix."""
        name = Path(self.name)
        return name.with_suffix("") if name.suffix.lower() in OPENERS else name

    @property
    def document(self) -> str:
        return "stdin" if self.is_stdin else self.plain_name.with_suffix("").as_posix()

    def checksum(self) -> str:
        """Empty for a pipe, which cannot be read twice."""
        if self.is_stdin or not self.path.is_file():
            return ""
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, decompressed."""
        try:
            with nullcontext(sys.stdin.buffer) if self.is_stdin else self.path.open("rb") as file:
                start = cast(io.BufferedReader, file).peek()
                unpack = next((opener for mark, opener in _SIGNATURES.items() if start.startswith(mark)), nullcontext)
                with unpack(file) as content:
                    yield content
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise InputError(f"cannot be read ({error}). Check that it is complete.", str(self)) from None


def find_sources(paths: Paths) -> list[Source]:
    """Each file once, in the order given. A folder gives its files in the order of their names."""
    found: dict[Path, Source] = {}
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        if str(path) != "-" and not path.exists():
            raise InputError("no such file or folder.", path)
        files = list(_walk(path))
        if not files:
            raise InputError("this folder holds no corpus file.", path)
        for file in files:
            name = file.name if file == path else file.relative_to(path).as_posix()
            found.setdefault(file.resolve(), Source(file, name or "index", file != path))
    if not found:
        raise AsaresError("No corpus was given. Name a file or a folder, or - for standard input.")
    sources = list(found.values())
    if len({source.name for source in sources}) < len(sources):
        return [replace(source, name=source.path.as_posix()) for source in sources]
    return sources


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir() or (path / INDEX_FILE).exists():
        yield path
        return
    if (path / "run.json").exists() and (path / "corpus" / INDEX_FILE).exists():
        yield path / "corpus"
        return
    for child in sorted(path.iterdir()):
        stored = (child / "run.json").exists() or (child / INDEX_FILE).exists()  # they would repeat the corpus
        if not (stored or child.name.startswith(".") or (child.is_file() and _NOT_CORPUS.fullmatch(child.name))):
            yield from _walk(child)


@dataclass(frozen=True)
class Piece:
    """Whole lines of one file, in NFC."""

    source: Source
    first_line: int | None  # None for text that was made from the file, as by tagging it
    text: str


def read_text(source: Source, encoding: str | None, verbatim: bool = False) -> str:
    """The whole of a file: in NFC with plain line ends, unless ``verbatim``."""
    with source.open() as file:
        return Text(source, file, encoding, verbatim).whole()


class Text:
    """The text of an open file. Its ``head`` can be inspected before the whole is read."""

    def __init__(self, source: Source, file: IO[bytes], encoding: str | None, verbatim: bool = False) -> None:
        self._verbatim = verbatim
        self.source, self._encoding, self._line = source, encoding, 1
        try:
            # Escaping bad bytes, to refuse them afterwards, gives their line.
            self._stream = io.TextIOWrapper(file, encoding or "utf-8", "surrogateescape", "" if verbatim else None)
        except LookupError:
            raise AsaresError(f"Unknown encoding {encoding!r}. Try --encoding cp1252, latin-1 or utf-16.") from None
        self.head = self._read(HEAD_CHARACTERS)

    def whole(self) -> str:
        return "".join([self.head, *iter(lambda: self._read(BLOCK_CHARACTERS), "")])

    def pieces(self, ends_sentence: re.Pattern[str]) -> Iterator[Piece]:
        """Cut the text after lines that end a sentence."""
        line, text = 1, self.head
        while text := text + self._read(BLOCK_CHARACTERS):
            rest = []
            for _ in range(10 * MAX_SENTENCE_WORDS):  # past this, the parser will refuse the sentence
                rest.append(self._read(0))
                if not rest[-1] or ends_sentence.match(rest[-1]):
                    break
            text = "".join([text, *rest])
            yield Piece(self.source, line, text if text.endswith("\n") else text + "\n")
            line, text = self._line, ""

    def _read(self, size: int) -> str:
        """So many characters, and the rest of the line."""
        try:
            text, rest = self._stream.read(size), self._stream.readline(MAX_LINE_CHARACTERS + 1)
        except UnicodeError:
            raise self._error(f"this is not {self._encoding} text. Give its true --encoding.", "", 0) from None
        text += rest
        self._check(text)
        self._line += text.count("\n")
        return text if self._verbatim else unicodedata.normalize("NFC", text.replace("\ufeff", ""))

    def _check(self, text: str) -> None:
        if self._line == 1:
            for start, what in _BINARY.items():
                if text.startswith(start):
                    raise InputError(f"this is {what}", str(self.source))
            if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
                raise InputError("this is not UTF-8 text. Try --encoding utf-16.", str(self.source))
        if (at := text.find("\0")) >= 0:
            raise self._error("this is binary data, not text. If it is UTF-16, try --encoding utf-16-le.", text, at)
        try:
            text.isascii() or text.encode()
        except UnicodeEncodeError as error:
            likely = "latin-1" if self._encoding else "cp1252"
            message = f"this is not {self._encoding or 'UTF-8'} text. Name its encoding: likely --encoding {likely}."
            raise self._error(message, text, error.start) from None
        at = 0
        while at + MAX_LINE_CHARACTERS < len(text):
            if (end := text.rfind("\n", at, at + MAX_LINE_CHARACTERS + 1)) < 0:
                raise self._error(
                    f"a line is over the limit of {MAX_LINE_CHARACTERS:,} characters. Break it up.", text, at
                )
            at = end + 1

    def _error(self, message: str, text: str, at: int) -> InputError:
        return InputError(message, str(self.source), self._line + text.count("\n", 0, at))
