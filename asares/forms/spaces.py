"""The feature spaces: what a learner may know about a form.

*synt-lex* has the verb and the arguments. *synt-lex-sem* adds the verb semantic print. *rich* has the hypernyms and
classes of the verb and of the arguments in its place. As in Weka, a space is made from every form of a table, labelled
or not, and never sees a label.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from asares.errors import AsaresError, SetupError
from asares.forms.form import ABSENT, ANY, CLASS_SUFFIX, INDIRECT_OBJECT, OBJECT, SUBJECT, VERB, Form, slot_order
from asares.lexicon.lexicon import Lexicon

SPACES = ("synt-lex", "synt-lex-sem", "rich")
Rows = NDArray[np.intp]
Floats = NDArray[np.float64]

_LEAST_SHARE = 0.25  # of a word's senses, for a yes in the rich space
_LEAST_FORMS = 0.02  # of the table, for a class of arguments to be worth an attribute


@dataclass(frozen=True)
class Attribute:
    slot: str
    sense: str | None  # None for the word in the slot; else a yes or no for lying under this synset or class
    domain: tuple[str, ...]

    @property
    def name(self) -> str:
        slot = self.slot if self.slot in (VERB, SUBJECT, OBJECT, INDIRECT_OBJECT) else f"p_{self.slot}"
        return f"{slot}:{self.sense}" if self.sense else slot

    def test(self, code: int) -> str:
        """In words, that the attribute has this value."""
        if self.sense:
            return f"{self.slot} {'is' if code else 'is not'} under {self.sense}"
        return f"{self.slot} = {self.domain[code]}"


class Nominal:
    """Forms as nominal attributes. The values of all the attributes are also numbered in one series."""

    def __init__(self, attributes: Sequence[Attribute], codes: NDArray[np.int32]) -> None:
        self.attributes = attributes
        self.codes = codes  # form × attribute: the place of its value in the domain
        self.sizes = np.array([len(attribute.domain) for attribute in attributes])
        self.starts = np.cumsum(self.sizes) - self.sizes  # the number of each attribute's first value
        self.attribute_of = np.repeat(np.arange(len(attributes)), self.sizes)
        self.value_count = len(self.attribute_of)
        # Nearly every cell says "none" or "no". Learners are fast because they count only the others.
        self.usual = np.array([a.domain.index(ABSENT) if ABSENT in a.domain else 0 for a in attributes])
        forms, columns = np.nonzero(codes != self.usual)
        places = np.arange(len(forms)) - np.searchsorted(forms, forms)
        self.unusual = np.full((len(codes), places.max(initial=0) + 1), self.value_count)  # padded past the last value
        self.unusual[forms, places] = self.starts[columns] + codes[forms, columns]

    def counts(self, rows: Rows, labels: Rows, concept_count: int) -> NDArray[np.intp]:
        """value × concept: how many of the rows have both."""
        cells = self.unusual[rows] * concept_count + labels[:, None]
        counts = np.bincount(cells.ravel(), minlength=(self.value_count + 1) * concept_count)
        counts = counts.reshape(-1, concept_count)[:-1]
        totals = np.bincount(labels, minlength=concept_count)
        counts[self.starts + self.usual] = totals - np.add.reduceat(counts, self.starts)
        return counts


class Space:
    def __init__(self, name: str, forms: Sequence[Form], lexicon: Lexicon | None, pooled: bool = True) -> None:
        """Unless ``pooled``, a form's vector says nothing of the other forms of its verb."""
        if (name := name.lower()) not in SPACES:
            raise AsaresError(f"there is no space {name!r}. Choose from {', '.join(SPACES)}.")
        if name == "synt-lex-sem" and not (lexicon and lexicon.has_wordnet):
            raise SetupError(
                "verb semantic prints need a wordnet of the forms' language. "
                "Run `asares data get wordnet` (and `wolf` for French), or name one with --lexicon."
            )
        self.name = name
        self.forms = forms
        self.pooled = pooled
        self.lexicon = None if name == "synt-lex" else lexicon

    @cached_property
    def words(self) -> pl.DataFrame:
        """form, slot, word, lemma, pos: the verb and the arguments of each form. ``lemma`` is for the lexicon."""
        cells = [(row, *cell) for row, form in enumerate(self.forms) for cell in ((VERB, form.verb), *form.arguments)]
        word = pl.col("word")
        # "percent_ne" is no kind of neon (Ne), but "share_of_entity_ne" is a kind of share.
        head = (
            pl.when(word.str.contains(f"{CLASS_SUFFIX}$")).then(word.str.extract("^(.+?)_(?:of|de)_")).otherwise(word)
        )
        is_word = ~head.str.ends_with(CLASS_SUFFIX) & ~word.is_in([ANY, "pronoun"])
        return pl.DataFrame(cells, {"form": pl.Int64, "slot": pl.String, "word": pl.String}, orient="row").with_columns(
            lemma=pl.when(is_word).then(head.str.replace_all("_", " ")),
            pos=pl.when(pl.col("slot") == VERB).then(pl.lit("v")).otherwise(pl.lit("n")),
        )

    @cached_property
    def meanings(self) -> pl.DataFrame:
        """lemma, pos, value, share: the synsets and classes that this space puts the words under."""
        words = self.words.drop_nulls()
        if not self.lexicon:
            return words.clear().select("lemma", "pos", value="word", share=pl.lit(1.0))
        if self.name == "synt-lex-sem":
            return self.lexicon.prints(words.filter(slot=VERB))
        return pl.concat([self.lexicon.hypernyms(words), self.lexicon.classes(words)])

    @cached_property
    def senses(self) -> pl.DataFrame:
        """form, slot, value: the yes-or-no features that each form has."""
        found = self.words.join(self.meanings, on=["lemma", "pos"])
        if self.name == "rich":
            shared = pl.col("lemma").n_unique().over("slot", "value") > 1
            common = pl.len().over("slot", "value") >= _LEAST_FORMS * len(self.forms)
            found = found.filter(pl.col("share") >= _LEAST_SHARE).filter(shared & (common | (pl.col("slot") == VERB)))
        return found.select("form", "slot", "value").unique().sort(pl.col("slot") != VERB, "slot", "value", "form")

    @cached_property
    def nominal(self) -> Nominal:
        filled = self.words.partition_by("slot", as_dict=True)
        slots = [VERB, *sorted({SUBJECT, OBJECT, *(slot for (slot,) in filled)} - {VERB}, key=slot_order)]
        senses = self.senses.select("slot", "value").unique(maintain_order=True)
        codes = np.zeros((len(self.forms), len(slots) + senses.height), dtype=np.int32)
        attributes = []
        for column, slot in enumerate(slots):
            cells = filled.get((slot,), self.words.clear())
            words = cells["word"].to_list()
            domain = sorted({*words, ABSENT} if len(words) < len(self.forms) else {*words})
            code_of = {word: code for code, word in enumerate(domain)}
            codes[:, column] = code_of.get(ABSENT, 0)
            codes[cells["form"].to_numpy(), column] = [code_of[word] for word in words]
            attributes.append(Attribute(slot, None, tuple(domain)))
        marks = self.senses.join(senses.with_row_index("column", len(slots)), on=["slot", "value"])
        codes[marks["form"].to_numpy(), marks["column"].to_numpy()] = 1
        return Nominal(attributes + [Attribute(slot, sense, ("no", "yes")) for slot, sense in senses.rows()], codes)
