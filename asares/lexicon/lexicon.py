"""What is known about the words of one language, looked up for many words at once.

    >>> words = pl.DataFrame({"lemma": ["knife"], "pos": ["n"]})
    >>> load_lexicon("en").classes(words)["value"].to_list()
    ['noun.artifact', 'noun.shape']

``words`` is always a frame of ``lemma`` (lower case, with spaces in a multiword term) and ``pos`` (n, v, a or r).
A word that the lexicon lacks has no rows in the answer. No sense is ever chosen: a ``share`` is the summed weight of
the word's senses that have the value.
"""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from asares.errors import SetupError
from asares.lexicon.compiled import Compiled
from asares.lexicon.multilingual import Translation
from asares.lexicon.user_classes import UserClasses
from asares.lexicon.wordnet import WordNet

_WORD = ["lemma", "pos"]
_SENSES = pl.Schema({"lemma": pl.String, "pos": pl.String, "synset": pl.String, "weight": pl.Float64})
_SHARES = pl.Schema({"lemma": pl.String, "pos": pl.String, "value": pl.String, "share": pl.Float64})
_HEAD_LAST = frozenset({"en", "de", "nl", "da", "sv", "nb", "nn", "is", "fi", "et", "hu", "tr", "ja", "zh"})
_ENGLISH_COMPLEMENT = r" (?:of|for|in|on|with|to|at|by|from) .*"


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: str | None
    paths: tuple[Path, ...]  # given to `load_lexicon`, they load this lexicon again
    wordnet: WordNet | None
    translation: Translation | None
    user_tables: tuple[Path, ...]
    user: UserClasses

    @property
    def has_wordnet(self) -> bool:
        return self.wordnet is not None

    @property
    def description(self) -> list[dict[str, str]]:
        """The kind, name and SHA-256 of each source."""
        sources = [("wordnet", self.wordnet.folder, self.wordnet.files)] if self.wordnet else []
        sources += [("multilingual", self.translation.path, [self.translation.path])] if self.translation else []
        sources += [("classes", path, [path]) for path in self.user_tables]
        return [{"kind": kind, "name": at.name, "checksum": Compiled(files).checksum} for kind, at, files in sources]

    @property
    def class_parents(self) -> dict[str, str]:
        return self.user.parents

    def senses(self, words: pl.DataFrame) -> pl.DataFrame:
        """lemma, pos, synset, weight. A word's weights sum to 1."""
        source = self.translation or self.wordnet
        return self._look_up(words, source.senses) if source else _SENSES.to_frame()

    def classes(self, words: pl.DataFrame) -> pl.DataFrame:
        """lemma, pos, value, share: the user's classes where they list the word, else WordNet's lexicographer files."""
        own = self._look_up(words, self.user.members).with_columns(share=1.0)
        if not self.wordnet:
            return own
        others = words.join(own, on=_WORD, how="anti")
        return pl.concat([own, self._shares(others, self.wordnet.lineages.select("synset", value="category"))])

    def hypernyms(self, words: pl.DataFrame) -> pl.DataFrame:
        """lemma, pos, value, share: the word's synsets and all those above them."""
        if not self.wordnet:
            return _SHARES.to_frame()
        lineages = self.wordnet.lineages
        numbered = self._shares(words, lineages.select("synset", value="ancestors"))
        return numbered.with_columns(value=lineages["synset"].gather(numbered["value"]))

    def prints(self, words: pl.DataFrame) -> pl.DataFrame:
        """lemma, pos, value, share: the verb semantic print, which is the topmost synsets above a verb's senses."""
        if not self.wordnet:
            return _SHARES.to_frame()
        return self._shares(words, self.wordnet.tops.rename({"ancestor": "value"}))

    @property
    def synsets(self) -> pl.DataFrame:
        """synset, pos, category, definition"""
        return self._english.synsets

    @property
    def ancestors(self) -> pl.DataFrame:
        """synset, ancestor, distance. Each synset is its own ancestor, at distance 0."""
        return self._english.ancestors

    @property
    def links(self) -> pl.DataFrame:
        """synset, kind, target"""
        return self._english.links

    @property
    def english(self) -> pl.DataFrame:
        """lemma, pos, synset, weight: the English senses, whatever the lexicon's language."""
        return self._english.senses

    @property
    def mentions(self) -> pl.DataFrame:
        """synset, lemma, pos: the English nouns and verbs in each definition."""
        return self._english.mentions

    @property
    def _english(self) -> WordNet:
        if not self.wordnet:
            raise SetupError("This needs WordNet. Run `asares data get wordnet`, or name a wordnet with --lexicon.")
        return self.wordnet

    def _shares(self, words: pl.DataFrame, values: pl.DataFrame) -> pl.DataFrame:
        """``values`` gives each synset a value, or a list of them."""
        senses = self.senses(words)
        values = values.filter(pl.col("synset").is_in(senses["synset"].implode()))
        found = senses.join(values, on="synset", maintain_order="left_right")
        if found["value"].dtype == pl.List:
            found = found.explode("value")
        # Rounding makes the sum independent of the order in which threads add it up.
        return found.group_by(*_WORD, "value", maintain_order=True).agg(share=pl.col("weight").sum().round(12))

    def _look_up(self, words: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
        """The table's rows for each word, or else for the head of a multiword term."""
        asked = words.select(pl.col(*_WORD).cast(pl.String)).unique(maintain_order=True).with_columns(head=self._head)
        table = table.filter(pl.col("lemma").is_in(pl.concat([asked["lemma"], asked["head"]]).implode()))
        whole = asked.join(table, on=_WORD, maintain_order="left_right")
        unknown = asked.join(table, on=_WORD, how="anti", maintain_order="left")
        by_head = unknown.join(table.rename({"lemma": "head"}), on=["head", "pos"], maintain_order="left_right")
        return pl.concat([whole, by_head]).drop("head")

    @property
    def _head(self) -> pl.Expr:
        first = pl.col("lemma").str.split(" ").list.first()
        if self.language not in _HEAD_LAST:
            return first
        last = pl.col("lemma").str.replace(_ENGLISH_COMPLEMENT, "").str.split(" ").list.last()
        return pl.when(pl.col("pos") == "v").then(first).otherwise(last)
