"""Princeton WordNet's database files as tables. Synsets go by names such as ``knife.n.01`` in every copy."""

import hashlib
from pathlib import Path

import polars as pl

from asares.errors import InputError
from asares.lexicon.compiled import Compiled, read_lines
from asares.lexicon.morphology import base_forms

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group location
    motive object person phenomenon plant possession process quantity relation shape state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
# The lexicographer files by number. Debian's copy lacks the file that lists them.
CATEGORIES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)
_LINK_KINDS = {
    "@": "hypernym",
    "@i": "hypernym",
    "~": "hyponym",
    "~i": "hyponym",
    "+": "derivation",
    "%p": "part_meronym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "#p": "part_holonym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "*": "entailment",
    ">": "cause",
    "$": "verb_group",
    "!": "antonym",
    "&": "similar",
    "^": "also",
    "=": "attribute",
    "<": "participle",
    "\\": "pertainym",
    ";c": "topic",
}
# WordNet lists these as nouns or verbs (Oregon, indium, arsenic), which they never are in a definition.
_FUNCTION_WORDS = "a an as at e g he his in it its me more no or out s so us who"
# Debian corrects two entries of WordNet 3.0, which moves the entries after them: (pos, first, last, bytes moved).
_DEBIAN_SHIFTS = (("v", 613_036, 2_422_966, 18), ("a", 1_681_478, 99_999_999, 1))
_STANDARD_KEYS = "092dbb34beef24f48f3046c150037501f582b38954f66a3a4aa2400a11128742"  # SHA-256 of WordNet 3.0's keys


