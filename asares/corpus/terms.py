"""Multiword terms: finding the stable ones in a corpus, and making each occurrence one word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards

MIN_OCCURRENCES = 3
MIN_DICE = 0.04  # how much of its two outer words' use a compound must take up
_HEAD_FIRST = ("fr", "es", "it", "pt", "ro", "ca")
_LINKS = ["de", "à", "en", "d'", "d’", "di", "da", "a"]
# "A slice of bread" names bread, not a kind of slice. Units that are tools or parts too (poignée, foot) are not listed.
_MEASURES = {
    "en": """centimeter centimetre cup cupful dozen fourth gallon gram half handful inch kilogram liter litre
        millimeter millimetre ounce pint pound quart quarter spoonful tablespoon teaspoon third""",
    "fr": """bouteille centaine centimètre cuillerée degré dizaine douzaine espèce genre goutte gramme kilo kilogramme
        litre livre millimètre moitié morceau mètre nombre once peu pincée pinte quantité quart quinzaine sorte tasse
        tranche verre""",
}


@dataclass(frozen=True)
class Terms:
    """Each term is spelled as its lemma will be. Its words may be lemmas or forms."""

    spellings: Sequence[str]
    strict: bool = False  # found terms hold only where the tags show a compound or a particle verb


def find_terms(shards: Shards) -> Terms:
    """Compounds of nouns that recur and hold together, and particle verbs that recur."""
    counted = list(shards.map(_count))
    nouns = pl.concat(each[0] for each in counted).group_by("lemma").sum()
    terms = pl.concat(each[1] for each in counted).group_by("term", "left", "right").sum()
    for side in ("left", "right"):
        terms = terms.join(nouns.select(**{side: "lemma", f"{side}_count": "len"}), on=side, how="left")
    dice = (2 * pl.col("len") / (pl.col("left_count") + pl.col("right_count"))).fill_null(1)
    stable = terms.filter(pl.col("len") >= MIN_OCCURRENCES, dice >= MIN_DICE)
    return Terms(stable.sort("len", "term", descending=[True, False])["term"].to_list(), strict=True)


def _count(corpus: Corpus, _: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """How often each noun occurs, and each possible term with its two outer nouns."""

    def at(name: str, step: int) -> pl.Expr:
        return pl.when(pl.col("sentence").shift(-step) == pl.col("sentence")).then(pl.col(name).shift(-step))

    words = corpus.words.with_columns(
        low=pl.col("form").str.to_lowercase(),
        noun=(pl.col("upos") == "NOUN") & pl.col("lemma").str.contains(r"^\p{L}[\p{L}-]+$"),
    )
    lemma, low = pl.col("lemma"), pl.col("low")
    hyphen = (at("form", 1) == "-") & ~pl.col("space_after") & ~at("space_after", 1)
    measure = lemma.str.strip_prefix("demi-").is_in(_MEASURES.get(corpus.language or "", "").split())
    if corpus.language in _HEAD_FIRST:
        link = at("low", 1).str.replace("’", "'") + pl.when(at("space_after", 1)).then(pl.lit(" ")).otherwise(
            pl.lit("")
        )
        linked = at("low", 1).is_in(_LINKS) & (at("upos", 1) == "ADP")
        linked &= ~(measure & (at("low", 1) != "à")) & (lemma != at("lemma", 2))  # nor "temps en temps"
        shapes = [(linked, lemma + " " + link + at("low", 2), 2), (hyphen, lemma + "-" + at("lemma", 2), 2)]
    else:
        # Only a whole run of nouns counts: "front panel" is no term if it always begins "front panel assembly".
        opens = ~at("noun", -1).fill_null(False) & ~(measure & at("upos", -1).ne_missing("DET"))  # "a cup hook"
        whole = [opens & ~at("noun", size).fill_null(False) for size in (2, 3)]
        shapes = [
            (whole[0], low + " " + at("lemma", 1), 1),
            (whole[1] & at("noun", 1), low + " " + at("low", 1) + " " + at("lemma", 2), 2),
            (hyphen, low + "-" + at("lemma", 2), 2),
        ]
    found = [
        words.select(term=term, left=lemma, right=at("lemma", last), holds=pl.col("noun") & at("noun", last) & holds)
        .filter("holds")
        .drop("holds")
        for holds, term, last in shapes
    ]
    none = pl.lit(None, pl.String)
    found.append(_particle_verbs(corpus).select(term="key", left=none, right=none))
    return words.filter("noun").group_by("lemma").len(), pl.concat(found).group_by("term", "left", "right").len()


def _particle_verbs(corpus: Corpus) -> pl.DataFrame:
    """The columns verb and particle (tokens), and key. Without a parse, the particle must follow its verb."""
    words = corpus.words.with_row_index("particle").cast({"particle": pl.Int64})
    adjacent = (pl.col("deprel") == "") & (pl.col("xpos") == "RP") & (pl.col("sentence").diff() == 0)
    particles = words.filter(pl.col("deprel").is_in(["prt", "compound:prt", "svp"]) | adjacent).select(
        "particle", "lemma", verb=pl.col("particle") + pl.when(pl.col("deprel") == "").then(-1).otherwise("head")
    )
    verbs = corpus.words.select("lemma", "upos")[particles["verb"]]
    return particles.with_columns(key=verbs["lemma"] + " " + pl.col("lemma")).filter(verbs["upos"] == "VERB")


def _key(text: pl.Expr) -> pl.Expr:
    """Terms match whatever their hyphens and apostrophes."""
    return text.str.to_lowercase().str.replace_all("['’]", "' ").str.replace_all(r"[\s-]+", " ").str.strip_chars()


def merge_terms(terms: Terms, corpus: Corpus) -> Corpus:
    """Each term becomes one word, with the id and tags of its head. The new column ``ids`` lists the ids it covers.

    A particle that stands apart from its verb stays where it is, and the verb takes the term's lemma.
    """
    known = pl.DataFrame({"term": terms.spellings}, {"term": pl.String}).with_columns(key=_key(pl.col("term")))
    known = known.unique("key", keep="first", maintain_order=True)
    verbs = _particle_verbs(corpus).join(known, on="key", maintain_order="left")
    joined = set(zip(verbs["verb"], verbs["particle"], strict=True))
    lemmas, forms, upos, deprels = (corpus.words[name].to_list() for name in ("lemma", "form", "upos", "deprel"))
    spaced, heads = corpus.words["space_after"].to_list(), corpus.heads
    for verb, term in verbs.select("verb", "term").iter_rows():
        lemmas[verb] = term
    owner, free = np.arange(len(corpus)), 0  # the word that stands for each token; the first token in no term yet
    for first, last, term in _occurrences(known, corpus).iter_rows():
        span = range(first, last + 1)
        if first < free:
            continue
        if (first, last) not in joined:
            preposition = upos[first] == "VERB" and deprels[last] in ("prep", "case")  # "turns on its axis"
            if preposition or (terms.strict and not {upos[first], upos[last]} <= {"NOUN", "PROPN"}):
                continue
        leads = corpus.language in _HEAD_FIRST or (upos[last] in ("ADP", "ADV", "PART")) or "of" in term.split()
        head = max(
            span if leads else reversed(span),
            key=lambda at: (upos[at] in ("NOUN", "PROPN", "VERB"), not first <= heads[at] <= last),
        )
        forms[head] = "".join(forms[at] + " " * spaced[at] for at in span).rstrip()
        lemmas[head], spaced[head], owner[first : last + 1], free = term, spaced[last], head, last + 1
    kept = owner == np.arange(len(corpus))
    position = (np.cumsum(kept) - 1)[owner]
    ids = corpus.words.select("id", position=position).group_by("position", maintain_order=True).agg("id")["id"]
    words = corpus.words.with_columns(
        pl.Series("form", forms, pl.String),
        pl.Series("lemma", lemmas, pl.String),
        pl.Series("space_after", spaced, pl.Boolean),
        head=np.where(heads < 0, 0, position[heads] - position).astype(np.int32),
    )
    return Corpus(words.filter(kept).with_columns(ids=ids), corpus.sentences, corpus.language)


def _occurrences(known: pl.DataFrame, corpus: Corpus) -> pl.DataFrame:
    """The columns first, last and term, leftmost then longest first. All partial matches grow by one word at a time."""
    prefixes = [key[: match.end()] for key in known["key"] for match in re.finditer(r"\S+", key)]
    spellings = []
    for name in ("form", "lemma"):
        column = corpus.column(name)
        spellings.append(column.values.to_frame().select(_key(pl.first())).to_series().gather(column.codes))
    tokens = np.arange(len(corpus))
    growing = pl.concat(pl.DataFrame({"first": tokens, "last": tokens, "key": keys}) for keys in spellings)
    found = []
    last, sentence = pl.col("last"), pl.lit(corpus.words["sentence"])
    while True:
        growing = growing.filter(pl.col("key").is_in(prefixes)).unique()
        found.append(growing.join(known, on="key"))
        growing = growing.with_columns(last + 1).filter(last < len(corpus))
        growing = growing.filter(sentence.gather(last) == sentence.gather("first"))
        if growing.is_empty():
            break
        growing = pl.concat(
            growing.with_columns((pl.col("key") + " " + keys.gather(growing["last"])).str.strip_chars())
            for keys in spellings
        )
    matches = pl.concat(found)
    ends_in_word = spellings[0].gather(matches["last"]) != ""  # and not in a hyphen
    return (
        matches.filter(ends_in_word)
        .select("first", "last", "term")
        .sort("first", "last", "term", descending=[False, True, False])
    )
