"""Annotations that point into raw text, and the words that they point at.

Offsets here count the characters that are not white space, so they hold however the text was wrapped or tokenised.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate


def squeeze(text: str) -> str:
    return re.sub(r"[\s\ufeff]+", "", unicodedata.normalize("NFC", text))


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: str = ""


@dataclass(frozen=True)
class Link:
    arg1: Span
    arg2: Span
    label: str


@dataclass(frozen=True)
class Annotated:
    """A document or a sentence, with what was marked in it."""

    name: str
    text: str
    links: list[Link]
    entities: list[Span] = field(default_factory=list)


class Alignment:
    """The words of a text, with each one's offset to its head."""

    def __init__(self, forms: Sequence[str], heads: Sequence[int]) -> None:
        self._forms, self._heads = list(map(squeeze, forms)), heads
        self._ends = list(accumulate(map(len, self._forms)))
        self.text = "".join(self._forms)

    def head(self, span: Span) -> int:
        """The position of the span's highest word, and of the last among equals. Punctuation comes last of all."""
        first, last = bisect_right(self._ends, span.start), bisect_left(self._ends, span.end)

        def rank(at: int) -> tuple[bool, bool, int]:
            inner = self._heads[at] != 0 and first <= at + self._heads[at] <= last
            return any(map(str.isalnum, self._forms[at])), not inner, at

        return max(range(first, last + 1), key=rank)
