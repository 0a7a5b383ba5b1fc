"""The accepted pairs, for term bases and for the query expansion of search engines."""

import json
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import polars as pl

from asares.errors import AsaresError
from asares.learning.run import Run
from asares.learning.task import PAIR
from asares.rules.exports import Exported
from asares.rules.exports.tables import NOT_IN_XML, examples

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def tbx(run: Run) -> Exported:
    """TBX of 2008, which most term bases read: an entry for each word, and a cross-reference for each pair."""
    contexts = examples(run, 1).select(arg1="lemma1", arg2="lemma2", context="text")
    pairs = _accepted(run).join(contexts, on=PAIR, how="left", maintain_order="left")
    pairs = pairs.with_columns(pl.col(pl.String).str.replace_all(NOT_IN_XML, "\ufffd"))
    language = {_LANGUAGE: run.corpus.language or "und"}
    root = Element("martif", {"type": "TBX", **language})
    source = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(source, "p").text = "Pairs that asares accepted, best first."
    body = SubElement(SubElement(root, "text"), "body")
    # The two sides are kept apart: the noun saw and the verb saw are two terms.
    words = [(side, lemma) for side in PAIR for lemma in pairs[side].unique(maintain_order=True)]
    entries = {word: SubElement(body, "termEntry", id=f"{word[0]}-{number}") for number, word in enumerate(words, 1)}
    contexts_of: dict[tuple[str, str], str] = {}
    for pair in pairs.iter_rows(named=True):
        entry, target = entries["arg1", pair["arg1"]], entries["arg2", pair["arg2"]]
        SubElement(entry, "ref", type="crossReference", target=target.attrib["id"]).text = pair["arg2"]
        SubElement(entry, "note").text = f"{pair['label'] or run.relation.name}: {pair['arg2']} ({pair['score']:.2f})"
        for side in PAIR if pair["context"] else ():
            contexts_of.setdefault((side, pair[side]), pair["context"])
    for word, entry in entries.items():
        term = SubElement(SubElement(entry, "langSet", language), "tig")
        SubElement(term, "term").text = word[1]
        if word in contexts_of:
            SubElement(term, "descrip", type="context").text = contexts_of[word]
    indent(root)
    return Exported(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')


def solr(run: Run) -> Exported:
    lines, notes = _expansions(run)
    header = "# Query expansion by asares. A query for the word on the left also finds the words on the right."
    return Exported("\n".join([header, *lines, ""]), notes=notes)


def elasticsearch(run: Run) -> Exported:
    """The body of a request to the synonyms API."""
    lines, notes = _expansions(run)
    rules = [{"id": f"asares-{number}", "synonyms": line} for number, line in enumerate(lines, 1)]
    return Exported(json.dumps({"synonyms_set": rules}, ensure_ascii=False, indent=1) + "\n", notes=notes)


def _expansions(run: Run) -> tuple[list[str], tuple[str, ...]]:
    """One way only: a knife calls up cutting, but the pairs are no synonyms."""
    pairs = _accepted(run)
    # An analyser drops a word with no letter or digit, and Lucene then refuses the whole file.
    usable = pairs.filter(pl.all_horizontal(pl.col(PAIR).str.contains(r"[\p{L}\p{Nd}]")))
    groups = usable.group_by("arg1", maintain_order=True).agg("arg2").iter_rows()
    lines = [f"{_term(word)} => {', '.join(map(_term, dict.fromkeys([word, *related])))}" for word, related in groups]
    dropped = pairs.height - usable.height
    return lines, (f"Pairs left out, since a word has no letter or digit: {dropped}.",) if dropped else ()


def _term(lemma: str) -> str:
    return re.sub(r"[\\,=#]", r"\\\g<0>", " ".join(lemma.split()))


def _accepted(run: Run) -> pl.DataFrame:
    pairs = run.pairs.filter(pl.col("accepted") == 1)
    if pairs.is_empty():
        raise AsaresError("the run accepts no pair, and this format lists only those. Export to csv to see them all.")
    return pairs
