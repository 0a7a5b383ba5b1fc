"""What was understood of a corpus, and what in it will hurt learning."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.corpus.tagsets import BUILT_IN
from asares.errors import AsaresError

_LAYERS = {
    "lemmas": pl.col("lemma") != pl.col("form").str.to_lowercase(),
    "parts of speech": pl.col("upos") != "",
    "morphology": pl.col("feats") != "",
    "dependencies": pl.col("head") != 0,
    "semantic classes": pl.col("sem") != "",
    "entities": pl.col("entity") != "",
}
_LONG_SENTENCE = 150
_SMALL_CORPUS = 10_000


@dataclass(frozen=True)
class Summary:
    formats: list[str]
    tagsets: list[str]
    language: str | None
    documents: int
    sentences: int
    words: int
    longest_sentence: int
    layers: list[str]
    nouns: int
    verbs: int
    terms: int  # occurrences of multiword terms
    candidates: int  # pairs of a noun and a verb in one sentence
    warnings: list[str]


@dataclass(frozen=True)
class _Tally:
    counts: Counter[str]
    unknown_tags: Counter[str]
    documents: set[tuple[str, str]]
    longest: int


def summarise(shards: Shards) -> Summary:
    total = _total(shards)
    counts = total.counts
    return Summary(
        formats=list(shards.formats),
        tagsets=list(shards.tagsets),
        language=shards.language,
        documents=len(total.documents),
        longest_sentence=total.longest,
        layers=[layer for layer in _LAYERS if counts[layer]],
        warnings=list(_warnings(total, shards)),
        **{name: counts[name] for name in ("sentences", "words", "nouns", "verbs", "terms", "candidates")},
    )


def require_nouns_and_verbs(shards: Shards) -> None:
    """Refuse a corpus from which no noun-verb pair can come, and say what to do about it."""
    if not all(tag in shards.parts[0].load().words["upos"] for tag in ("NOUN", "VERB")):
        total = _total(shards)
        if not (total.counts["NOUN"] and total.counts["VERB"]):
            raise AsaresError(_lack_of_tags(total))


def _total(shards: Shards) -> _Tally:
    counts, tags, documents, longest = Counter[str](), Counter[str](), set[tuple[str, str]](), 0
    for tally in shards.map(_tally):
        counts.update(tally.counts)
        tags.update(tally.unknown_tags)
        documents |= tally.documents
        longest = max(longest, tally.longest)
    return _Tally(counts, tags, documents, longest)


def _tally(corpus: Corpus, _: int) -> _Tally:
    words, lengths = corpus.words, np.diff(corpus.starts)
    tags = {tag: pl.col("upos") == tag for tag in ("NOUN", "VERB")}
    terms = pl.col("ids").list.len() > 1 if "ids" in words.columns else pl.lit(False)
    counts = Counter(words.select(**_LAYERS, **tags, terms=terms).sum().row(0, named=True))
    nouns, verbs = (
        np.bincount(words.filter(holds, ~pl.col("stop"))["sentence"].to_numpy(), minlength=len(lengths))
        for holds in tags.values()
    )
    counts.update(
        sentences=len(lengths),
        words=len(corpus),
        nouns=int(nouns.sum()),
        verbs=int(verbs.sum()),
        candidates=int(nouns @ verbs),
        in_long_sentences=int((nouns * verbs)[lengths > _LONG_SENTENCE].sum()),
        repeated_ids=len(lengths) - corpus.sentences["sent_id"].n_unique(),
    )
    unknown = words.filter(pl.col("upos") == "", pl.col("xpos") != "")["xpos"].value_counts().sort("xpos")
    documents = set(corpus.sentences.select("file", "document").unique().rows())
    return _Tally(counts, Counter(dict(unknown.iter_rows())), documents, int(lengths.max(initial=0)))


def _lack_of_tags(total: _Tally) -> str:
    if not total.counts["words"]:
        return "The corpus holds no words. Check that these are the right files."
    lacking = " and no ".join(name for name, tag in (("nouns", "NOUN"), ("verbs", "VERB")) if not total.counts[tag])
    if total.unknown_tags:
        return f"The corpus yields no {lacking}, because its tags are not understood. {_tag_remedy(total)}"
    if total.counts["parts of speech"]:
        return f"The corpus has no {lacking}. Check its --tagset, or give more text."
    return f"The corpus has no tags, so no {lacking}. Name their field with --columns, or tag raw text with --model."


def _tag_remedy(total: _Tally) -> str:
    found = ", ".join(f"{tag} ({count:,})" for tag, count in total.unknown_tags.most_common(15))
    return (
        f"Tags found: {found}. Name a --tagset ({', '.join(BUILT_IN)}), or write a table with the columns tag and "
        "upos, in rows such as `N*,NOUN` and `V*,VERB`, and pass it as --tagset FILE."
    )


def _warnings(total: _Tally, shards: Shards) -> Iterator[str]:
    counts = total.counts
    if not (counts["NOUN"] and counts["VERB"]):
        yield _lack_of_tags(total)
        return
    if (share := total.unknown_tags.total() / counts["words"]) > 0.02:
        yield f"{share:.0%} of the words have tags that are not understood. {_tag_remedy(total)}"
    if counts["words"] < _SMALL_CORPUS:
        yield f"Under {_SMALL_CORPUS:,} words: few pairs will recur, so learning without labels has little to go on."
    if not counts["lemmas"]:
        yield "No lemmas: each inflected form counts as a word of its own. `asares tag` adds them to raw text."
    if not counts["morphology"]:
        yield "No morphology: rules cannot tell singular from plural, or an infinitive from a participle."
    if not counts["dependencies"]:
        yield "No dependencies: rules can use word order and tags, but not syntax. `asares tag` adds them to raw text."
    if not shards.language:
        yield "The language is not known, so no lexicon will be used. Give --language."
    if (share := counts["in_long_sentences"] / (counts["candidates"] or 1)) > 0.1:
        yield f"{share:.0%} of the candidates are in sentences of over {_LONG_SENTENCE} words. Check their breaks."
    if counts["repeated_ids"]:
        yield "Some sentences share an id, so --examples cannot refer to them."
