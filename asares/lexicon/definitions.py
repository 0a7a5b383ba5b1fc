"""What WordNet's definitions say about two words taken together.

The definitions are a small, clean corpus of their own: a knife is an "edge tool used as a cutting instrument".
They are in English, so a word of another language stands for its likeliest English translations.
"""

from functools import cached_property, lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from asares.lexicon.lexicon import Lexicon
from asares.lexicon.wordnet import WordNet

Scores = NDArray[np.float64]

_TRANSLATIONS = 5
_SMOOTHING = 5  # definitions; keeps one mention of a rare word from counting for much
_COMMON = np.exp(-3)  # a word in more than this share of the definitions tells nothing
_RARE = 1.5  # a word whose share is this much lower, in natural logs, counts in full
_HYPERNYM_WEIGHT = 0.3
_INHERITED = 3  # the hypernyms that a word takes parts from
_CELLS = 8_000_000  # of a dense block of scores
_CONCRETE = ("noun.artifact", "noun.food", "noun.substance")


class Words:
    """A column of lemmas of one part of speech, each as a mixture of WordNet's English words."""

    def __init__(self, lexicon: Lexicon, lemmas: pl.Series, pos: str) -> None:
        assert lexicon.wordnet
        self._space = space = _space(lexicon.wordnet)
        distinct = lemmas.unique(maintain_order=True).to_frame("lemma").with_columns(pos=pl.lit(pos))
        senses = lexicon.senses(distinct)
        known = senses.select("lemma", "pos").unique(maintain_order=True).with_row_index("row")
        self._rows = lemmas.cast(pl.Enum(known["lemma"]), strict=False).to_physical().cast(pl.Int64).fill_null(-1)
        english = known.clear() if lexicon.translation else known
        same = english.join(space.words, on=["lemma", "pos"]).select("row", column="word", weight=1.0)
        foreign = known.join(same, on="row", how="anti").join(senses, on=["lemma", "pos"])
        links = pl.concat([same, space.translations(foreign)]).sort("row", "column")
        self._mixture = _unit_rows(_matrix(links, (known.height, space.words.height)), 1)

    @property
    def known(self) -> NDArray[np.bool_]:
        return (self._rows >= 0).to_numpy()

    def co_mention(self, others: "Words") -> Scores:
        """How far the same definitions mention, or define, both words. From 0 to 1."""
        return self._products(self._mixture @ self._space.mentioned, others, others._mixture @ self._space.mentioned)

    def similarity(self, others: "Words") -> Scores:
        """How far the definitions of the two words share their rarer words. From 0 to 1."""
        return self._products(self._space.described(self._mixture), others, self._space.described(others._mixture))

    def part_of(self, wholes: "Words") -> Scores:
        """The weight of the senses in which WordNet lists the word as a part of the other, or of its hypernyms."""
        return self._products(self._mixture @ self._space.senses, wholes, self._space.parts(wholes._mixture))

    def practicality(self) -> Scores:
        """The log of the share of artefacts among the things that the word helps to define."""
        return self._each(self._mixture @ self._space.practicality)

    def rarity(self) -> Scores:
        """From 0, for a word such as "use" that is in one definition in twenty, to 1 for most words."""
        return self._each(self._mixture @ np.minimum(self._space.rarity / _RARE, 1))

    def concreteness(self) -> Scores:
        """The share of the word's senses that are artefacts, foods or substances."""
        return self._each(self._mixture @ (self._space.senses @ self._space.in_category(*_CONCRETE)))

    def _each(self, values: Scores) -> Scores:
        return np.append(values, 0.0).take(self._rows.to_numpy())

    def _products(self, vectors: csr_array, others: "Words", their_vectors: csr_array) -> Scores:
        rows, columns = self._rows.to_numpy(), others._rows.to_numpy()
        products, transposed = np.zeros(len(rows)), their_vectors.T.tocsr()
        step = max(1, _CELLS // max(1, transposed.shape[1]))
        for start in range(0, vectors.shape[0], step):
            inside = np.flatnonzero((rows >= start) & (rows < start + step) & (columns >= 0))
            block = (vectors[start : start + step] @ transposed).toarray()
            products[inside] = block[rows[inside] - start, columns[inside]]
        return np.sqrt(products)


class _Space:
    """WordNet's nouns and verbs against its synsets."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, table = wordnet, wordnet.compiled.table
        nouns_and_verbs = pl.col("pos").is_in(["n", "v"])
        self.words = table(
            "numbered-words",
            lambda: (
                wordnet.senses.filter(nouns_and_verbs).select("lemma", "pos").unique(maintain_order=True)
            ).with_row_index("word"),
        )
        shape = (self.words.height, wordnet.synsets.height)
        self._senses = table("numbered-senses", lambda: self._numbered(wordnet.senses))
        self.senses = _matrix(self._senses, shape)
        self._mentions = _matrix(table("numbered-mentions", lambda: self._numbered(wordnet.mentions)), shape)
        self._hypernyms = self._links("hypernym")

    @cached_property
    def mentioned(self) -> csr_array:
        uses = self._mentions + self.senses.sqrt() * 2
        return diags_array(1 / np.sqrt(uses.sum(axis=1) + _SMOOTHING)) @ uses

    @cached_property
    def practicality(self) -> Scores:
        artefacts = self.in_category("noun.artifact")
        mentions = self._mentions @ artefacts + _SMOOTHING * artefacts.mean()
        return np.asarray(np.log(mentions / (self._mentions.sum(axis=1) + _SMOOTHING)))

    def in_category(self, *categories: str) -> Scores:
        return self._wordnet.synsets["category"].is_in(categories).to_numpy().astype(np.float64)

    def described(self, mixture: csr_array) -> csr_array:
        """The words that define each row's senses, and their hypernyms, as unit vectors."""
        senses = mixture @ self.senses
        return _unit_rows((senses + senses @ self._hypernyms * _HYPERNYM_WEIGHT) @ self._definitions, 2)

    def parts(self, mixture: csr_array) -> csr_array:
        """The synsets that are parts of each row's senses, or of their near hypernyms."""
        senses = wholes = mixture @ self.senses
        for _ in range(_INHERITED):
            wholes = senses + wholes @ self._hypernyms
        return wholes @ self._links("part_meronym")

    def translations(self, senses: pl.DataFrame) -> pl.DataFrame:
        """For each row, the English words that share the most of its synsets, with a lead for common words."""
        shared = senses.select("row", column=self._synset("synset")).join(
            self._senses.rename({"row": "word"}), "column"
        )
        words = shared.group_by("row", "word").agg(weight=pl.col("weight").sum().round(9) * pl.len())
        mentions = self._mentions.sum(axis=1)[words["word"].to_numpy()]
        words = words.with_columns(weight=pl.col("weight") * np.log(2 + mentions))
        best = words.sort("row", "weight", "word", descending=[False, True, False]).group_by("row").head(_TRANSLATIONS)
        return best.rename({"word": "column"})

    @cached_property
    def rarity(self) -> Scores:
        share = (self._mentions.sum(axis=1) + 1) / self._mentions.shape[1]
        return np.asarray(np.maximum(np.log(_COMMON / share), 0))

    @cached_property
    def _definitions(self) -> csr_array:
        return (diags_array(self.rarity) @ (self._mentions + self.senses.sqrt())).T.tocsr()

    def _numbered(self, table: pl.DataFrame) -> pl.DataFrame:
        weight = pl.col("weight") if "weight" in table.columns else pl.lit(1.0)
        numbered = table.join(self.words, on=["lemma", "pos"])
        return numbered.select(row="word", column=self._synset("synset"), weight=weight).sort("row", "column")

    def _links(self, kind: str) -> csr_array:
        def numbered() -> pl.DataFrame:
            links = self._wordnet.links.filter(kind=kind)
            return links.select(row=self._synset("synset"), column=self._synset("target"), weight=1.0)

        return _matrix(self._wordnet.compiled.table(f"numbered-{kind}", numbered), (self.senses.shape[1],) * 2)

    def _synset(self, column: str) -> pl.Expr:
        return pl.col(column).cast(pl.Enum(self._wordnet.synsets["synset"])).to_physical().cast(pl.UInt32)


_space = lru_cache(maxsize=1)(_Space)


def _matrix(cells: pl.DataFrame, shape: tuple[int, int]) -> csr_array:
    rows, columns = (cells[name].cast(pl.Int32).to_numpy() for name in ("row", "column"))
    return csr_array((cells["weight"].to_numpy(), (rows, columns)), shape=shape)


def _unit_rows(matrix: csr_array, power: int) -> csr_array:
    lengths = matrix.power(power).sum(axis=1) ** (1 / power)
    return diags_array(1 / np.maximum(lengths, 1e-12), shape=(len(lengths),) * 2) @ matrix
