"""Parsing with the grammars in grammars/, with errors that a user can act on."""

import functools
from contextlib import suppress
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from asares.errors import InputError
from asares.resources import bundled, cache


def read_source(path: Path) -> str:
    """The text of a file that a user writes by hand."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text. Save the file as UTF-8.", path, line) from None


def parse(grammar: str, text: str, file: str | Path, expected: str, first_line: int = 1) -> Tree[Token]:
    """Parse by ``grammars/GRAMMAR.lark``. A mistake is shown with a caret, followed by the ``expected`` advice."""
    try:
        return _parser(grammar).parse(text)
    except UnexpectedInput as error:
        place = error.get_context(text, span=60)
        message = f"cannot read column {error.column}:\n\n{place}{expected}"
        raise InputError(message, file, first_line + error.line - 1) from None


@functools.cache
def _parser(grammar: str) -> Lark:
    """Lark keeps the parser's tables, and builds them again if they are stale, damaged or cannot be kept."""
    source, tables = bundled("grammars", f"{grammar}.lark"), cache("grammars", grammar)
    with suppress(OSError):
        tables.parent.mkdir(parents=True, exist_ok=True)
    return Lark.open(str(source), parser="lalr", propagate_positions=True, cache=str(tables))
