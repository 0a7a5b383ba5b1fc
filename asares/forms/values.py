"""The value that a token gives its slot: a class of names or amounts, or its lemma, or the phrase that it heads."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus, Indices, Mask
from asares.errors import InputError
from asares.forms.arguments import Parse
from asares.forms.form import ABSENT
from asares.forms.notation import normal_word
from asares.tables import read_table

TermClasses = Mapping[str, str]  # term, in lower case with spaces: its class

_CURRENCY_SIGNS = "[$€£¥]"
# The first class that a token fits wins. Each test is an annotation and a pattern for it.
_BUILT_IN = (
    ("percent_ne", "lemma", "%|percent|per ?cent|pour ?cent"),
    ("currency_ne", "lemma", _CURRENCY_SIGNS),
    ("percent_ne", "entity", ".-PERCENT"),
    ("currency_ne", "entity", ".-MONEY"),
    ("date_ne", "entity", ".-(DATE|TIME)"),
    ("quantity_ne", "entity", ".-QUANTITY"),
    ("number_ne", "entity", ".-(CARDINAL|ORDINAL)"),
    ("location_ne", "entity", ".-(GPE|LOC|FAC|LOCATION)"),
    ("entity_ne", "entity", ".-(ORG.*|PER|PERSON|NORP|PRODUCT|EVENT|LAW|WORK_OF_ART|MISC)"),
    ("number_ne", "upos", "NUM"),
    ("entity_ne", "upos", "PROPN"),
)
_AMOUNTS = ("percent_ne", "currency_ne", "quantity_ne", "number_ne")


def read_term_classes(path: Path) -> TermClasses:
    """The user's table of ``term`` and ``class``."""
    classes: dict[str, str] = {}
    for term, name, line in read_table(path, ["term", "class"]).select("term", "class", "line").rows():
        term, name = " ".join(term.lower().split()), normal_word(name)
        if not (term and name):
            raise InputError("the term or its class is empty. Fill it in or remove the row.", path, line)
        if classes.setdefault(term, name) != name:
            raise InputError(f"{term!r} is already in the class {classes[term]}. Keep one class.", path, line)
    return classes


class Values:
    def __init__(self, parse: Parse, term_classes: TermClasses) -> None:
        self._parse = parse
        marked = [
            ("percent_ne", parse.where("lemma", "cent") & np.roll(parse.where("lemma", "per|pour"), 1)),
            ("currency_ne", parse.where("lemma", "dollar|euro") & parse.has(parse.linked("nummod"))),
            ("currency_ne", parse.where("upos", "NUM") & parse.has(parse.where("lemma", _CURRENCY_SIGNS))),
            *((name, parse.where(column, pattern)) for name, column, pattern in _BUILT_IN),
        ]
        self._names = pl.Series([None, *(name for name, _ in marked), *term_classes.values()], dtype=pl.String)
        self._classes = np.zeros(len(parse.tokens), dtype=np.int32)  # places in `_names`
        for code, (_, tokens) in reversed(list(enumerate(marked, 1))):
            self._classes[tokens] = code
        for tokens, terms in _find_terms(parse.corpus, list(term_classes)):
            self._classes[tokens] = terms + len(marked) + 1

    @property
    def amounts(self) -> Mask:
        return np.asarray(self._names.is_in(_AMOUNTS).fill_null(False).to_numpy()[self._classes])

    def of(self, tokens: Indices) -> pl.DataFrame:
        """value, compound, complement. A pronoun has no value. The others are phrases that the token may head:
        ``interest_rate``, and ``share_of_entity_ne``."""
        parse = self._parse
        common = parse.where("upos", "NOUN") & (self._classes == 0)
        before = tokens - 1
        modifies = parse.linked("compound|amod") & parse.where("upos", "NOUN|ADJ") & (self._classes == 0)
        modifier = np.where(common[tokens] & modifies[before] & (parse.head[before] == tokens), before, -1)
        of = parse.where("lemma", "of|de")
        beneath = parse.child(parse.linked("pobj"))[parse.child(of & parse.linked("prep"))]  # spaCy's way
        complement = np.where(beneath >= 0, beneath, parse.child(parse.linked("nmod.*") & parse.has(of)))[tokens]
        link = np.where(beneath[tokens] >= 0, parse.head[complement], parse.child(of)[complement])
        value, complement = self._plain(tokens), np.where(common[tokens], complement, -1)
        return pl.select(
            value=value,
            compound=pl.concat_str(self._plain(modifier), value, separator="_"),
            complement=pl.concat_str(value, parse.lemmas(link), self._plain(complement), separator="_"),
        )

    def _plain(self, tokens: Indices) -> pl.Series:
        vague = self._parse.where("upos", "PRON|DET|PUNCT|SYM|ADP|SCONJ|CCONJ|PART")[tokens]
        lemmas = as_value(self._parse.lemmas(np.where(vague, -1, tokens)))
        return self._names.gather(self._classes[tokens]).fill_null(lemmas)


def _find_terms(corpus: Corpus, terms: Sequence[str]) -> Iterator[tuple[Indices, Indices]]:
    """Tokens that belong to a term by their forms or lemmas, and which term. Longer terms come later."""
    for length in range(1, max((term.count(" ") + 1 for term in terms), default=0) + 1):
        for word in (pl.col("lemma"), pl.col("form").str.to_lowercase()):
            spelled = pl.concat_str([word.shift(-offset) for offset in range(length)], separator=" ")
            within = pl.col("sentence") == pl.col("sentence").shift(1 - length)
            term = pl.when(within).then(spelled.replace_strict(terms, range(len(terms)), default=None))
            found = corpus.words.select(term=term).with_row_index("token").drop_nulls()
            for offset in range(length):
                yield found["token"].to_numpy() + offset, found["term"].to_numpy()


def as_value(words: pl.Series) -> pl.Series:
    """Words as they stand in a form. A spreadsheet takes none for a formula. Null where nothing is left."""
    plain = words.str.replace_all(r"[^\w'’.&/-]+", "_").str.replace(r"^[\W_]+", "").str.strip_chars_end("_")
    return plain.replace(["", ABSENT], None)