class WordNet:
    """The tables of one WordNet folder, each compiled when first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = [folder / f"{kind}.{part}" for part in PARTS.values() for kind in ("data", "index")]
        self.files += [folder / "noun.exc", folder / "verb.exc"]
        if missing := [file.name for file in self.files if not file.is_file()]:
            raise InputError(
                f"this is not a WordNet folder: it lacks {missing[0]}. Run `asares data get wordnet`.", folder
            )
        self.compiled = Compiled(self.files)

    @property
    def synsets(self) -> pl.DataFrame:
        """synset, pos, category, definition"""
        return self.compiled.table("synsets", self._synsets)

    @property
    def senses(self) -> pl.DataFrame:
        """lemma, pos, synset, weight: 1/rank, summing to 1 for each word."""
        return self.compiled.table("senses", self._senses)

    @property
    def links(self) -> pl.DataFrame:
        """synset, kind, target"""
        return self.compiled.table("links", self._links)

    @property
    def ancestors(self) -> pl.DataFrame:
        """synset, ancestor, distance. Each synset is its own ancestor, at distance 0."""
        return self.compiled.table("ancestors", self._ancestors)

    @property
    def lineages(self) -> pl.DataFrame:
        """synset, category, ancestors (their row numbers): far quicker to read than `ancestors`."""
        return self.compiled.table("lineages", self._lineages)

    @property
    def tops(self) -> pl.DataFrame:
        """synset, ancestor: the verb synsets without a hypernym that each verb synset lies under."""
        return self.compiled.table("tops", self._tops)

    @property
    def mentions(self) -> pl.DataFrame:
        """synset, lemma, pos: the nouns and verbs that the words of each definition can be."""
        return self.compiled.table("mentions", self._mentions)

    def standard_keys(self) -> pl.DataFrame | None:
        """key, synset: keys such as ``03623556-n`` as other wordnets use them. None unless this is WordNet 3.0."""
        offset, pos = pl.col("key").str.head(8).cast(pl.Int32), pl.col("key").str.tail(1)
        shift = pl.sum_horizontal(
            ((pos == part) & offset.is_between(first, last)) * moved for part, first, last, moved in _DEBIAN_SHIFTS
        )
        found = self._entries.select("key", "synset")
        for keys in (found, found.with_columns(key=_key((offset - shift).cast(pl.String).str.zfill(8), pos))):
            if hashlib.sha256(keys["key"].str.join().item().encode()).hexdigest() == _STANDARD_KEYS:
                return keys
        return None

    def _records(self, kind: str, pattern: str) -> pl.DataFrame:
        """The named groups of the pattern for each line of the data or index files."""
        frames = []
        for pos, part in PARTS.items():
            path = self.folder / f"{kind}.{part}"
            lines = read_lines(path).filter(pl.col("text").str.contains(r"^\S"))  # the licence is indented
            if (faulty := lines.filter(~pl.col("text").str.contains(pattern))).height:
                message = "this is not a WordNet entry. Get a fresh copy with `asares data get wordnet`."
                raise InputError(message, path, faulty["line"][0])
            frames.append(lines.select("text", pos=pl.lit(pos)))
        return pl.concat(frames)

    @property
    def _index(self) -> pl.DataFrame:
        """word, pos, key, rank"""

        def build() -> pl.DataFrame:
            records = self._records("index", r"^\S+ [nvar] .* [0-9]{8}\s*$")
            word, offsets = pl.col("text").str.extract(r"^\S+", 0), pl.col("text").str.extract_all(r" [0-9]{8}")
            return (
                records.select("pos", word=word, key=offsets, rank=pl.int_ranges(1, offsets.list.len() + 1))
                .explode("key", "rank")
                .with_columns(key=_key(pl.col("key").str.tail(8), pl.col("pos")))
            )

        return self.compiled.table("index", build)

    @property
    def _entries(self) -> pl.DataFrame:
        """key, synset, pos, file (its number), pointers, gloss"""

        def build() -> pl.DataFrame:
            records = self._records("data", r"^[0-9]{8} (?:[0-3][0-9]|4[0-4]) [nvasr] [0-9a-f]{2} \S+ .*\|")
            text, halves = pl.col("text"), pl.col("text").str.splitn("|", 2).struct
            first_word = text.str.slice(17, 100).str.splitn(" ", 2).struct[0]
            entries = records.select(
                "pos",
                key=_key(text.str.head(8), pl.col("pos")),
                file=text.str.slice(9, 2).cast(pl.Int8),
                type=text.str.slice(12, 1),
                word=first_word.str.to_lowercase().str.replace(r"\([a-z]+\)$", ""),
                pointers=halves[0],
                gloss=halves[1],
            ).join(self._index, on=["word", "key", "pos"], how="left", maintain_order="left")
            if entries["rank"].has_nulls():
                message = "the index and data files do not match. Get a fresh copy with `asares data get wordnet`."
                raise InputError(message, self.folder)
            name = pl.concat_str("word", "type", pl.col("rank").cast(pl.String).str.zfill(2), separator=".")
            return entries.select("key", name.alias("synset"), "pos", "file", "pointers", "gloss")

        return self.compiled.table("entries", build)

    def _synsets(self) -> pl.DataFrame:
        category = pl.col("file").replace_strict(dict(enumerate(CATEGORIES)), return_dtype=pl.String)
        definition = pl.col("gloss").str.replace(r'(?:[;:,]\s*|\(?e\.g\.,? |^\s*)".*', "").str.strip_chars(" ;")
        return self._entries.select("synset", "pos", category=category, definition=definition)

    def _senses(self) -> pl.DataFrame:
        weight = 1 / pl.col("rank")
        return self._index.join(self._entries.select("key", "synset"), on="key", maintain_order="left").select(
            pl.col("word").str.replace_all("_", " ").alias("lemma"),
            "pos",
            "synset",
            weight=weight / weight.sum().over("word", "pos"),
        )

    def _links(self) -> pl.DataFrame:
        pointer = pl.col("pointers")
        pointers = (
            self._entries.select("synset", pointer.str.extract_all(r"\S{1,2} [0-9]{8} [nvasr]"))
            .explode("pointers")
            .select(
                "synset",
                kind=pointer.str.head(-11).replace_strict(_LINK_KINDS, default=None, return_dtype=pl.String),
                key=_key(pointer.str.slice(-10, 8), pointer.str.tail(1).replace("s", "a")),
            )
        )
        targets = self._entries.select("key", target="synset")
        return (
            pointers.drop_nulls().join(targets, on="key", maintain_order="left").drop("key").unique(maintain_order=True)
        )

    def _ancestors(self) -> pl.DataFrame:
        names = self.synsets["synset"]
        code = pl.col("synset", "target").cast(pl.Enum(names)).to_physical().cast(pl.UInt32)
        parents = self.links.filter(kind="hypernym").select(code).rename({"synset": "ancestor"})
        numbers = pl.int_range(len(names), dtype=pl.UInt32, eager=True)
        levels = [pl.DataFrame({"synset": numbers, "ancestor": numbers})]
        # The depth limit ends the walk round a cycle, should a copy have one. WordNet's longest chain has 19 links.
        while levels[-1].height and len(levels) < 32:
            levels.append(levels[-1].join(parents, on="ancestor").select("synset", ancestor="target").unique())
        closure = (
            pl.concat(level.with_columns(distance=pl.lit(distance, pl.Int8)) for distance, level in enumerate(levels))
            .unique(["synset", "ancestor"], keep="first")
            .sort("synset", "distance", "ancestor")
        )
        return closure.with_columns(synset=names.gather(closure["synset"]), ancestor=names.gather(closure["ancestor"]))

    def _lineages(self) -> pl.DataFrame:
        number = pl.col("ancestor").cast(pl.Enum(self.synsets["synset"])).to_physical().cast(pl.UInt32)
        above = self.ancestors.with_columns(number).group_by("synset", maintain_order=True).agg(ancestors="ancestor")
        return self.synsets.select("synset", "category").hstack(above.select("ancestors"))

    def _tops(self) -> pl.DataFrame:
        tops = self.synsets.filter(pos="v").join(self.links.filter(kind="hypernym"), on="synset", how="anti")
        return self.ancestors.filter(pl.col("ancestor").is_in(tops["synset"].implode())).drop("distance")

    def _mentions(self) -> pl.DataFrame:
        words = pl.col("definition").str.to_lowercase().str.extract_all(r"[a-z]+")
        used = self.synsets.select("synset", form=words).explode("form")
        used = used.filter(~pl.col("form").is_in(_FUNCTION_WORDS.split()))
        known = self.senses.select("lemma", "pos").unique()
        bases = pl.concat(base_forms(used["form"].unique(), pos, self.folder / f"{PARTS[pos]}.exc") for pos in "nv")
        bases = bases.join(known, on=["lemma", "pos"], how="semi").sort("lemma", "pos")
        return used.join(bases, on="form", maintain_order="left_right").drop("form").unique(maintain_order=True)


def _key(offset: pl.Expr, pos: pl.Expr) -> pl.Expr:
    return pl.concat_str(offset, pos, separator="-")
