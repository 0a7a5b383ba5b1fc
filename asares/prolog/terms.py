"""Prolog text. Whatever comes from a user reaches Prolog through `quote` or `quoted`, so it stays text."""

import re

import polars as pl

_PLAIN = re.compile(r"[a-z][a-zA-Z0-9_]*")
# A bare operator is a syntax error in some positions.
_OPERATORS = frozenset(
    {"as", "discontiguous", "div", "divmod", "dynamic", "initialization", "is", "meta_predicate", "mod"}
    | {"module_transparent", "multifile", "public", "rdiv", "rem", "table", "tdiv", "thread_initialization"}
    | {"thread_local", "tnot", "volatile", "xor"}
)
_ESCAPES = {"\\": "\\\\", "'": "\\'"} | {
    chr(code): f"\\x{code:x}\\" for code in (*range(32), 127, 0x85, 0x2028, 0x2029)
}
_TRANSLATION = str.maketrans(_ESCAPES)


def quote(text: str) -> str:
    """The atom that spells this text."""
    return text if _PLAIN.fullmatch(text) and text not in _OPERATORS else f"'{text.translate(_TRANSLATION)}'"


def quoted(texts: pl.Expr) -> pl.Expr:
    """A column of texts as atoms."""
    return pl.concat_str(pl.lit("'"), texts.str.replace_many(_ESCAPES), pl.lit("'"))
