"""From the fields that a parser found to a Corpus: lemmas, heads, tags, sentence ids and documents."""

import unicodedata
from collections import defaultdict

import numpy as np
import polars as pl

from asares.corpus.columns import SENTENCE_SCHEMA, WORD_SCHEMA, Corpus
from asares.corpus.formats.block import Block, Parsed, changes
from asares.corpus.metadata import Selection
from asares.corpus.options import ReadOptions
from asares.corpus.sources import MAX_SENTENCE_WORDS
from asares.corpus.tagsets import UPOS, Tagset, load_tagset, recognise

_TEXTS = ("lemma", "upos", "xpos", "feats", "deprel", "sem", "entity", "misc")
_NO_LEMMA = ["", "<unknown>", "@card@", "@ord@", "-pron-", "-", "--"]


def as_lemma(text: str) -> str:
    """A word of the user's, spelled as the corpus spells its lemmas."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


class Assembler:
    """Turns blocks into corpora, remembering what carries over from one to the next."""

    def __init__(self, options: ReadOptions) -> None:
        self.tagsets: dict[str, Tagset | None] = {}  # by file
        self.selection = Selection(options.where)
        self._given = load_tagset(options.tagset) if options.tagset else None
        self._sentence_count = 0
        self._last: dict[str, str] = {}  # the metadata of the latest sentence

    def corpus(self, block: Block, parsed: Parsed) -> Corpus:
        words = _annotations(parsed.words)
        starts = np.flatnonzero(words["start"].to_numpy())
        lengths = np.diff(starts, append=words.height)
        if lengths.max(initial=0) > MAX_SENTENCE_WORDS:
            raise block.error(
                f"the sentence that starts here is over the limit of {MAX_SENTENCE_WORDS:,} words: the file seems to "
                "lack sentence breaks. Mark them with blank lines, <s> lines or SENT tags, as its format requires.",
                words["row"][int(starts[np.argmax(lengths > MAX_SENTENCE_WORDS)])],
            )
        if "id" not in words.columns:
            words = words.with_columns(id=np.arange(words.height) - np.repeat(starts, lengths) + 1)
        words = self._with_tags(_with_heads(words, block), block)
        sentences = self._sentences(words.select("row", "piece")[starts], parsed.notes, block)
        corpus = Corpus(words.select(WORD_SCHEMA.names()).cast(WORD_SCHEMA), sentences.select(SENTENCE_SCHEMA.names()))
        return self.selection.apply(corpus, sentences)

    def _with_tags(self, words: pl.DataFrame, block: Block) -> pl.DataFrame:
        """Translate the tags of the files that are not in UD's tagset."""
        names = [piece.source.name for piece in block.pieces]
        if self._given is None and words["upos"].is_in(UPOS).all():
            self.tagsets.update((names[piece], load_tagset("ud")) for piece in words["piece"].unique())
            return words
        upos, xpos = pl.col("upos"), pl.col("xpos")
        for column in ("upos", "xpos"):
            counts: dict[str, dict[str, int]] = defaultdict(dict)
            for piece, tag, count in words.filter(pl.col(column) != "").group_by("piece", column).len().iter_rows():
                counts[names[piece]][tag] = count
            for name, tags in counts.items():
                self.tagsets[name] = self._given or self.tagsets.get(name) or recognise(tags)
        parts = []
        chosen = [self.tagsets.get(name) for name in names]
        for tagset in dict.fromkeys(chosen):
            part = words.filter(pl.col("piece").is_in([piece for piece, each in enumerate(chosen) if each is tagset]))
            if not (tagset and tagset.name == "ud" and (part["upos"] != "").any()):
                # Older files keep their own tags in the column that is now UPOS.
                known = {name: _coverage(tagset, part[name]) for name in ("upos", "xpos")}
                tag = upos if known["upos"] > known["xpos"] else pl.when(xpos != "").then(xpos).otherwise(upos)
                part = part.with_columns(xpos=tag, upos=pl.when(upos.is_in(UPOS)).then(upos).otherwise(pl.lit("")))
                part = tagset.translate(part) if tagset else part
            parts.append(part)
        return parts[0] if len(parts) == 1 else pl.concat(parts).sort("row", maintain_order=True)

    def _sentences(self, firsts: pl.DataFrame, notes: pl.DataFrame, block: Block) -> pl.DataFrame:
        """A row for each sentence, with its id, its document and the metadata that the selection asks about."""
        self.selection.seen.update(notes["key"].unique())
        sources = [piece.source for piece in block.pieces]
        sentences = firsts.with_columns(
            file=pl.Series([source.name for source in sources]).gather(firsts["piece"]),
            stem=pl.Series([source.document for source in sources]).gather(firsts["piece"]),
            number=pl.int_range(1, pl.len() + 1) + self._sentence_count,
        )
        rows = notes["row"].to_numpy()
        notes = notes.with_columns(
            number=np.searchsorted(firsts["row"].to_numpy(), rows) + 1 + self._sentence_count,
            piece=(np.searchsorted(block.first_rows, rows, "right") - 1).astype(np.int32),
        )
        keys = {key: f"meta:{key}" for key in self.selection.keys if key not in SENTENCE_SCHEMA}
        for key, column in {"sent_id": "sent_id", "document": "document", **keys}.items():
            values = notes.filter(pl.col("key") == key).unique("number", keep="last")
            values = values.select("number", "piece", pl.col("value").alias(column))
            sentences = sentences.join(values, on=["number", "piece"], how="left", maintain_order="left")

        def lasting(column: str, ended: pl.Expr) -> pl.Expr:
            value = pl.coalesce(column, pl.when(ended).then(pl.lit("")))
            return value.forward_fill().fill_null(self._last.get(column, ""))

        new_file = changes("piece") & (pl.col("file") != self._last.get("file", ""))
        new_document = new_file | pl.col("document").is_not_null()
        sentences = sentences.with_columns(
            lasting("document", new_file), *(lasting(column, new_document) for column in keys.values())
        )
        self._sentence_count += sentences.height
        self._last = sentences.row(-1, named=True) if sentences.height else self._last
        return sentences.with_columns(
            pl.coalesce(pl.col("sent_id").replace("", None), pl.col("number").cast(pl.String)),
            pl.coalesce(pl.col("document").replace("", None), "stem"),
        )


