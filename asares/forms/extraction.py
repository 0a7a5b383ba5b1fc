"""From a corpus to its frequent generalised forms."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import polars as pl

from asares.corpus.shards import Shards
from asares.forms.form import ANY, Argument, Form, slot_order
from asares.forms.notation import form_cells
from asares.forms.occurrences import Occurrences, VerbUses, find_occurrences, quote_sentences, verb_uses
from asares.forms.values import TermClasses

MIN_FREQUENCY = 6  # the paper keeps the forms seen more than five times
MAX_ARGUMENTS = 4
_EXPLAINED = 0.75  # a form goes when a more specific one has this share of its occurrences
_STABLE = 0.05  # a phrase is one value when its head word comes in it this often
_EXAMPLES, _EXAMPLE_LENGTH = 2, 18  # sentences, and the number of words that reads best
_COLUMNS = dict.fromkeys(["form", "verb", "subj", "dirobj", "args"], pl.String) | {"freq": pl.Int64}


def extract_forms(
    shards: Shards, term_classes: TermClasses | None = None, min_frequency: int = MIN_FREQUENCY
) -> pl.DataFrame:
    """concept (empty), form, freq, verb, subj, dirobj, args, language, examples; the most frequent form first."""
    occurrences = _with_stable_phrases(find_occurrences(shards, term_classes or {}), min_frequency)
    phrases = occurrences.arguments.unpivot(["compound", "complement"], index="value", value_name="phrase")
    head_of = dict(phrases.select("phrase", "value").drop_nulls().unique().sort("phrase", "value").rows())
    sentences = occurrences.verbs["sentence"].to_numpy()
    awkwardness = np.abs(occurrences.verbs["length"].to_numpy() - _EXAMPLE_LENGTH)
    rows, shown = [], []
    for uses in verb_uses(occurrences, min_frequency):
        for form, cover in _telling_forms(uses, min_frequency, head_of):
            found = uses.rows_of(cover)
            best_first = sentences[found[np.argsort(awkwardness[found], kind="stable")]]
            shown += [(str(form), int(sentence)) for sentence in islice(dict.fromkeys(best_first[:8]), _EXAMPLES)]
            rows.append({"form": str(form), "freq": cover.bit_count(), **form_cells(form)})
    quoted = pl.DataFrame(shown, {"form": pl.String, "sentence": pl.Int32}, orient="row")
    examples = (
        quoted.join(quote_sentences(shards, quoted["sentence"]), on="sentence", maintain_order="left")
        .unique(["form", "text"], keep="first", maintain_order=True)
        .group_by("form")
        .agg(examples=pl.format("[{}] {}", "sent_id", "text").str.join(" | "))
    )
    return (
        pl.DataFrame(rows, _COLUMNS)
        .join(examples, on="form")
        .with_columns(concept=pl.lit(""), language=pl.lit(shards.language or ""))
        .select("concept", "form", "freq", "verb", "subj", "dirobj", "args", "language", "examples")
        .sort(-pl.col("freq"), "form")
    )


def _with_stable_phrases(occurrences: Occurrences, least: int) -> Occurrences:
    def if_stable(column: str) -> pl.Expr:
        uses = pl.len().over(column)
        return pl.when(uses >= least, uses >= _STABLE * pl.len().over("value")).then(column)

    return Occurrences(
        occurrences.verbs, occurrences.arguments.with_columns(map(if_stable, ["compound", "complement"]))
    )


def _telling_forms(uses: VerbUses, least: int, head_of: dict[str, str]) -> Iterator[tuple[Form, int]]:
    """The frequent forms that name a value, and that no more specific form accounts for."""
    choices = sorted(uses.covers.items(), key=lambda choice: slot_order(choice[0][0]))
    frequent = dict(_frequent((), choices, least))
    explained = set()
    for arguments, cover in frequent.items():
        for general in _generalisations(arguments, head_of):
            if cover.bit_count() >= _EXPLAINED * frequent.get(general, 0).bit_count():
                explained.add(general)
    for arguments, cover in frequent.items():
        if arguments not in explained and any(value != ANY for _, value in arguments):
            yield Form(uses.verb, arguments), cover


def _frequent(
    chosen: tuple[Argument, ...], choices: list[tuple[Argument, int]], least: int
) -> Iterator[tuple[tuple[Argument, ...], int]]:
    """Every frequent way to add to the chosen arguments. Each choice comes with the cover that it would leave."""
    for place, (argument, cover) in enumerate(choices):
        yield (*chosen, argument), cover
        if len(chosen) + 1 < MAX_ARGUMENTS:
            narrowed = ((later, cover & other) for later, other in choices[place + 1 :] if later[0] != argument[0])
            yield from _frequent((*chosen, argument), [n for n in narrowed if n[1].bit_count() >= least], least)


def _generalisations(arguments: tuple[Argument, ...], head_of: dict[str, str]) -> Iterator[tuple[Argument, ...]]:
    """One step up: an argument is dropped, left open, or cut down to the head of its phrase."""
    for place, (slot, value) in enumerate(arguments):
        before, after = arguments[:place], arguments[place + 1 :]
        yield (*before, *after)
        for wider in {ANY, head_of.get(value, ANY)} - {value}:
            yield (*before, (slot, wider), *after)
