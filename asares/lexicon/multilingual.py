"""Tables of the Open Multilingual Wordnet, such as WOLF: another language's lemmas for WordNet 3.0's synsets."""

import re
from pathlib import Path

import polars as pl

from asares.errors import InputError, SetupError
from asares.lexicon.compiled import Compiled, read_lines
from asares.lexicon.wordnet import WordNet

_ENTRY = r"^([0-9]{8}-[nvasr])\t(?:([a-z]{3}):)?lemma\t([^\t]+)"
# The tables name their language by ISO 639-3, and corpora by ISO 639-1.
_CODES = """als:sq arb:ar bul:bg cat:ca ces:cs cmn:zh dan:da deu:de ell:el eng:en est:et eus:eu fas:fa fin:fi fra:fr
    glg:gl heb:he hrv:hr hun:hu ind:id isl:is ita:it jpn:ja lav:lv lit:lt nld:nl nno:nn nob:nb pol:pl por:pt ron:ro
    rus:ru slk:sk slv:sl spa:es swe:sv tha:th tur:tr zsm:ms"""
_SHORT_CODES = {code[:3]: code[4:] for code in _CODES.split()}


def is_multilingual_table(path: Path) -> bool:
    return re.search(r"^[0-9]{8}-[nvasr]\t", _opening(path), re.MULTILINE) is not None


def table_language(path: Path) -> str:
    """The language that the table's first line or its entries name."""
    named = re.search(r"\A#[^\t\n]*\t([a-z]{3})\b|\t([a-z]{3}):lemma\t", _opening(path))
    if not named:
        raise InputError("this wordnet does not name its language. Begin it with a line like `# name<TAB>fra`.", path)
    code = named[1] or named[2]
    return _SHORT_CODES.get(code, code)


class Translation:
    """The senses that one table gives, named as the synsets of an English WordNet."""

    def __init__(self, path: Path, wordnet: WordNet) -> None:
        self.path = path
        self._wordnet = wordnet
        self._compiled = Compiled([path, *wordnet.files])

    @property
    def senses(self) -> pl.DataFrame:
        """lemma, pos, synset, weight. The table has no ranks, so a word's senses weigh the same."""
        return self._compiled.table("senses", self._senses)

    def _senses(self) -> pl.DataFrame:
        keys = self._wordnet.standard_keys()
        if keys is None:
            raise SetupError(
                f"{self.path.name} refers to the offsets of WordNet 3.0, and those in {self._wordnet.folder} differ. "
                "Run `asares data get wordnet`, and name no other WordNet folder."
            )
        fields = pl.col("text").str.extract_groups(_ENTRY).struct
        lemma = fields[2].str.normalize("NFC").str.to_lowercase().str.replace_all("_", " ").str.strip_chars()
        entries = read_lines(self.path).select("line", key=fields[0].str.replace("s", "a"), lemma=lemma).drop_nulls()
        entries = entries.join(keys, on="key", how="left", maintain_order="left")
        # Published tables have a few stray keys. A table for another version of WordNet has little else.
        if (strays := entries.filter(pl.col("synset").is_null())).height > entries.height / 20:
            message = f"{strays['key'][0]} is no synset of WordNet 3.0. Use a table made for that version."
            raise InputError(message, self.path, strays["line"][0])
        senses = entries.drop_nulls().select("lemma", pl.col("key").str.tail(1).alias("pos"), "synset")
        return senses.unique(maintain_order=True).with_columns(weight=1 / pl.len().over("lemma", "pos"))


def _opening(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(8192)