def _coverage(tagset: Tagset | None, tags: pl.Series) -> float:
    return tagset.coverage(dict(tags.value_counts().iter_rows())) if tagset else 0


def _annotations(words: pl.DataFrame) -> pl.DataFrame:
    """Every text column, stripped, with the empty string for what is absent."""

    def text(name: str) -> pl.Expr:
        if name not in words.columns:
            return pl.lit("").alias(name)
        return pl.when(pl.col(name) != "_").then(name).otherwise(pl.lit("")).alias(name)

    def item(pattern: str, name: str) -> pl.Expr:
        if "misc" not in words.columns or not words["misc"].str.contains(f"{pattern}=").any():
            return pl.col(name)
        return pl.coalesce(misc.str.extract(rf"(?:^|\|){pattern}=([^|]*)"), name).alias(name)

    form, lemma, misc = pl.col("form"), pl.col("lemma"), pl.col("misc")
    unsure = lemma.is_in(_NO_LEMMA)
    if "id" not in words.columns:  # TreeTagger's fil|fils names two lemmas, so neither is sure
        unsure |= lemma.str.contains(r".\|.")
    spaced = pl.col("space_after") if "space_after" in words.columns else pl.lit(True)
    return (
        words.lazy()
        .with_columns(pl.col(name).str.strip_chars() for name in ("form", *_TEXTS) if name in words.columns)
        .with_columns(*map(text, _TEXTS), form.fill_null(""))
        .with_columns(lemma.str.to_lowercase(), item("Sem", "sem"), item("(?:NER|NE|ner)", "entity"))
        .with_columns(
            lemma=pl.when(~unsure).then(lemma).when(form != "").then(form.str.to_lowercase()),
            sem=pl.when(pl.col("sem") != "*").then("sem").otherwise(pl.lit("")),
            entity=pl.when(pl.col("entity") != "O").then("entity").otherwise(pl.lit("")),
            space_after=spaced & ~misc.str.contains("SpaceAfter=No", literal=True),
            sentence=pl.col("start").cum_sum().cast(pl.Int32) - 1,
            stop=False,
        )
        .with_columns(lemma.fill_null("_"))
        .collect()
    )


def _with_heads(words: pl.DataFrame, block: Block) -> pl.DataFrame:
    """Turn the ids of heads into offsets. Ids may have gaps, as where a tagger's whitespace tokens were removed."""
    if "head" not in words.columns:
        return words.with_columns(head=0)
    text = pl.col("head").str.strip_chars().fill_null("_")
    words = words.with_columns(target=pl.when(text == "_").then(0).otherwise(text.cast(pl.Int32, strict=False)))
    targets = words["target"].fill_null(-1).to_numpy()
    sentences = words["sentence"].to_numpy().astype(np.int64) << 32
    keys, wanted = sentences + words["id"].to_numpy(), sentences + targets
    found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    block.refuse(
        words.with_columns(lost=(targets != 0) & (keys[found] != wanted)),
        pl.col("lost"),
        "the head {head} is not a word of this sentence. Give a word id, 0 for the root, or _.",
    )
    return words.with_columns(head=np.where(targets == 0, 0, found - np.arange(len(keys))))
